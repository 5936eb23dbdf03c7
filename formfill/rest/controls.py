"""DRF's serializer fields, as more entries in the one schema table."""

from collections.abc import Callable, Hashable, Iterable
from copy import copy
from functools import cached_property
from typing import Any

from django.core.exceptions import ValidationError
from django.db.models import Model, QuerySet
from rest_framework import serializers
from rest_framework.validators import UniqueValidator

from formfill import schema
from formfill.engine.schema import Value

RELATIONS = (serializers.PrimaryKeyRelatedField, serializers.SlugRelatedField)


class TextArrayAdapter(schema.ListAdapter):
    """A list of texts, which JSON need not join with commas."""

    def value_of(self, items: Value | None) -> Any:
        return list(items) if isinstance(items, tuple) else items


schema.ADAPTERS.update(
    {
        serializers.CharField: schema.TextAdapter,
        serializers.EmailField: schema.EmailAdapter,
        serializers.URLField: schema.URLAdapter,
        serializers.SlugField: schema.SlugAdapter,
        serializers.ListField: TextArrayAdapter,
        serializers.IntegerField: schema.IntegerAdapter,
        serializers.DecimalField: schema.DecimalAdapter,
        serializers.FloatField: schema.FloatAdapter,
        serializers.DateField: schema.DateAdapter,
        serializers.TimeField: schema.TimeAdapter,
        serializers.DateTimeField: schema.DateTimeAdapter,
        serializers.DurationField: schema.DurationAdapter,
        serializers.BooleanField: schema.BooleanAdapter,
        serializers.ChoiceField: schema.ChoiceAdapter,
        serializers.MultipleChoiceField: schema.MultipleChoiceAdapter,
        serializers.PrimaryKeyRelatedField: schema.RelationAdapter,
        serializers.SlugRelatedField: schema.RelationAdapter,
        serializers.ManyRelatedField: schema.MultipleRelationAdapter,
        serializers.FilePathField: None,
    }
    | schema.ADAPTERS
)


class SerializerControl(schema.Control):
    def __init__(self, name: str, field: Any, model_field: Any = None) -> None:
        super().__init__(name, field, model_field)
        self.relation = getattr(field, "child_relation", field)
        self.multiline = field.style.get("base_template") == "textarea.html"
        if type(self.relation) in RELATIONS:
            self.option_style: Hashable = ("serializer", self.option_field)

    @staticmethod
    def column_of(name: str, field: Any) -> str:
        return str(field.source)

    @property
    def writable(self) -> bool:
        field = self.field
        if field.read_only or field.style.get("input_type") in ("password", "hidden"):
            return False
        if isinstance(field, serializers.ListField):
            return isinstance(field.child, serializers.CharField)
        if isinstance(self.relation, serializers.RelatedField):
            return isinstance(self.relation, RELATIONS) and "__" not in self.option_field
        return not self._asks_consent

    @property
    def _asks_consent(self) -> bool:
        """DRF's `required` only means "present", so a plain column of yes and no is not consent."""
        field = self.field
        if not isinstance(field, serializers.BooleanField) or not field.required or field.allow_null:
            return False
        return bool(
            not self.model_field or field.validators or hasattr(field.parent, f"validate_{self.name}")
        )

    def parse(self, data: Any) -> Any:
        return None if data == "" else _in_django_terms(self.field.to_internal_value, data)

    def validate(self, value: Any) -> None:
        if type(self.relation) in RELATIONS and not self._checker.validators:
            return  # The option came from the field's own queryset, which is all that it would ask.
        _in_django_terms(self._checker.run_validation, value)

    @cached_property
    def _checker(self) -> Any:
        # Leaving a value out because it is taken would tell the caller what other rows hold.
        checker = copy(self.field)
        checker.validators = [each for each in checker.validators if not isinstance(each, UniqueValidator)]
        return checker

    def choices(self) -> Iterable[tuple[Any, Any]]:
        return list(self.field.choices.items())

    def queryset(self) -> "QuerySet[Any] | None":
        if not isinstance(self.relation, serializers.RelatedField):
            return None
        # Learning has no request, and a host's `get_queryset` usually wants one.
        rows = self.relation.get_queryset() if self.field.context.get("request") else self.relation.queryset
        return None if rows is None else rows.all()

    @property
    def option_field(self) -> str:
        return getattr(self.relation, "slug_field", "pk")

    def option_label(self, row: Model) -> str:
        return str(self.relation.display_value(row))


def _in_django_terms(check: Callable[[Any], Any], data: Any) -> Any:
    try:
        return check(data)
    except serializers.ValidationError:
        raise ValidationError("The field refuses this value.") from None
