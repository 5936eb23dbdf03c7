"""Celery tasks. Both are safe to repeat and to overlap, and take and return nothing personal."""

from typing import Any

from celery import shared_task
from celery.signals import beat_init

from formfill import registry
from formfill.conf import config
from formfill.faults import contained
from formfill.learning import broker, sweeping
from formfill.learning.sharing import GivingWay, take_turn
from formfill.learning.subjects import Learner


@shared_task(name=broker.REFRESH_TASK, ignore_result=True)
def refresh(subject: str, tenant: str = "") -> None:
    """Do what is pending for one model and tenant."""
    with contained(f"refresh {subject}"):
        registry.discover()
        learner = Learner(subject, tenant)
        if learner.is_current:
            take_turn(learner, GivingWay())


@shared_task(name=broker.SWEEP_TASK, ignore_result=True)
def sweep(thorough: bool = False) -> None:
    """Start a refresh for each model and tenant that needs one."""
    with contained("sweep"):
        if thorough:
            sweeping.expire()
        for learner in sweeping.due(thorough=thorough):
            refresh.apply_async((learner.name, learner.tenant), **broker.routing())


@beat_init.connect
def schedule_sweeps(sender: Any, **kwargs: Any) -> None:
    if not config().AUTO_REFRESH:
        return
    periods = {"formfill-sweep": sweeping.SWEEP_SECONDS, "formfill-thorough-sweep": sweeping.THOROUGH_SECONDS}
    sender.scheduler.update_from_dict(
        {
            name: {
                "task": broker.SWEEP_TASK,
                "schedule": seconds,
                "args": (seconds == sweeping.THOROUGH_SECONDS,),
                "options": {"expires": seconds, **broker.routing()},
            }
            for name, seconds in periods.items()
            if name not in sender.app.conf.beat_schedule
        }
    )
