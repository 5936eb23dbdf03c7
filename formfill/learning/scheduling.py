"""When refreshes start: through Celery if the host has a broker, and otherwise after served requests."""

import threading
import time
from typing import Any

from django.conf import settings
from django.core import mail
from django.core.signals import request_finished, request_started
from django.db import close_old_connections, connections

from formfill.conf import config
from formfill.faults import contained, report
from formfill.learning import broker
from formfill.learning.background import Background
from formfill.learning.subjects import Learner
from formfill.learning.sweeping import SWEEP_SECONDS, THOROUGH_SECONDS

BACK_OFF_SECONDS = 30
# Sweeps are for Celery beat to send. This only keeps a site without it from never being swept.
SWEEP_WITHOUT_BEAT_SECONDS = 3600
# How long SQLite's writes wait for a moment with no request, before they are made regardless.
PATIENCE_SECONDS = 120


class Scheduler:
    def __init__(self) -> None:
        self.background = Background()
        self._lock = threading.Lock()
        self._counting = threading.Lock()
        self._requests = 0
        self._stepped = time.monotonic()
        self._paused_until = self._sweep_after = self._thorough_after = 0.0

    def request_started(self) -> None:
        with self._counting:
            self._requests += 1

    def request_finished(self) -> None:
        with self._counting:
            self._requests = max(self._requests - 1, 0)
            if not self._has_work():
                return
            if any(connection.vendor == "sqlite" for connection in connections.all()):
                # A transaction that reads and then writes fails if it meets another writer. So no
                # request of this process is under way while formfill writes, and none starts.
                if not self._requests or time.monotonic() - self._stepped > PATIENCE_SECONDS:
                    self._step()
                return
        if self._lock.acquire(blocking=False):
            try:
                self._step()
            finally:
                self._lock.release()

    def _has_work(self) -> bool:
        now = time.monotonic()
        return now >= self._paused_until and (not self.background.is_idle or self._is_sweep_due(now))

    def _is_sweep_due(self, now: float) -> bool:
        return config().AUTO_REFRESH and now >= self._sweep_after

    def _step(self) -> None:
        self._stepped = now = time.monotonic()
        try:
            self.background.step()
            if self.background.has_room:
                self.background.start_next()
            if self.background.has_room and self._is_sweep_due(now):
                self._sweep(now)
        except Exception as error:
            self._paused_until = now + BACK_OFF_SECONDS
            report("learn in the background", error)
        finally:
            # Django has already done this for the request that just ended.
            close_old_connections()

    def _sweep(self, now: float) -> None:
        if broker.is_configured():
            self._sweep_after = now + SWEEP_WITHOUT_BEAT_SECONDS
            broker.outbox.add(broker.SWEEP_TASK, True)
            return
        self._sweep_after = now + SWEEP_SECONDS
        if thorough := now >= self._thorough_after:
            self._thorough_after = now + THOROUGH_SECONDS
        self.background.sweep(thorough=thorough)


scheduler = Scheduler()


def ask(learner: Learner, *, now: bool = False) -> None:
    """Have the learner refreshed soon. It neither waits nor raises. `now` is for a person's request."""
    if _is_testing() or not (now or config().AUTO_REFRESH):
        return
    with contained(f"ask for a refresh of {learner}"):
        if broker.is_configured():
            broker.outbox.add(broker.REFRESH_TASK, learner.name, learner.tenant, now=now)
        else:
            scheduler.background.want(learner, now=now)


def listen() -> None:
    request_started.connect(_started, dispatch_uid=__name__)
    request_finished.connect(_finished, dispatch_uid=__name__)


def _started(**kwargs: Any) -> None:
    scheduler.request_started()


def _finished(sender: type | None, **kwargs: Any) -> None:
    # Only a server's handler names itself: not the test client, nor a response that a script closes.
    if sender is not None and not _is_testing():
        scheduler.request_finished()


def _is_testing() -> bool:
    """Django's test environment adds both, under any runner."""
    return hasattr(mail, "outbox") and "testserver" in settings.ALLOWED_HOSTS
