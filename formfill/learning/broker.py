"""Handing work to Celery without ever waiting for its broker."""

import atexit
import sys
import threading
from functools import cache
from typing import Any

from formfill.conf import config
from formfill.faults import report

REFRESH_TASK, SWEEP_TASK = "formfill.tasks.refresh", "formfill.tasks.sweep"
TIMEOUT_SECONDS = 2
BACK_OFF_SECONDS = 30
IMPATIENT = {"max_retries": 0, "socket_timeout": TIMEOUT_SECONDS, "socket_connect_timeout": TIMEOUT_SECONDS}


class Outbox:
    """Gathers tasks for a while, and sends each once, from a thread. What it loses, the sweep finds.

    The wait is here and not in a task's countdown, because a kombu 5.7 worker exits if Redis stops
    while it holds a message.
    """

    def __init__(self) -> None:
        self.is_down = False
        self._app: Any = None
        self._tasks: dict[tuple[str, tuple[object, ...]], None] = {}
        self._lock = threading.Lock()
        self._hurry = threading.Event()
        self._sender: threading.Thread | None = None

    def add(self, task: str, *args: object, now: bool = False) -> None:
        from celery import current_app

        with self._lock:
            self._tasks[task, args] = None
            if now:
                self._hurry.set()
            # A forked process inherits the thread's object, but not the thread.
            if self._sender is None or not self._sender.is_alive():
                self._app = current_app._get_current_object()  # type: ignore[attr-defined]
                self._sender = threading.Thread(target=self._run, name="formfill-outbox", daemon=True)
                self._sender.start()

    def flush(self) -> None:
        with self._lock:
            tasks, self._tasks = self._tasks, {}
        if not tasks:
            return
        try:
            with self._app.connection_for_write(
                connect_timeout=TIMEOUT_SECONDS, transport_options=IMPATIENT
            ) as connection:
                options = {"connection": connection, "retry": False, "ignore_result": True, **routing()}
                for task, args in tasks:
                    self._app.send_task(task, args, **options)
        except Exception as error:
            report("reach the Celery broker", error)
            with self._lock:
                self._tasks.update(tasks)
            self.is_down = True
        else:
            self.is_down = False

    def _run(self) -> None:
        while True:
            self._hurry.wait(BACK_OFF_SECONDS if self.is_down else config().REFRESH_DELAY)
            self._hurry.clear()
            self.flush()
            with self._lock:
                if not self._tasks:
                    self._sender = None
                    return


outbox = Outbox()
# A script's last saves are still waiting when it ends.
atexit.register(outbox.flush)


def is_configured() -> bool:
    # Celery is installed with formfill, so only a host that imports it has an app of its own.
    if "celery" not in sys.modules:
        return False
    from celery import current_app

    return _has_broker(current_app._get_current_object())  # type: ignore[attr-defined]


@cache
def _has_broker(app: Any) -> bool:
    # Every save asks, and Celery takes a tenth of a millisecond to look up its settings.
    return bool(app.conf.broker_url) and not app.conf.task_always_eager


def routing() -> dict[str, Any]:
    return {"queue": config().QUEUE} if config().QUEUE else {}
