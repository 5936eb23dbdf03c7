"""Erasing what formfill holds of a row, a tenant or everything."""

from collections.abc import Sequence
from typing import Any

from django.db import router, transaction
from django.db.models import Model

from formfill import registry
from formfill.learning import keeping
from formfill.learning.encoding import key_text
from formfill.learning.paging import batches
from formfill.learning.subjects import Learner, subject_name, subjects
from formfill.memory import memory
from formfill.models import Example, LearnedModel, Mark
from formfill.tenants import key_of, partitions, tenants


def erase_deleted(learner: Learner | None, rows: Sequence[str], using: str) -> None:
    """Delete the examples of rows that the host is deleting, and ask for a clean rebuild."""
    if learner is None:
        return  # A row with no tenant was never learned. Should it have had one, the sweep finds it.
    # In one shared table a row may have moved between tenants. Isolated ones reuse each other's keys.
    owner = learner.owner if tenants().isolated else {"subject": learner.name}

    def delete() -> None:
        for batch in batches(rows):
            Example.objects.filter(**owner, row__in=batch).delete()

    keeping.write_with_row(learner, delete, [Mark(**learner.owner, reason=Mark.Reason.ERASED)], using)


def forget_row(model: type[Model], pk: Any, *, tenant: object = None) -> list[Learner]:
    """Delete the row's examples and every stored model that may have seen it, and return their learners.

    Delete or anonymise the row first: what the host's table holds is learned again.
    """
    registry.discover()
    name = subject_name(model)
    key = key_of(tenants().current() if tenant is None else tenant)
    if key is None and tenants().isolated:
        raise ValueError("Name the row's tenant.")
    with Learner(name, key or "").entered():
        subject = subjects().get(name)
        only = {"subject": name, **({"tenant": key} if key and subject and subject.has_tenants else {})}
        examples = Example.objects.filter(**only, row=key_text(model._meta.pk.to_python(pk)))
        owners = set(examples.values_list("tenant", flat=True))
        row = model._base_manager.filter(pk=pk).first()
        if subject and row is not None and (learner := subject.learner_of(row)):
            owners.add(learner.tenant)
        # With neither the row nor its example left, any tenant may have had it.
        stored = LearnedModel.objects.filter(**only, **({"tenant__in": owners} if owners else {}))
        learners = [Learner(name, owner) for owner in stored.values_list("tenant", flat=True)]
        with transaction.atomic(router.db_for_write(Example)):
            examples.delete()
            stored.delete()
    memory.clear()
    return learners


def forget_tenant(tenant: object) -> None:
    if key := key_of(tenant):
        with tenants().enter(key):
            _delete(tenant=key)


def forget_everything() -> None:
    for _ in partitions():
        _delete()


def _delete(**only: str) -> None:
    # A refresh that is under way loses its claim with the stored model's row, and so cannot store.
    with transaction.atomic(router.db_for_write(Example)):
        for table in (Example, Mark, LearnedModel):
            table.objects.filter(**only).delete()
    memory.clear()
