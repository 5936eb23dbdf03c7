"""Handing work to Celery without ever waiting for its broker."""

import sys
import threading
import time
from typing import Any

from formfill.conf import config
from formfill.faults import report
from formfill.learning.subjects import Learner

REFRESH_TASK, SWEEP_TASK = "formfill.tasks.refresh", "formfill.tasks.sweep"
TIMEOUT_SECONDS = 2
BACK_OFF_SECONDS = 30

_quiet_until: dict[Learner, float] = {}
_down_until = 0.0


def is_configured() -> bool:
    # Celery is installed with formfill, so only a host that imports it has an app of its own.
    if "celery" not in sys.modules:
        return False
    from celery import current_app

    return bool(current_app.conf.broker_url) and not current_app.conf.task_always_eager


def is_down() -> bool:
    return time.monotonic() < _down_until


def send_refresh(learner: Learner, delay: float) -> None:
    """One task serves every save until it runs. If it is lost, the marks remain for the sweep."""
    now = time.monotonic()
    if not delay or _quiet_until.get(learner, 0) <= now:
        _quiet_until[learner] = now + delay * 0.8
        send(REFRESH_TASK, learner.name, learner.tenant, countdown=delay or None)


def send(task: str, *args: object, countdown: float | None = None) -> None:
    from celery import current_app

    if not is_down():
        app = current_app._get_current_object()  # type: ignore[attr-defined]
        threading.Thread(target=_publish, args=(app, task, args, countdown), daemon=True).start()


def _publish(app: Any, task: str, args: tuple[object, ...], countdown: float | None) -> None:
    global _down_until
    impatient = {
        "max_retries": 0,
        "socket_timeout": TIMEOUT_SECONDS,
        "socket_connect_timeout": TIMEOUT_SECONDS,
    }
    try:
        with app.connection_for_write(connect_timeout=TIMEOUT_SECONDS, transport_options=impatient) as link:
            app.send_task(
                task, args, countdown=countdown, connection=link, retry=False, ignore_result=True, **routing()
            )
    except Exception as error:
        _down_until = time.monotonic() + BACK_OFF_SECONDS
        report("reach the Celery broker", error)


def routing() -> dict[str, Any]:
    return {"queue": config().QUEUE} if config().QUEUE else {}
