"""What a fill takes and gives, in the engine's own values."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from functools import partial
from typing import Any, NamedTuple

from formfill.engine.schema import Item, Value

MAX_CHARACTERS = 100_000
MAX_RECORDS = 500
SURE = 0.9


class FillError(ValueError):
    """The input cannot be filled from. The message names the cause, and never quotes the text."""


class TextTooLongError(FillError):
    pass


class TooManyRecordsError(FillError):
    pass


class CorrectionError(FillError):
    pass


class Span(NamedTuple):
    """Code points `start` up to `end` of the text, exactly as it was given."""

    start: int
    end: int


class Status(StrEnum):
    SURE = "sure"
    CHECK = "check"
    INFERRED = "inferred"
    CANDIDATE = "candidate"
    CORRECTED = "corrected"
    EMPTY = "empty"


Corrections = Mapping[str, Value | Span | None]
# Whether a field's own validation takes an item. Asked only of items about to be suggested.
Validator = Callable[[str, Item], bool]


@dataclass(frozen=True, slots=True)
class Alternative:
    """Another value for the field; for a field that holds many, one more item."""

    value: Item
    confidence: float
    spans: tuple[Span, ...] = ()


@dataclass(frozen=True, slots=True)
class Suggestion:
    """One field's outcome. A `candidate` has a value too, which is offered and not filled."""

    status: Status
    value: Value | None = None
    confidence: float = 0.0
    spans: tuple[Span, ...] = ()
    alternatives: Sequence[Alternative] = ()
    # Why the text is ambiguous here, as a code: "date-order" or "number-format".
    ambiguity: str = ""

    @property
    def filled(self) -> bool:
        return self.value is not None and self.status is not Status.CANDIDATE


@dataclass(frozen=True, slots=True)
class Filled:
    """One record: a suggestion for every field of the schema."""

    fields: Mapping[str, Suggestion]
    # The record's part of the text.
    span: Span
    # How many more records the text seems to hold after this one.
    more: int = 0
    # Works out `fit`, which few callers want.
    judge: Callable[[], float] = field(default=float, compare=False, repr=False)

    @property
    def fit(self) -> float:
        """Log-odds that the text is a record of this form, comparable between forms."""
        return self.judge()

    def __reduce__(self) -> tuple[Any, ...]:
        # A copy takes the figure, since `judge` holds the text and the site's whole model.
        return type(self), (self.fields, self.span, self.more, partial(float, self.fit))
