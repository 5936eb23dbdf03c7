"""What every reader takes and gives."""

import datetime
from typing import NamedTuple

from formfill.engine.schema import Item

Tags = tuple[str, ...]


class Reading(NamedTuple):
    start: int
    end: int
    value: Item
    tags: Tags
    # The unit written beside a number: a key of `units.UNITS`.
    unit: str = ""


class Context(NamedTuple):
    # As Django spells it: "en-gb".
    language: str
    today: datetime.date


def rank_tags(rank: int) -> Tags:
    """Every reading of a span but the first is an alternative."""
    return ("other",) if rank else ()
