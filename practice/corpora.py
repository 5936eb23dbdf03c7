"""Corpora of real texts, which are not part of this project. docs/measurements.md describes their layout."""

import datetime
import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from pathlib import Path
from typing import Any

from formfill.engine.evidence import Evidence
from formfill.engine.model import Model
from formfill.engine.schema import Example, Field, Kind, Option, Record, Schema, Value
from formfill.engine.training import train

_KINDS = {"char": Kind.TEXT, "list": Kind.TEXT, "multichoice": Kind.CHOICE}
_SAMPLE = 2000


@dataclass(frozen=True)
class Corpus:
    name: str
    schema: Schema
    rows: list[Record]
    pastes: list[Example]
    test: list[Example]

    def model(self, pastes: Sequence[Example], typed: Sequence[Example] = ()) -> Model:
        """What a site learns from the rows, from these pastes, and from the values alone of those `typed`."""
        rows = [*self.rows, *(example.values for example in typed)]
        evidence = Evidence()
        evidence.add(self.schema, [*rows, *(example.values for example in pastes)])
        return train(self.schema, evidence, rows[:_SAMPLE], pastes)


def corpora(root: Path) -> Iterator[Corpus]:
    for path in sorted(root.glob("*/form.json")):
        form = json.loads(path.read_text(encoding="utf-8"))
        schema = Schema(tuple(map(_field, form["fields"])), form["language"])
        rows, *parts = (_lines(path.with_name(f"{part}.jsonl")) for part in ("rows", "pastes", "test"))
        pastes, test = ([Example(p["text"], _record(schema, p["values"])) for p in part] for part in parts)
        yield Corpus(path.parent.name, schema, [_record(schema, row) for row in rows], pastes, test)


def _lines(path: Path) -> list[dict[str, Any]]:
    with path.open(encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def _field(entry: dict[str, Any]) -> Field:
    return Field(
        entry["name"],
        _KINDS.get(entry["type"]) or Kind(entry["type"]),
        entry["label"],
        many=entry["type"] in ("list", "multichoice"),
        options=tuple(Option(label, label) for label in entry.get("choices", ())),
        decimal_places=2 if entry["type"] == "decimal" else None,
    )


def _record(schema: Schema, values: dict[str, Any]) -> Record:
    return {field.name: _value(field, values.get(field.name)) for field in schema.fields}


def _value(field: Field, value: Any) -> Value | None:
    if field.kind is Kind.BOOLEAN:
        return bool(value)
    if value is None:
        return None
    match field.kind:
        case Kind.INTEGER | Kind.DECIMAL:
            return round(Decimal(str(value)), 2)
        case Kind.DATE:
            return datetime.date.fromisoformat(value)
        case Kind.TIME:
            return datetime.time.fromisoformat(value)
    return tuple(value) if field.many else str(value)
