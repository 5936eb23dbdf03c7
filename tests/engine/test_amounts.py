from decimal import Decimal

import pytest

from formfill.engine.schema import Kind
from tests.engine.helpers import field, form, suggest, values


def amount(label, **more):
    return form("item", field("amount", Kind.DECIMAL, label=label, **more))


@pytest.mark.parametrize(
    ("label", "text"), [("Weight (kg)", "Oak shelf, 80 cm"), ("Length (cm)", "Camping stove 1800 W")]
)
def test_a_number_with_a_unit_of_another_sort_is_neither_filled_nor_offered(label, text):
    suggestion = suggest(amount(label), text)["amount"]
    assert (suggestion.value, list(suggestion.alternatives)) == (None, [])


@pytest.mark.parametrize(
    ("label", "text", "expected"),
    [
        ("Duration (minutes)", "Duration: 90m", 90),
        ("Storage (GB)", "Storage: 64G", 64),
        ("Price", "Price: 450 pounds", 450),
        ("Price", "Price: $5 kg", 5),
    ],
)
def test_a_loosely_written_unit_is_no_wrong_one(label, text, expected):
    assert values(amount(label), text)["amount"] == expected


@pytest.mark.parametrize("written", ["(1,200.50)", "($1,200.50)", "1,200.50-"])
def test_a_ledgers_negative_is_filled_and_its_other_reading_offered(written):
    suggestion = suggest(amount("Balance"), f"Item: Rent account\nBalance: {written}")["amount"]
    assert suggestion.value == Decimal("-1200.50")
    assert suggestion.alternatives[0].value == Decimal("1200.50")
    assert not suggestion.ambiguity


def test_a_field_that_cannot_be_negative_takes_the_amount_in_brackets():
    assert values(amount("Discount", minimum=Decimal(0)), "Discount: (12.50)") == {"amount": Decimal("12.50")}
