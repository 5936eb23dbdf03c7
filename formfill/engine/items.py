"""Values as keys and as magnitudes, so that the same value is recognised however it was written."""

import datetime
import re
from collections.abc import Sequence
from decimal import Decimal
from typing import NamedTuple

import numpy as np

from formfill.engine.arrays import Floats, Keys
from formfill.engine.hashing import key, scramble
from formfill.engine.schema import Field, Item, Kind, Record, Value

ORDERED = (Kind.INTEGER, Kind.DECIMAL, Kind.DATE, Kind.TIME, Kind.DATETIME, Kind.DURATION)
URL_TRIMMINGS = re.compile(r"^https?://|/$")


def items_of(value: Value | None) -> Sequence[Item]:
    """Each item once, so that a count of items is a count of rows."""
    if isinstance(value, tuple):
        return [item for item in dict.fromkeys(value) if item != ""]
    return () if value is None or value == "" else (value,)


class Wanted(NamedTuple):
    document: int
    field: int
    item: Item


def wanted_in(fields: Sequence[Field], records: Sequence[Record]) -> list[Wanted]:
    return [
        Wanted(document, index, item)
        for document, record in enumerate(records)
        for index, field in enumerate(fields)
        for item in items_of(record.get(field.name))
    ]


def magnitude(item: Item) -> float:
    """Numbers as they are, dates in days, and times and durations in hours."""
    match item:
        case Decimal() | int():
            return float(item)
        case datetime.datetime():
            return item.toordinal() + magnitude(item.time()) / 24
        case datetime.date():
            return item.toordinal()
        case datetime.time():
            return item.hour + item.minute / 60
        case datetime.timedelta():
            return item.total_seconds() / 3600
    return np.nan


def magnitude_keys(magnitudes: Floats) -> Keys:
    return scramble((np.rint(magnitudes * 1e6) / 1e6 + 0.0).view(np.uint64))


def name_key(field: Field, item: Item) -> int:
    """The key of an option, a tick, an e-mail address or a URL."""
    text = str(item)
    if field.kind in (Kind.EMAIL, Kind.URL):
        text = URL_TRIMMINGS.sub("", text.lower())
    return key(text)
