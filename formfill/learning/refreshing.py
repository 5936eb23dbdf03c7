"""One refresh at a time for each learner, and storing what it worked out."""

import datetime
import time
import uuid
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Self

from django.db import transaction
from django.db.models import F, Q, QuerySet
from django.utils import timezone

from formfill.faults import contained, report
from formfill.learning.computing import Outcome, Progress, compute
from formfill.learning.paging import batches
from formfill.learning.subjects import Learner
from formfill.memory import memory
from formfill.models import Example, LearnedModel, Mark

# A refresh that has not renewed its claim for this long is taken for dead.
LEASE = datetime.timedelta(minutes=3)
RENEW_SECONDS = 20
FIRST_RETRY, LONGEST_RETRY = datetime.timedelta(seconds=15), datetime.timedelta(hours=1)
# Where rows are deleted faster than a rebuild runs, dropping every result would keep the oldest traces.
MOST_DROPPED = 2


class Result(StrEnum):
    DONE = "done"
    BUSY = "busy"
    OVERTAKEN = "overtaken"
    SUPERSEDED = "superseded"
    FAILED = "failed"


class SupersededError(Exception):
    """Another refresh, or an erasure, took the claim away."""


@dataclass
class Claim:
    """The right to store a learner's next model."""

    learner: Learner
    key: str = field(default_factory=lambda: uuid.uuid4().hex)
    renewed: float = field(default_factory=time.monotonic)

    @classmethod
    def take(cls, learner: Learner, *, force: bool = False) -> Self | None:
        claim, now = cls(learner), timezone.now()
        free = Q() if force else Q(busy_until=None) | Q(busy_until__lte=now)
        with learner.entered():
            stored = learner.own(LearnedModel)
            if not stored.exists():
                LearnedModel.objects.bulk_create([LearnedModel(**learner.owner)], ignore_conflicts=True)
            return claim if stored.filter(free).update(claim=claim.key, busy_until=now + LEASE) else None

    def renew(self) -> bool:
        if time.monotonic() - self.renewed < RENEW_SECONDS:
            return True
        self.renewed = time.monotonic()
        with self.learner.entered():
            return bool(self._held().update(busy_until=timezone.now() + LEASE))

    def store(self, outcome: Outcome) -> Result:
        learner = self.learner
        with learner.entered(), transaction.atomic(self._held().db):
            # A write comes first: SQLite refuses at once, without waiting, one that follows a read.
            if not self._held().update(busy_until=None):
                return Result.SUPERSEDED
            erasures = set(learner.own(Mark).filter(reason=Mark.Reason.ERASED).values_list("pk", flat=True))
            if not erasures.issubset(outcome.marks):
                droppable = self._held().filter(setbacks__lt=MOST_DROPPED)
                if droppable.update(claim="", setbacks=F("setbacks") + 1):
                    return Result.OVERTAKEN
            is_new = "data" in outcome.changes
            newer = {"version": F("version") + 1, "refreshed": timezone.now()} if is_new else {}
            self._held().update(**outcome.changes, **newer, claim="", error="", setbacks=0)
            for table, keys in ((Mark, outcome.marks), (Example, outcome.examples_to_delete)):
                for batch in batches(keys):
                    table.objects.filter(pk__in=batch).delete()
            Example.objects.bulk_update(outcome.examples_to_update, ["text", "digests"], batch_size=100)
        if is_new:
            memory.drop(learner)
        return Result.DONE

    def fail(self, error: BaseException) -> None:
        report(f"refresh {self.learner}", error)
        with contained(f"record the fault of {self.learner}"), self.learner.entered():
            setbacks = self._held().values_list("setbacks", flat=True).first() or 0
            wait = min(FIRST_RETRY * 2 ** min(setbacks, 10), LONGEST_RETRY)
            self._held().update(
                claim="", error=type(error).__name__, setbacks=setbacks + 1, busy_until=timezone.now() + wait
            )

    def _held(self) -> "QuerySet[LearnedModel]":
        return self.learner.own(LearnedModel).filter(claim=self.key)


def refresh(learner: Learner, progress: Progress | None = None, *, now: bool = False) -> Result:
    """Do what is pending, unless another refresh is running. With `now`, take over and rebuild in full."""
    claim = Claim.take(learner, force=now)
    if claim is None:
        return Result.BUSY

    def step(name: str, share: float) -> None:
        if not claim.renew():
            raise SupersededError
        if progress:
            progress(name, share)

    try:
        return claim.store(compute(learner, step, rebuild=now))
    except SupersededError:
        return Result.SUPERSEDED
    except Exception as error:
        claim.fail(error)
        return Result.FAILED


def refresh_now(learner: Learner, progress: Progress | None = None) -> Result:
    """Rebuild from all rows and examples, in this process."""
    while (result := refresh(learner, progress, now=True)) is Result.OVERTAKEN:
        pass
    return result


def has_work(learner: Learner) -> bool:
    """Edits are left to the sweep, which knows when a rebuild is due."""
    with learner.entered():
        return learner.own(Mark).exclude(reason=Mark.Reason.CHANGED).exists()
