"""Learning in a web process, for a site with no broker.

Threads compute and only read. Every write is made by a request's own thread once its response has
gone, because on SQLite a writer in the background would make the host's own transactions fail.
"""

import threading
import time
from collections.abc import Callable
from typing import Any

from django.db import connections

from formfill.conf import config
from formfill.learning import sweeping
from formfill.learning.computing import compute
from formfill.learning.refreshing import Claim, has_work
from formfill.learning.subjects import Learner

SHORT, LONG = "short", "long"


class Job(threading.Thread):
    def __init__(self, work: Callable[[], Any], claim: Claim | None = None) -> None:
        # A daemon, unlike a pool's thread, does not hold up the server's shutdown.
        super().__init__(name="formfill", daemon=True)
        self.work = work
        self.claim = claim
        self.result: Any = None
        self.error: Exception | None = None
        self.start()

    def run(self) -> None:
        try:
            self.result = self.work()
        except Exception as error:
            self.error = error
        finally:
            connections.close_all()


class Background:
    """Runs one short job at a time, and beside it one large learner's, so that small ones need not wait.

    Only `want()` may be called by two threads at once.
    """

    def __init__(self) -> None:
        self.jobs: dict[str, Job] = {}
        # In order of asking, so that a busy tenant waits for its turn like the others.
        self._wanted: dict[Learner, None] = {}
        self._resting_until: dict[Learner, float] = {}

    @property
    def is_idle(self) -> bool:
        return not self.jobs and not self._wanted

    @property
    def has_room(self) -> bool:
        return SHORT not in self.jobs

    def want(self, learner: Learner, *, now: bool = False) -> None:
        self._wanted[learner] = None
        if now:
            self._resting_until.pop(learner, None)

    def sweep(self, *, thorough: bool) -> None:
        if thorough:
            sweeping.expire()
        self.jobs[SHORT] = Job(lambda: sweeping.due(thorough=thorough))

    def step(self) -> None:
        for lane, job in list(self.jobs.items()):
            if not job.is_alive():
                del self.jobs[lane]
                self._finish(job)
            elif job.claim:
                job.claim.renew()

    def start_next(self) -> None:
        now = time.monotonic()
        learner = next((one for one in list(self._wanted) if self._resting_until.get(one, 0) <= now), None)
        if learner is None:
            return
        del self._wanted[learner]
        self._resting_until[learner] = now + config().REFRESH_DELAY
        lane = LONG if sweeping.is_large(learner) else SHORT
        if lane in self.jobs:
            self.want(learner)
        elif claim := Claim.take(learner):
            self.jobs[lane] = Job(lambda: compute(learner, lambda step, share: None), claim)

    def _finish(self, job: Job) -> None:
        try:
            if job.error:
                raise job.error
            if job.claim is None:
                self._wanted.update(dict.fromkeys(job.result))
                return
            job.claim.store(job.result)
        except Exception as error:
            if job.claim is None:
                raise
            job.claim.fail(error)
            return
        self._resting_until[job.claim.learner] = time.monotonic() + config().REFRESH_DELAY
        if has_work(job.claim.learner):
            self.want(job.claim.learner)
