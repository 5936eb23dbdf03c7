"""Django's form fields and widgets, as formfill sees them."""

import datetime
from collections.abc import Hashable, Iterable, Sequence
from decimal import Decimal
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.db.models import Model, QuerySet
from django.utils.choices import BlankChoiceIterator, flatten_choices
from django.utils.formats import number_format

from formfill.schema.controls import Control, Inputs

# These inputs go blank unless given ISO, whatever the page's language.
ISO_FORMATS = {"date": "%Y-%m-%d", "time": "%H:%M:%S", "datetime-local": "%Y-%m-%dT%H:%M:%S"}
STOCK_RELATIONS = (forms.ModelChoiceField, forms.ModelMultipleChoiceField)
STOCK_CHOICES = frozenset(
    {
        forms.ChoiceField,
        forms.MultipleChoiceField,
        forms.TypedChoiceField,
        forms.TypedMultipleChoiceField,
        *STOCK_RELATIONS,
    }
)
PLAIN = (forms.DateField, forms.TimeField, forms.DecimalField, forms.FloatField)
# Values that an input may spell in several ways.
SPELLED = (datetime.date, datetime.time, Decimal, float)


class FormControl(Control):
    def __init__(self, name: str, field: forms.Field, model_field: Any = None) -> None:
        super().__init__(name, field, model_field)
        self.widget = widget = _widget_of(field)
        self.autocomplete = widget.attrs.get("autocomplete", "")
        self.multiline = isinstance(widget, forms.Textarea)
        if type(field) in STOCK_RELATIONS and "label_from_instance" not in vars(field):
            self.option_style: Hashable = ("form", self.option_field)

    @property
    def writable(self) -> bool:
        return is_writable(self.field)

    def parse(self, data: Any) -> Any:
        field = self.field
        if isinstance(field, forms.SplitDateTimeField):
            if not isinstance(data, list | tuple):
                return forms.DateTimeField().to_python(data)
            return field.clean(data) if any(data) else None
        return field.to_python(data)

    def validate(self, value: Any) -> None:
        field = self.field
        if type(field) in STOCK_CHOICES and not field.validators:
            # The option is one of the field's own, so clean() would search or query them in vain.
            if coerce := getattr(field, "coerce", None):
                for option in value if isinstance(value, list) else [value]:
                    coerce(str(option))
            return
        # As Django makes them, these read back whatever `inputs` writes. Others are asked.
        is_plain = type(field) in PLAIN and not field.localize and "input_formats" not in vars(field)
        if not is_plain and isinstance(value, SPELLED):
            value = self.data_of([str(text) for text in self.inputs(value).values()])
        field.clean(value)

    def input_names(self) -> list[str]:
        widget = self.widget
        if isinstance(widget, forms.MultiWidget):
            return [self.name + suffix for suffix in self.widget.widgets_names]
        if isinstance(widget, forms.SelectDateWidget):
            return [part % self.name for part in (widget.year_field, widget.month_field, widget.day_field)]
        return [self.name]

    def inputs(self, value: Any) -> Inputs:
        field, widget = self.field, self.widget
        value = field.prepare_value(value)
        texts: Sequence[str | list[str] | bool]
        if isinstance(widget, forms.MultiWidget):
            parts = widget.decompress(value) or []
            fields = getattr(field, "fields", [field] * len(parts))
            texts = [_text(*part) for part in zip(fields, widget.widgets, parts, strict=False)]
        elif isinstance(widget, forms.SelectDateWidget):
            texts = [str(getattr(value, part, "")) for part in ("year", "month", "day")]
        elif isinstance(widget, forms.CheckboxInput):
            texts = [bool(value)]
        elif isinstance(widget, forms.NullBooleanSelect):
            texts = [str(widget.format_value(value))]
        elif isinstance(value, list):
            keys = [str(key) for key in value]
            texts = [",".join(keys) if isinstance(widget, forms.TextInput) else keys]
        else:
            texts = [_text(field, widget, value)]
        return dict(zip(self.input_names(), texts, strict=False))

    def data_of(self, inputs: Sequence[str]) -> Any:
        if getattr(self.widget, "allow_multiple_selected", False):
            return list(inputs)
        data = dict(zip(self.input_names(), inputs, strict=False))
        return self.widget.value_from_datadict(data, {}, self.name)

    def choices(self) -> Iterable[tuple[Any, Any]]:
        choices = self.field.choices
        # It goes through a model's choices twice, to add a blank one that is of no use here.
        return flatten_choices(choices.choices if type(choices) is BlankChoiceIterator else choices)

    def queryset(self) -> "QuerySet[Any] | None":
        queryset: QuerySet[Any] | None = getattr(self.field, "queryset", None)
        if queryset is not None and isinstance(shown := getattr(self.widget, "choices", None), list):
            # The host has listed the options itself, and the queryset may be wider.
            keys = [str(key) for key, _ in flatten_choices(shown) if key not in (None, "")]
            return queryset.filter(**{f"{self.option_field}__in": keys})
        return queryset

    @property
    def option_field(self) -> str:
        return self.field.to_field_name or "pk"

    def option_label(self, row: Model) -> str:
        return str(self.field.label_from_instance(row))


def is_writable(field: forms.Field) -> bool:
    widget = _widget_of(field)
    if field.disabled or widget.is_hidden or isinstance(widget, forms.PasswordInput):
        return False
    attrs = widget.attrs
    if attrs.get("readonly", False) is not False or attrs.get("disabled", False) is not False:
        return False
    is_box_to_tick = field.required and isinstance(field, forms.BooleanField)
    return not is_box_to_tick or isinstance(field, forms.NullBooleanField)


def _widget_of(field: forms.Field) -> Any:
    # The admin wraps a relation's widget in one that adds links.
    return getattr(field.widget, "widget", field.widget)


def _text(field: Any, widget: forms.Widget, value: Any) -> str:
    if value is None:
        return ""
    input_type = getattr(widget, "input_type", "")
    if isinstance(value, datetime.date | datetime.time):
        if input_type in ISO_FORMATS:
            text = value.strftime(ISO_FORMATS[input_type])
            return text if input_type == "date" else text.removesuffix(":00")
        return _moment_text(field, widget, value)
    if isinstance(value, Decimal | float | int) and not isinstance(field, forms.ChoiceField):
        if field.localize and input_type != "number":
            return number_format(value, use_l10n=True).replace(_thousands(), "")
        return format(value, "f") if isinstance(value, Decimal) else str(value)
    # A one-line input drops line breaks, which would join words.
    return str(value) if isinstance(widget, forms.Textarea) else " ".join(str(value).splitlines())


def _thousands() -> str:
    return number_format(1000, use_l10n=True, force_grouping=True).strip("01")


def _moment_text(field: Any, widget: forms.Widget, value: datetime.date | datetime.time) -> str:
    """The widget's own spelling, unless the field would refuse or misread that."""
    own = str(value if isinstance(widget, forms.Select) else widget.format_value(value))
    for text in (own, *(value.strftime(pattern) for pattern in getattr(field, "input_formats", ()))):
        try:
            if field.prepare_value(field.to_python(text)) == value:
                return text
        except ValidationError:
            continue
    return own
