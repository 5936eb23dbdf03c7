import datetime
from decimal import Decimal

import pytest
from django.contrib.auth.models import Group, User
from rest_framework import serializers as s

from formfill import filling
from formfill.rest.controls import SerializerControl
from formfill.schema import FillOptions, Source
from tests.rest.crm.models import Agent


def source_of(field):
    serializer = s.Serializer()
    serializer.fields["it"] = field
    return Source("", serializer.fields, FillOptions(), None, SerializerControl)


@pytest.mark.parametrize(
    ("field", "kind", "data", "value"),
    [
        (s.CharField(), "text", "ink", "ink"),
        (s.CharField(style={"base_template": "textarea.html"}), "long_text", "ink", "ink"),
        (s.EmailField(), "email", "ada@example.com", "ada@example.com"),
        (s.URLField(), "url", "https://example.com", "https://example.com"),
        (s.SlugField(), "slug", "blue-ink", "blue-ink"),
        (s.ListField(child=s.CharField()), "text", ["ink", "pen"], ["ink", "pen"]),
        (s.IntegerField(), "integer", "7", 7),
        (s.DecimalField(5, 2), "decimal", "7.5", Decimal("7.5")),
        (s.FloatField(), "decimal", 7.5, 7.5),
        (s.DateField(), "date", "2030-05-17", datetime.date(2030, 5, 17)),
        (s.TimeField(), "time", "09:30", datetime.time(9, 30)),
        (
            s.DateTimeField(),
            "datetime",
            "2030-05-17T09:30Z",
            datetime.datetime.fromisoformat("20300517T0930Z"),
        ),
        (s.DurationField(), "duration", "PT90M", datetime.timedelta(minutes=90)),
        (s.BooleanField(required=False), "boolean", "true", True),
        (s.ChoiceField([("Small", [(1, "One"), (2, "Two")])]), "choice", "2", 2),
        (s.MultipleChoiceField(choices=["red", "blue"]), "choice", ["blue"], ["blue"]),
    ],
)
def test_each_kind_of_field_is_described_read_and_validated(field, kind, data, value):
    adapter = source_of(field).adapters["it"]
    items = adapter.read(data)
    assert (adapter.describe().kind, adapter.value_of(items)) == (kind, value)
    assert adapter.accepts(items)


def test_related_rows_are_named_as_the_field_takes_them(north):
    field = s.SlugRelatedField(slug_field="name", queryset=Agent.objects.all(), many=True)
    assert filling.fill(source_of(field), "It: Priya Raman").fields["it"].value == ["Priya Raman"]


@pytest.mark.parametrize(
    "field",
    [
        s.CharField(read_only=True),
        s.CharField(style={"input_type": "password"}),
        s.HiddenField(default=1),
        s.BooleanField(),
        s.FileField(),
        s.JSONField(),
        s.ListField(child=s.DictField()),
        s.Serializer(),
        s.PrimaryKeyRelatedField(queryset=Group.objects.all(), many=True),
        s.HyperlinkedRelatedField("agent", queryset=Agent.objects.all(), many=True),
    ],
    ids=lambda field: type(field).__name__,
)
def test_some_fields_are_left_alone(field):
    assert not source_of(field).adapters


def test_a_value_must_pass_the_fields_validation():
    adapter = source_of(s.IntegerField(max_value=10)).adapters["it"]
    assert [adapter.accepts(Decimal(number)) for number in ("10", "11", "1.5")] == [True, False, False]


def test_a_fill_does_not_reveal_that_a_unique_value_is_taken():
    class UserSerializer(s.ModelSerializer):
        class Meta:
            model = User
            fields = ["username", "password", "is_staff", "is_active", "groups"]

    User.objects.create_user("ada")
    source = Source("", UserSerializer().fields, FillOptions(), User, SerializerControl)
    assert list(source.adapters) == ["username"]
    assert source.adapters["username"].accepts("ada")
