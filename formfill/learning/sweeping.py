"""Finding the work that no signal or message brought, and clearing out what has expired."""

from collections.abc import Iterable
from functools import cache

from django.utils import timezone

from formfill import registry
from formfill.faults import contained
from formfill.learning.drifting import REBUILD_AGE, checksums, has_plainly_drifted, has_rested
from formfill.learning.fields import Fields
from formfill.learning.revising import expiry_cutoff
from formfill.learning.subjects import Learner, subjects
from formfill.models import Example, LearnedModel, Mark
from formfill.tenants import partitions

SWEEP_SECONDS = 60
THOROUGH_SECONDS = 600
SMALL_ROWS = 20_000


def all_learners() -> list[Learner]:
    registry.discover()
    found: set[Learner] = set()
    for subject in subjects().values():
        with contained(f"list the tenants of {subject.name}"):
            found.update(subject.learners())
    for here in partitions():
        for table in (LearnedModel, Example):
            found.update(_learners(table.objects.filter(**here).values_list("subject", "tenant").distinct()))
    return sorted(learner for learner in found if learner.is_current)


def due(*, thorough: bool) -> list[Learner]:
    """The learners to refresh, the smallest first. It only reads. `thorough` looks at the host's rows."""
    registry.discover()
    stored: dict[Learner, LearnedModel] = {}
    marked: set[Learner] = set()
    edited: set[Learner] = set()
    for here in partitions():
        for model in LearnedModel.objects.filter(**here).defer("data"):
            stored[Learner(model.subject, model.tenant)] = model
        marks = Mark.objects.filter(**here).values_list("subject", "tenant", "reason").distinct()
        for name, tenant, reason in marks:
            (edited if reason == Mark.Reason.CHANGED else marked).add(Learner(name, tenant))
    fields_of = cache(Fields)

    def is_due(learner: Learner, model: LearnedModel) -> bool:
        if model.busy_until:
            return model.busy_until <= timezone.now()
        if learner in marked or (learner in edited and has_rested(model, model.rebuilt)):
            return True
        if not thorough:
            return False
        with learner.entered():
            if not model.version:
                return learner.subject.model is not None and learner.rows().exists()
            return _may_have_drifted(learner, model, fields_of(learner.subject))

    found = []
    for learner in {*stored, *marked, *edited, *(all_learners() if thorough else ())}:
        model = stored.get(learner) or LearnedModel()
        with contained(f"check {learner}"):
            if learner.is_current and is_due(learner, model):
                found.append((model.rebuild_seconds, learner))
    return [learner for _, learner in sorted(found)]


def is_large(learner: Learner) -> bool:
    """Whether others should not wait for its refresh. A fault is for that refresh to record."""
    with contained(f"count the rows of {learner}"), learner.entered():
        return learner.subject.model is not None and learner.rows()[SMALL_ROWS:].exists()
    return False


def _may_have_drifted(learner: Learner, model: LearnedModel, fields: Fields) -> bool:
    if model.signature != fields.signature:
        return True
    if not has_rested(model, model.rebuilt):
        return False
    if has_plainly_drifted(learner, model):
        return True
    # A large table is read by its own refresh, so that the sweep keeps nobody waiting.
    return has_rested(model, model.checked) and (
        model.rows > SMALL_ROWS or sum(checksums(learner, fields)) != model.checksum
    )


def expire() -> None:
    """Delete old examples, and the models of forms that are gone. It writes only if it finds some."""
    registry.discover()
    for here in partitions():
        old = Example.objects.filter(**here, created__lt=expiry_cutoff())
        for learner in _learners(old.values_list("subject", "tenant").distinct()):
            Mark.objects.create(**learner.owner, reason=Mark.Reason.ERASED)
            old.filter(**learner.owner).delete()
        # Not at once: during a deployment, other processes may know a form that this one does not.
        before = timezone.now() - REBUILD_AGE * 2
        for idle in (
            LearnedModel.objects.filter(refreshed__lt=before),
            Mark.objects.filter(created__lt=before),
        ):
            for learner in _learners(idle.filter(**here).values_list("subject", "tenant").distinct()):
                if not learner.is_current:
                    idle.filter(**learner.owner).delete()


def _learners(owners: Iterable[tuple[str, str]]) -> list[Learner]:
    return [Learner(name, tenant) for name, tenant in owners]
