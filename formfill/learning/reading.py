"""A learner's rows and examples, as the engine's records. Nothing here writes."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Any

from django.conf import settings
from django.db.models import QuerySet
from django.utils import timezone, translation
from django.utils.functional import cached_property

from formfill import models
from formfill.engine.results import MAX_CHARACTERS
from formfill.engine.schema import Example, Record, Schema, Value
from formfill.learning.encoding import key_text, key_value, load_value, storable
from formfill.learning.fields import Fields, with_known_options
from formfill.learning.paging import batches, first_page, pages
from formfill.learning.revising import StoredPastes
from formfill.learning.subjects import Learner, today
from formfill.schema import RelationAdapter

SAMPLE = 2000


@dataclass(frozen=True)
class TrainingSet:
    name: str
    schema: Schema
    # The newest rows that have no example.
    rows: Sequence[Record]
    # Oldest first.
    examples: Sequence[Example]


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


class Reader:
    def __init__(self, learner: Learner) -> None:
        self.learner = learner
        self.model = learner.subject.model
        self.fields = Fields(learner.subject)
        self.pastes = StoredPastes(learner, self.fields)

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
    def _extras(self) -> dict[str, Record]:
        """For each row, the values that only its example holds."""
        return {example.row: self._own_values(example) for example in self.pastes.kept if example.values}

    def _own_values(self, example: models.Example) -> Record:
        return {
            name: load_value(dumped, many=adapter.many)
            for name, dumped in example.values.items()
            if (adapter := self.fields.adapters.get(name)) and adapter.kind == dumped[0]
        }

    def _examples(self) -> tuple[list[Example], Collection[Any]]:
        """The examples, and the keys of their rows."""
        if self.model is None:
            return [_example(example, self._own_values(example)) for example in self.pastes.kept], ()
        pastes = [(key_value(self.model, example.row), example) for example in self.pastes.kept]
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
        for pk, *values in first_page(rows.values_list("pk", *lookups)):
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
