"""How a learner is doing, for the admin's status page and for monitoring."""

import datetime
from collections.abc import Mapping
from dataclasses import dataclass, field

from django.db import Error, router, transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from formfill.conf import config
from formfill.faults import savepoint
from formfill.learning import broker, scheduling
from formfill.learning.computing import read_model
from formfill.learning.fields import Fields, is_within_reach
from formfill.learning.subjects import Learner
from formfill.models import LearnedModel, Mark

OVERDUE = datetime.timedelta(minutes=5)


@dataclass(frozen=True)
class Status:
    # What the stored model learned from. `version` is 0 until there is one.
    rows: int = 0
    examples: int = 0
    version: int = 0
    refreshed: datetime.datetime | None = None
    # What is wrong, as a sentence.
    error: str = ""
    pending: bool = False
    running: bool = False
    # For each field: "precision", "recall" and "examples", on held-out pastes.
    accuracy: Mapping[str, Mapping[str, float]] = field(default_factory=dict)


def status(learner: Learner) -> Status:
    with learner.entered():
        try:
            with savepoint(router.db_for_write(LearnedModel)):
                stored = learner.own(LearnedModel).first() or LearnedModel()
                marks = learner.own(Mark)
                pending = marks.exists()
                oldest = marks.exclude(reason=Mark.Reason.CHANGED).order_by("pk").first()
        except Error:
            return Status(error=_("formfill's tables cannot be read. Run “manage.py migrate”."))
        if stored.version and not is_within_reach(learner.subject, stored.signature):
            return Status(error=_("What was learned came from other rows than yours, so it is not used."))
        running = bool(stored.claim and stored.busy_until and stored.busy_until > timezone.now())
        error = _fault(learner, stored, running) or ("" if running or oldest is None else _delay(oldest))
    return Status(
        stored.rows,
        stored.examples,
        stored.version,
        stored.refreshed,
        error,
        pending,
        running,
        stored.accuracy,
    )


def request_refresh(learner: Learner) -> None:
    """Have the learner rebuilt in the background, without the usual delay."""
    with learner.entered():
        Mark.objects.create(**learner.owner, reason=Mark.Reason.REQUESTED)
        learner.own(LearnedModel).filter(claim="").update(busy_until=None)
        transaction.on_commit(lambda: scheduling.ask(learner, now=True), router.db_for_write(Mark))


def _fault(learner: Learner, stored: LearnedModel, running: bool) -> str:
    if stored.error:
        return _("The last refresh failed with %(error)s. It will be tried again.") % {"error": stored.error}
    if stored.claim and not running:
        return _("The last refresh stopped before it finished. It will be tried again.")
    if stored.version and read_model(stored) is None:
        return _("The stored model cannot be read. It will be rebuilt.")
    if stored.version and stored.signature != Fields(learner.subject).signature:
        return _("The fields have changed since the last refresh. The model will be rebuilt.")
    return ""


def _delay(oldest: Mark) -> str:
    if broker.outbox.is_down:
        return _("The Celery broker cannot be reached. Learning goes on when it is back.")
    if config().AUTO_REFRESH and broker.is_configured() and oldest.created + OVERDUE < timezone.now():
        return _("No Celery worker has taken up the waiting work. Check the broker and the workers.")
    return ""
