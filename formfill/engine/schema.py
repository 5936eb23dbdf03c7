"""What the engine knows of a form, and of what was saved with it."""

import datetime
from collections.abc import Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from enum import StrEnum
from typing import NamedTuple

# An option is named by its key, and every number is a Decimal. A datetime is wall time in the
# site's zone, unless the text names another.
Item = str | bool | Decimal | datetime.date | datetime.time | datetime.datetime | datetime.timedelta
Value = Item | tuple[Item, ...]
# None says that the field was left empty; a missing name says that nothing is known of it.
Record = Mapping[str, Value | None]


class Kind(StrEnum):
    TEXT = "text"
    LONG_TEXT = "long_text"
    EMAIL = "email"
    URL = "url"
    SLUG = "slug"
    INTEGER = "integer"
    DECIMAL = "decimal"
    DATE = "date"
    TIME = "time"
    DATETIME = "datetime"
    DURATION = "duration"
    BOOLEAN = "boolean"
    CHOICE = "choice"


class Option(NamedTuple):
    key: str
    label: str
    # Other spellings: the host's synonyms, and the key itself where it is a code that people write.
    synonyms: tuple[str, ...] = ()


class Field(NamedTuple):
    """One fillable field. With `many`, its value is a tuple: several options, or a list of texts."""

    name: str
    kind: Kind
    label: str = ""
    help_text: str = ""
    autocomplete: str = ""
    synonyms: tuple[str, ...] = ()
    many: bool = False
    options: tuple[Option, ...] = ()
    minimum: Item | None = None
    maximum: Item | None = None
    max_length: int | None = None
    decimal_places: int | None = None


class Link(NamedTuple):
    """Each option of one single-valued field belongs to an option of another: a model to its make."""

    child: str
    parent: str
    # For each of the child's options in turn, its parent's key.
    parents: tuple[str | None, ...]
    # Whether it is taken for a rule until saved rows say otherwise.
    presumed: bool = True


class Schema(NamedTuple):
    fields: tuple[Field, ...]
    # As Django spells it: "en-gb".
    language: str = "en"
    # A field's links to its children come before those to its parents.
    links: tuple[Link, ...] = ()


@dataclass(frozen=True, slots=True)
class Example:
    """A pasted text and what was saved after it."""

    text: str
    values: Record
    # Fields that still held a suggestion that nobody had looked at: weaker teaching.
    unreviewed: frozenset[str] = field(default_factory=frozenset)
    # The day of the paste, which "next Friday" was counted from.
    day: datetime.date | None = None
