"""Which adapter serves which class of field."""

from django import forms

from formfill.schema import adapters, choices, relations
from formfill.schema.adapters import Adapter

# A field gets the entry of the first of its classes that has one. None leaves it alone.
ADAPTERS: dict[type, type[Adapter] | None] = {
    forms.CharField: adapters.TextAdapter,
    forms.EmailField: adapters.EmailAdapter,
    forms.URLField: adapters.URLAdapter,
    forms.SlugField: adapters.SlugAdapter,
    forms.IntegerField: adapters.IntegerAdapter,
    forms.DecimalField: adapters.DecimalAdapter,
    forms.FloatField: adapters.FloatAdapter,
    forms.DateField: adapters.DateAdapter,
    forms.TimeField: adapters.TimeAdapter,
    forms.DateTimeField: adapters.DateTimeAdapter,
    forms.SplitDateTimeField: adapters.DateTimeAdapter,
    forms.DurationField: adapters.DurationAdapter,
    forms.BooleanField: adapters.BooleanAdapter,
    forms.ChoiceField: choices.ChoiceAdapter,
    forms.MultipleChoiceField: choices.MultipleChoiceAdapter,
    forms.ModelChoiceField: relations.RelationAdapter,
    forms.ModelMultipleChoiceField: relations.MultipleRelationAdapter,
    forms.FilePathField: None,
    forms.JSONField: None,
}


def adapter_for(field: object) -> type[Adapter] | None:
    for field_class in type(field).__mro__:
        if field_class in ADAPTERS:
            return ADAPTERS[field_class]
    return None
