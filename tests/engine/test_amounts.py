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


@pytest.mark.parametrize(
    ("label", "text", "language", "expected"),
    [
        ("Discount (% or amount)", "Discount: $15", "en-us", 15),
        ("VAT (%)", "Net 2,000.00\nVAT 20% 400.00", "en-gb", 20),
        ("TVA en %", "Le devis compte 20 % de TVA, soit 64 €.", "fr", 20),
        ("Discount percentage", "Discount: $30 (15%)", "en-us", 15),
        ("Rabatt in Prozent", "Rabatt: 5", "de", 5),
        ("VAT 20%", "Net: £200.00\nVAT 20%: £40.00", "en-gb", 40),
    ],
)
def test_a_label_that_asks_for_a_percentage_gets_one(label, text, language, expected):
    schema = form(field("share", Kind.INTEGER, label=label), language=language)
    assert values(schema, text) == {"share": expected}


@pytest.mark.parametrize(("written", "expected"), [("4 months", None), ("18 months", None), ("36 months", 3)])
def test_a_conversion_rounds_nothing_away(written, expected):
    schema = form(field("term", Kind.INTEGER, label="Term (years)"))
    assert suggest(schema, f"Term: {written}")["term"].value == expected


@pytest.mark.parametrize(
    ("labels", "text", "language"),
    [
        (("Adults", "Children"), "We are 4 adults, no kids.", "en-gb"),
        (("Erwachsene", "Kinder"), "Wir sind 4 Erwachsene, keine Kinder.", "de"),
        (("Adultes", "Enfants"), "Nous serons 4 adultes, pas d'enfants.", "fr"),
        (("Adultos", "Niños"), "Somos 4 adultos sin niños.", "es"),
        (("Adultos", "Crianças"), "Somos 4 adultos, sem crianças.", "pt"),
    ],
)
def test_no_children_is_a_count_of_zero(labels, text, language):
    schema = form(*(field(label, Kind.INTEGER) for label in labels), language=language)
    assert values(schema, text) == dict(zip(labels, (4, 0), strict=True))


def test_a_large_amount_is_no_percentage():
    schema = form(field("share", Kind.INTEGER, label="VAT (%)"))
    assert suggest(schema, "VAT: 1,240")["share"].value is None
