"""A learner's rows and examples, as the engine's records. Nothing here writes."""

import datetime
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from django.conf import settings
from django.db.models import QuerySet
from django.utils import timezone, translation
from django.utils.functional import cached_property

from formfill import models
from formfill.conf import config
from formfill.engine.results import MAX_CHARACTERS
from formfill.engine.schema import Example, Record, Schema, Value
from formfill.learning.encoding import key_text, key_value, load_value, storable
from formfill.learning.fields import Fields, with_known_options
from formfill.learning.redacting import redacted
from formfill.learning.sealing import later_seals, may_be_personal
from formfill.learning.subjects import Learner, today
from formfill.schema import Adapter, RelationAdapter
from formfill.schema.source import columns_of

PAGE = 2000
SAMPLE = 2000


@dataclass(frozen=True)
class TrainingSet:
    name: str
    schema: Schema
    # The newest rows that have no example.
    rows: Sequence[Record]
    # Oldest first.
    examples: Sequence[Example]


class Revision(NamedTuple):
    """What has befallen the examples since the last refresh."""

    # The keys of those that have expired, or whose row is gone or was anonymised.
    erased: set[int]
    # Those that an old value was cut out of.
    redacted: list[models.Example]
    # Those whose row has only gained values, which calls for no rebuild.
    resealed: list[models.Example]


@contextmanager
def reading(learner: Learner) -> Iterator["Reader"]:
    # What is learned must not depend on whose request started the refresh.
    with (
        learner.entered(),
        translation.override(settings.LANGUAGE_CODE),
        timezone.override(timezone.get_default_timezone()),
    ):
        yield Reader(learner)


def training_set(learner: Learner) -> TrainingSet:
    with reading(learner) as reader:
        return reader.training_set


def expiry_cutoff() -> datetime.datetime:
    return timezone.now() - datetime.timedelta(days=config().EXAMPLE_DAYS)


def batches(items: Sequence[Any]) -> Iterator[Sequence[Any]]:
    return (items[start : start + PAGE] for start in range(0, len(items), PAGE))


def pages(rows: "QuerySet[Any]", read: Callable[["QuerySet[Any]"], list[Any]]) -> Iterator[list[Any]]:
    """No cursor or lock is held between pages. `read` gives the first rows by key, each led by its key."""
    remaining = rows
    while page := read(remaining):
        yield page
        remaining = rows.filter(pk__gt=page[-1][0])


class Reader:
    def __init__(self, learner: Learner) -> None:
        self.learner = learner
        self.model = learner.subject.model
        self.fields = Fields(learner.subject)

    @cached_property
    def training_set(self) -> TrainingSet:
        examples, pasted = self._examples()
        rows = []
        if self.model:
            newest = self.learner.rows().order_by("-pk").values_list("pk", flat=True)[: SAMPLE + len(pasted)]
            keys = [pk for pk in newest if pk not in pasted][:SAMPLE]
            rows = [record for _, record in self.records(keys[::-1])]
        schema = self.fields.schema(self.learner, [*rows, *(example.values for example in examples)])
        values = with_known_options(schema, (example.values for example in examples))
        examples = [replace(example, values=known) for example, known in zip(examples, values, strict=True)]
        return TrainingSet(str(self.learner), schema, with_known_options(schema, rows), examples)

    def scan(self) -> Iterator[list[tuple[Any, Record]]]:
        """Every row with its key."""
        return pages(self.learner.rows(), self._page)

    def records(self, keys: Sequence[Any]) -> Iterator[tuple[Any, Record]]:
        for batch in batches(keys):
            yield from self._page(self.learner.rows().filter(pk__in=batch))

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

    def _with_rows(self) -> Iterator[tuple[models.Example, dict[str, Any] | None]]:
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

    def _stored(self) -> "QuerySet[models.Example]":
        return self.learner.own(models.Example).order_by("-pk")

    @cached_property
    def _newest(self) -> list[models.Example]:
        return list(self._stored()[: config().MAX_EXAMPLES])[::-1]

    @cached_property
    def _kept(self) -> list[models.Example]:
        return [example for example in self._newest if example.pk not in self.revision.erased]

    @cached_property
    def _extras(self) -> dict[str, Record]:
        """For each row, the values that only its example holds."""
        return {example.row: self._own_values(example) for example in self._kept if example.values}

    def _own_values(self, example: models.Example) -> Record:
        return {
            name: load_value(dumped, many=adapter.many)
            for name, dumped in example.values.items()
            if (adapter := self.fields.adapters.get(name)) and adapter.kind == dumped[0]
        }

    def _examples(self) -> tuple[list[Example], Collection[Any]]:
        """The examples, and the keys of their rows."""
        if self.model is None:
            return [_example(example, self._own_values(example)) for example in self._kept], ()
        pastes = [(key_value(self.model, example.row), example) for example in self._kept]
        texts = self._source_texts({pk for pk, _ in pastes})
        records = dict(self.records([*texts, *(pk for pk, _ in pastes)]))
        examples = [Example(text, records[pk]) for pk, text in texts.items() if pk in records]
        examples += [_example(example, records[pk]) for pk, example in pastes if pk in records]
        return examples, records

    def _source_texts(self, pasted: set[Any]) -> dict[Any, str]:
        column = self.learner.subject.source_column
        if not column:
            return {}
        rows = self.learner.rows().filter(**{f"{column}__gt": ""}).order_by("-pk").values_list("pk", column)
        newest = [(pk, text) for pk, text in rows[: SAMPLE + len(pasted)] if pk not in pasted]
        newest = newest[: max(SAMPLE - len(pasted), 0)]
        return {pk: storable(text[:MAX_CHARACTERS]) for pk, text in reversed(newest)}

    def _page(self, rows: "QuerySet[Any]") -> list[tuple[Any, Record]]:
        lookups = [
            f"{a.column}__pk" if isinstance(a, RelationAdapter) else a.column for a in self.fields.columns
        ]
        readers = [(adapter.column, adapter.items_of) for adapter in self.fields.columns]
        page: dict[Any, dict[str, Value | None]] = {}
        for pk, *values in rows.order_by("pk").values_list("pk", *lookups)[:PAGE]:
            record = page[pk] = {}
            for (column, read), value in zip(readers, values, strict=True):
                try:
                    record[column] = read(value)
                except (ArithmeticError, AttributeError, TypeError, ValueError):
                    continue  # The column holds what its field could not have put there.
            if self._extras:
                record.update(self._extras.get(key_text(pk), ()))
        for adapter in self.fields.links if page else ():
            linked = defaultdict(set)
            for pk, key in rows.filter(pk__lte=next(reversed(page))).values_list(
                "pk", f"{adapter.column}__pk"
            ):
                if key is not None:
                    linked[pk].add(key)
            for pk, record in page.items():
                record[adapter.column] = adapter.items_of(sorted(linked[pk]))
        return list(page.items())


def _example(stored: models.Example, record: Record) -> Example:
    # What the text says of a field that its form lacked is unknown, whatever the row holds.
    values = {name: value for name, value in record.items() if name in stored.fields}
    return Example(stored.text, values, frozenset(stored.unreviewed), today(stored.created))
