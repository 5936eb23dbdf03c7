"""The shape of each request. What a correction means for its field is decided when filling."""

from typing import Any

from django.utils.translation import gettext_lazy as _
from rest_framework import serializers

from formfill.engine.results import MAX_CHARACTERS, MAX_RECORDS

MAX_BATCH = 100


class TextField(serializers.CharField):
    """Any string, untouched. DRF's own field trims, which shifts offsets, and refuses NUL."""

    default_error_messages = {
        "text_too_long": _("The text is too long. Shorten it to {limit} characters."),
    }

    def __init__(self) -> None:
        super().__init__(allow_blank=True, trim_whitespace=False, max_length=MAX_CHARACTERS)

    def to_internal_value(self, data: Any) -> str:
        if not isinstance(data, str):
            self.fail("invalid")
        return data

    def run_validators(self, value: Any) -> None:
        if len(value) > MAX_CHARACTERS:
            self.fail("text_too_long", limit=MAX_CHARACTERS)


class CorrectionField(serializers.JSONField):
    default_error_messages = {
        "bad_correction": _('A correction is a value, a list of values, {{"span": [start, end]}} or null.'),
    }

    def to_internal_value(self, data: Any) -> Any:
        match data:
            case [*items] | {"span": [*items]} | {"inputs": [*items]}:
                pass
            case _:
                items = [data]
        if not all(isinstance(item, str | int | float) for item in items):
            self.fail("bad_correction")
        return data


class CorrectionsField(serializers.DictField):
    child = CorrectionField(allow_null=True)


class SpanField(serializers.ListField):
    def __init__(self) -> None:
        super().__init__(child=serializers.IntegerField(min_value=0), min_length=2, max_length=2)


class Body(serializers.Serializer[Any]):
    @classmethod
    def read(cls, data: Any) -> dict[str, Any]:
        body = cls(data=data)
        body.is_valid(raise_exception=True)
        return dict(body.validated_data)


class FillBody(Body):
    text = TextField()
    corrections = CorrectionsField(required=False, allow_null=True)


class FillManyBody(Body):
    text = TextField()
    corrections = serializers.ListField(
        child=CorrectionsField(allow_null=True), required=False, max_length=MAX_RECORDS
    )
    spans = serializers.ListField(child=SpanField(), required=False, allow_null=True, max_length=MAX_RECORDS)
    # A declared field does not become an attribute, so this leaves the serializer's own `partial` alone.
    partial = serializers.BooleanField(required=False)  # type: ignore[assignment]


class BatchBody(Body):
    texts = serializers.ListField(child=TextField(), max_length=MAX_BATCH)


class RouteBody(Body):
    text = TextField()
