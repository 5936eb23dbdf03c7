"""What a fill gives, in the form's own values."""

from collections.abc import Mapping
from typing import Any

from django.utils.functional import cached_property
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from formfill.engine.results import (
    CorrectionError,
    Filled,
    FillError,
    Span,
    Status,
    Suggestion,
    TextTooLongError,
    TooManyRecordsError,
)
from formfill.engine.schema import Item, Value
from formfill.schema import Adapter
from formfill.schema.controls import Inputs

__all__ = [
    "CorrectionError",
    "FieldResult",
    "FillError",
    "FillResult",
    "Offer",
    "Span",
    "Status",
    "TextTooLongError",
    "TooManyRecordsError",
]


class Offer:
    """A value for a field, how likely it is, and where the text says it."""

    def __init__(
        self, adapter: Adapter, items: Value | None, confidence: float, spans: tuple[Span, ...]
    ) -> None:
        self._adapter = adapter
        self._items = items
        self.confidence = confidence
        self.spans = spans

    def __repr__(self) -> str:
        # No value: error reports print the variables of every frame.
        return f"<{type(self).__name__} {self._adapter.name} {self.confidence:.2f}>"

    @property
    def value(self) -> Any:
        """Typed as `initial` takes it."""
        return self._adapter.value_of(self._items)

    @property
    def display(self) -> str:
        return ", ".join(map(self._adapter.display, self._each()))

    @property
    def inputs(self) -> Inputs:
        """What to put in the browser's inputs, by unprefixed name."""
        return {} if self._items is None else self._adapter.control.inputs(self.value)

    @property
    def labels(self) -> dict[str, str]:
        return self._adapter.labels(self._each())

    def _each(self) -> tuple[Item, ...]:
        if isinstance(self._items, tuple):
            return self._items
        return () if self._items is None else (self._items,)


class FieldResult(Offer):
    """One field's outcome. A `candidate` has a value too, which is offered and not filled."""

    def __init__(self, adapter: Adapter, suggestion: Suggestion) -> None:
        super().__init__(adapter, suggestion.value, suggestion.confidence, suggestion.spans)
        self._suggestion = suggestion
        self.status = suggestion.status
        self.filled = suggestion.filled

    @property
    def layout(self) -> dict[str, Any]:
        """What a browser needs to find the field on its page, and to speak of it."""
        control, many = self._adapter.control, self._adapter.many
        return {"name": control.name, "label": control.label, "many": many, "inputs": control.input_names()}

    @cached_property
    def alternatives(self) -> list[Offer]:
        """Other values, likeliest first. For a field that holds many, each has one more item to add."""
        adapter = self._adapter
        return [
            Offer(adapter, (other.value,) if adapter.many else other.value, other.confidence, other.spans)
            for other in self._suggestion.alternatives
        ]

    @property
    def note(self) -> str:
        """Why the text can be read in two ways here, if it can."""
        match self._suggestion.ambiguity:
            case "date-order":
                return _("The day and the month could be the other way round.")
            case "number-format":
                return _("The separator could mark decimals or thousands.")
        return ""


class FillResult:
    """One record."""

    def __init__(self, fields: Mapping[str, FieldResult], filled: Filled) -> None:
        self.fields = fields
        self.span = filled.span
        self.more = filled.more
        self._filled = filled

    @cached_property
    def fit(self) -> float:
        """Log-odds that the text is a record of this form, comparable between forms."""
        return self._filled.fit

    @cached_property
    def initial(self) -> dict[str, Any]:
        return {name: field.value for name, field in self.fields.items() if field.filled}

    @property
    def message(self) -> str:
        if not self.initial and all(field.value is None for field in self.fields.values()):
            return _("Nothing in this text fits the form.")
        if self.more:
            return ngettext(
                "The text holds %(count)d more record. Only the first was used.",
                "The text holds %(count)d more records. Only the first was used.",
                self.more,
            ) % {"count": self.more}
        return ""
