import datetime
from decimal import Decimal

import pytest

from formfill.engine.schema import Kind
from practice.written import forms

TYPES = {
    Kind.INTEGER: Decimal,
    Kind.DECIMAL: Decimal,
    Kind.DATE: datetime.date,
    Kind.TIME: datetime.time,
    Kind.DATETIME: datetime.datetime,
    Kind.DURATION: datetime.timedelta,
    Kind.BOOLEAN: bool,
}
VERBATIM = {Kind.TEXT, Kind.LONG_TEXT, Kind.EMAIL, Kind.URL}

pytestmark = pytest.mark.parametrize(
    ("schema", "examples"),
    [pytest.param(schema, examples, id=name) for name, schema, examples in forms()],
)


def stated(schema, examples):
    for example in examples:
        for field in schema.fields:
            value = example.values[field.name]
            if value is not None:
                for item in value if field.many else (value,):
                    yield field, item, example.text


def test_an_example_holds_exactly_the_fields_of_its_form(schema, examples):
    for example in examples:
        assert set(example.values) == {field.name for field in schema.fields}


def test_every_value_has_the_type_of_its_field(schema, examples):
    for field, item, _ in stated(schema, examples):
        assert type(item) is TYPES.get(field.kind, str), field.name


def test_every_text_value_stands_in_its_text(schema, examples):
    missing = [
        item
        for field, item, text in stated(schema, examples)
        if field.kind in VERBATIM and item.lower() not in text.lower()
    ]
    assert missing == []


def test_every_chosen_option_exists(schema, examples):
    for field, item, _ in stated(schema, examples):
        if field.kind is Kind.CHOICE:
            assert item in {option.key for option in field.options}
