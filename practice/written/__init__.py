"""Pastes written one by one, with their right values: a TOML file a form.

The texts, people and firms are invented, and the values are model-labelled. A value is there only
if the text states it, so a denied box is False and an unmentioned one is None.
"""

import datetime
import tomllib
from collections.abc import Iterator
from decimal import Decimal
from pathlib import Path
from typing import Any

from formfill.engine.schema import Example, Field, Item, Kind, Option, Schema, Value

# The day that "tomorrow" and "next Friday" are counted from.
DAY = datetime.date(2027, 1, 2)


def forms() -> Iterator[tuple[str, Schema, tuple[Example, ...]]]:
    """Yield each form's name, schema and examples, in order of name."""
    for path in sorted(Path(__file__).parent.glob("*.toml")):
        form = tomllib.loads(path.read_text(encoding="utf-8"), parse_float=Decimal)
        schema = Schema(tuple(map(_field, form["fields"])), form["language"])
        yield path.stem, schema, tuple(_example(schema, paste) for paste in form["pastes"])


def _field(entry: dict[str, Any]) -> Field:
    return Field(
        name=entry["name"],
        kind=Kind(entry["kind"]),
        label=entry["label"],
        many=entry.get("many", False),
        options=tuple(Option(label, label) for label in entry.get("options", ())),
    )


def _example(schema: Schema, paste: dict[str, Any]) -> Example:
    unstated = dict.fromkeys(field.name for field in schema.fields)
    stated = {name: _value(value) for name, value in paste["values"].items()}
    return Example(paste["text"], unstated | stated, day=DAY)


def _value(value: Item | int | list[Item]) -> Value:
    if isinstance(value, list):
        return tuple(value)
    if isinstance(value, int) and not isinstance(value, bool):
        return Decimal(value)
    return value
