"""Each kind of field: its values as the engine holds them (items), and as `initial` takes them."""

import datetime
from collections.abc import Sequence
from decimal import Decimal
from typing import Any

from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator, MinValueValidator
from django.utils import formats, timezone
from django.utils.duration import duration_string
from django.utils.translation import gettext as _

from formfill.engine.schema import Field, Item, Kind, Value
from formfill.schema.controls import Control
from formfill.schema.options import FillOptions

# A limit this large is the range of the database's column, and says nothing about the values.
COLUMN_LIMIT = 2**31 - 1


class Adapter:
    kind = Kind.TEXT
    many = False

    def __init__(self, control: Control, options: FillOptions) -> None:
        self.control = control
        self.options = options
        self.name = control.name
        # What the engine calls the field. Every form of a model shares it, and so what was learned.
        self.column = control.model_field.name if control.model_field else control.name

    @property
    def is_stored(self) -> bool:
        """Whether a row holds the value as the field gives it, unlike a text that is saved as a relation."""
        return self.control.model_field is not None and not self.control.model_field.is_relation

    def to_value(self, item: Any) -> Any:
        return item

    def to_item(self, value: Any) -> Item:
        """The item for a typed value, as a field cleans it or a column holds it."""
        item: Item = value
        return item

    def display(self, item: Any) -> str:
        return str(formats.localize(self.to_value(item)))

    def details(self, text: str) -> dict[str, Any]:
        """What the engine's field holds for this kind alone."""
        return {}

    def describe(self, text: str = "") -> Field:
        """The engine's field. `text` is what will be filled from, for a table too large to pass whole."""
        return self.describe_with(**self.details(text))

    def describe_with(self, **details: Any) -> Field:
        control = self.control
        return Field(
            self.column,
            self.kind,
            control.label,
            str(control.field.help_text or ""),
            control.autocomplete,
            self.options.field_synonyms(self.name),
            self.many,
            **details,
        )

    def value_of(self, items: Value | None) -> Any:
        if isinstance(items, tuple):
            return [self.to_value(item) for item in items]
        return None if items is None else self.to_value(items)

    def items_of(self, value: Any) -> Value | None:
        if value is None or value == "":
            return None
        if self.many:
            return tuple(map(self.to_item, value)) or None
        return self.to_item(value)

    def read(self, data: Any) -> Value | None:
        """A correction, typed or as submitted. Raises ValidationError if it is no value of this kind."""
        return self.items_of(self.control.parse(data))

    def accepts(self, items: Value) -> bool:
        """Whether the field's own validation passes, and that of the model's field."""
        try:
            value = self.value_of(items)
            self.control.validate(value)
            if (model_field := self.control.model_field) and not model_field.is_relation:
                model_field.run_validators(value)
        except (ValidationError, ArithmeticError, LookupError, TypeError, ValueError):
            return False
        return True

    def labels(self, items: Sequence[Item]) -> dict[str, str]:
        """The labels of these options, for a select that does not list them yet."""
        return {}

    def fingerprint(self) -> str:
        """Differs between two builds of the field that offer different options."""
        return ""


class TextAdapter(Adapter):
    def __init__(self, control: Control, options: FillOptions) -> None:
        super().__init__(control, options)
        if control.multiline and self.kind is Kind.TEXT and not self.many:
            self.kind = Kind.LONG_TEXT

    def to_item(self, value: Any) -> Item:
        return str(value)

    def details(self, text: str) -> dict[str, Any]:
        return {"max_length": getattr(self.control.field, "max_length", None)}

    def read(self, data: Any) -> Value | None:
        if isinstance(data, list | tuple | dict):
            raise TypeError
        return self.items_of(str(data).strip())


class EmailAdapter(TextAdapter):
    kind = Kind.EMAIL


class URLAdapter(TextAdapter):
    kind = Kind.URL

    def to_value(self, item: Any) -> Any:
        # With the scheme that the field assumes: a browser and a model's field both refuse "www.example.com".
        try:
            return self.control.parse(item)
        except ValidationError:
            return item


class SlugAdapter(TextAdapter):
    kind = Kind.SLUG


class ListAdapter(TextAdapter):
    """A text field that holds comma-separated items."""

    many = True

    def value_of(self, items: Value | None) -> Any:
        return ", ".join(map(str, items)) if isinstance(items, tuple) else items

    def items_of(self, value: Any) -> Value | None:
        parts = value.split(",") if isinstance(value, str) else value or ()
        return tuple(item for part in parts if (item := str(part).strip())) or None

    def read(self, data: Any) -> Value | None:
        return self.items_of(data if isinstance(data, list | tuple) else super().read(data))


class BooleanAdapter(Adapter):
    kind = Kind.BOOLEAN

    def to_item(self, value: Any) -> Item:
        return bool(value)

    def display(self, item: Any) -> str:
        return _("Yes") if item else _("No")


class OrderedAdapter(Adapter):
    """A kind whose validators can set a range."""

    def details(self, text: str) -> dict[str, Any]:
        model_field = self.control.model_field
        lows: list[Any] = []
        highs: list[Any] = []
        for validator in (*self.control.field.validators, *(model_field.validators if model_field else ())):
            if isinstance(validator, MinValueValidator | MaxValueValidator):
                limit = validator.limit_value() if callable(validator.limit_value) else validator.limit_value
                if not (isinstance(limit, int) and abs(limit) >= COLUMN_LIMIT):
                    (lows if isinstance(validator, MinValueValidator) else highs).append(self.to_item(limit))
        return {"minimum": max(lows, default=None), "maximum": min(highs, default=None)}


class DecimalAdapter(OrderedAdapter):
    kind = Kind.DECIMAL

    def to_value(self, item: Any) -> Any:
        # A field counts every written digit, so 12.50 fails one place and 4.5E+4 reads badly.
        places = getattr(self.control.field, "decimal_places", None)
        if places is not None and item.as_tuple().exponent < -places:
            item = item.normalize()
        return Decimal(format(item, "f"))

    def to_item(self, value: Any) -> Item:
        number = Decimal(str(value))
        if not number.is_finite() or abs(number.adjusted()) > 400:
            raise ValueError("The number is out of range.")
        return number

    def details(self, text: str) -> dict[str, Any]:
        places = getattr(self.control.field, "decimal_places", None)
        return {**super().details(text), "decimal_places": places}


class FloatAdapter(DecimalAdapter):
    def to_value(self, item: Any) -> Any:
        return float(item)


class IntegerAdapter(DecimalAdapter):
    kind = Kind.INTEGER

    def to_value(self, item: Any) -> Any:
        # A fraction is kept, so that the field refuses it instead of getting another number.
        return int(item) if item == int(item) else item

    def display(self, item: Any) -> str:
        return str(self.to_value(item))


class DateAdapter(OrderedAdapter):
    kind = Kind.DATE

    def to_item(self, value: Any) -> Item:
        return datetime.date(value.year, value.month, value.day)


class TimeAdapter(OrderedAdapter):
    kind = Kind.TIME


class DateTimeAdapter(OrderedAdapter):
    kind = Kind.DATETIME

    def to_value(self, item: Any) -> Any:
        if timezone.is_aware(item):
            return timezone.localtime(item) if settings.USE_TZ else timezone.make_naive(item)
        return timezone.make_aware(item) if settings.USE_TZ else item

    def to_item(self, value: Any) -> Item:
        moment: datetime.datetime = value
        return timezone.make_naive(moment) if timezone.is_aware(moment) else moment


class DurationAdapter(OrderedAdapter):
    kind = Kind.DURATION

    def display(self, item: Any) -> str:
        return duration_string(item)
