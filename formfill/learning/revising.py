"""A learner's stored pastes, as age and the edits of their rows leave them. Nothing here writes."""

import datetime
from collections.abc import Iterator
from typing import Any, NamedTuple

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.functional import cached_property

from formfill.conf import config
from formfill.learning.encoding import key_text, key_value
from formfill.learning.fields import Fields
from formfill.learning.paging import batches
from formfill.learning.redacting import redacted
from formfill.learning.sealing import later_seals, may_be_personal
from formfill.learning.subjects import Learner
from formfill.models import Example
from formfill.schema import Adapter
from formfill.schema.source import columns_of


class Revision(NamedTuple):
    """What has befallen the examples since the last refresh."""

    # The keys of those that have expired, or whose row is gone or was anonymised.
    erased: set[int]
    # Those that an old value was cut out of.
    redacted: list[Example]
    # Those whose row has only gained values, which calls for no rebuild.
    resealed: list[Example]


def expiry_cutoff() -> datetime.datetime:
    return timezone.now() - datetime.timedelta(days=config().EXAMPLE_DAYS)


class StoredPastes:
    def __init__(self, learner: Learner, fields: Fields) -> None:
        self.learner = learner
        self.model = learner.subject.model
        self.fields = fields

    @cached_property
    def surplus(self) -> list[int]:
        """The examples beyond the cap."""
        return list(self._stored().values_list("pk", flat=True)[config().MAX_EXAMPLES :])

    @cached_property
    def revision(self) -> Revision:
        cutoff = expiry_cutoff()
        revision = Revision({example.pk for example in self._newest if example.created < cutoff}, [], [])
        for example, row in self._with_rows():
            if row is None or (kept := redacted(example, row)) is None:
                revision.erased.add(example.pk)
                continue
            text, seals = kept
            adapters = (adapter for adapter in self._personal if adapter.column in example.fields)
            gained = later_seals(seals, row, adapters, text)
            if kept != (example.text, example.digests):
                revision.redacted.append(example)
            elif gained:
                revision.resealed.append(example)
            example.text, example.digests = text, seals | gained
        return revision

    @cached_property
    def _personal(self) -> list[Adapter]:
        return list(filter(may_be_personal, self.fields.columns))

    def _with_rows(self) -> Iterator[tuple[Example, dict[str, Any] | None]]:
        """Each example, with the sealed columns of its row if that is still there."""
        if self.model is None:
            return
        sealed = {name for example in self._newest for name in example.digests}
        sealed.update(adapter.column for adapter in self._personal)
        columns = [name for name in columns_of(self.model) if name in sealed]
        table = self.model._base_manager.using(self.learner.subject.database)
        for batch in batches(self._newest):
            found = table.filter(pk__in=[key_value(self.model, example.row) for example in batch])
            rows = {key_text(row["pk"]): row for row in found.values("pk", *columns)}
            yield from ((example, rows.get(example.row)) for example in batch)

    def _stored(self) -> "QuerySet[Example]":
        return self.learner.own(Example).order_by("-pk")

    @cached_property
    def _newest(self) -> list[Example]:
        return list(self._stored()[: config().MAX_EXAMPLES])[::-1]

    @cached_property
    def kept(self) -> list[Example]:
        return [example for example in self._newest if example.pk not in self.revision.erased]
