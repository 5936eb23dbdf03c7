from datetime import date
from decimal import Decimal
from itertools import product

import pytest

from formfill.engine.results import CorrectionError, Span, Status
from formfill.engine.schema import Kind
from tests.engine.helpers import (
    CONTACT,
    FIRST_NAMES,
    LAST_NAMES,
    TOWNS,
    choice,
    field,
    form,
    learn,
    sources,
    suggest,
    values,
)

NAME = form("first_name", "last_name")
ORDER = form(
    field("quantity", Kind.INTEGER),
    field("due", Kind.DATE),
    choice("size", "Small", "Large"),
    choice("extras", "Lid", "Handle", many=True),
    field("urgent", Kind.BOOLEAN),
    "customer",
)
TEXT = "🙂\r\nMaybe 1,200 by 4 May 2031, larg, with handle, asap, for  Ada   Turner"


def span_of(part, text=TEXT):
    return Span(text.index(part), text.index(part) + len(part))


@pytest.mark.parametrize("correction", ["Stanley", "stanley", Span(8, 15)])
def test_correcting_the_first_name_also_fixes_the_last(correction):
    assert values(NAME, "Charles Stanley") == {"first_name": "Charles", "last_name": "Stanley"}
    found = suggest(NAME, "Charles Stanley", {"first_name": correction})
    assert (found["first_name"].status, found["first_name"].spans) == (Status.CORRECTED, (Span(8, 15),))
    assert (found["last_name"].value, found["last_name"].filled) == ("Charles", True)


def test_correcting_one_phone_gives_the_other_its_place():
    schema, text = form("name", "phone", "mobile"), "Ada Turner\n202-555-0110\n202-555-0111"
    for mine, other in ("202-555-0110", "202-555-0111"), ("202-555-0111", "202-555-0110"):
        assert values(schema, text, {"mobile": mine})["phone"] == other


def test_a_typed_number_does_not_take_another_fields_words():
    schema = form(field("bedrooms", Kind.INTEGER), field("bathrooms", Kind.INTEGER), "city")
    found = suggest(schema, "Bright flat with 2 bedrooms in Leeds", {"bathrooms": Decimal(2)})
    assert (found["bedrooms"].value, found["bedrooms"].filled, found["bathrooms"].spans) == (2, True, ())


def test_a_long_number_that_is_typed_does_take_them():
    schema = form(field("price", Kind.INTEGER), field("mileage", Kind.INTEGER))
    assert values(schema, "Mileage: 1847205", {"price": Decimal(1847205)}) == {"price": 1847205}


def test_a_correction_empties_the_fields_that_rows_never_fill_with_it():
    schema = form(field("is_firm", Kind.BOOLEAN), "company", "first_name", "last_name")
    nobody = dict.fromkeys(["company", "first_name", "last_name"])
    pairs = list(product(FIRST_NAMES, LAST_NAMES))
    people = [{**nobody, "is_firm": False, "first_name": first, "last_name": last} for first, last in pairs]
    firms = [
        {**nobody, "is_firm": True, "company": f"{town} {last}"} for town in TOWNS for last in LAST_NAMES
    ]
    model = learn(schema, people + firms)
    assert "company" not in values(schema, "Leeds Martin", {"is_firm": False}, model=model)
    found = values(schema, "Leeds Martin", {"is_firm": True}, model=model)
    assert found == {"is_firm": True, "company": "Leeds Martin"}


@pytest.mark.parametrize(
    ("name", "part", "value"),
    [
        ("quantity", "1,200", Decimal(1200)),
        ("due", "by 4 May 2031", date(2031, 5, 4)),
        ("size", "larg", "large"),
        ("extras", "handle", ("handle",)),
        ("urgent", "asap", True),
        ("customer", "  Ada   Turner", "Ada Turner"),
    ],
)
def test_a_span_is_read_as_its_fields_kind(name, part, value):
    found = suggest(ORDER, TEXT, {name: span_of(part)})[name]
    assert (found.status, found.value, found.confidence) == (Status.CORRECTED, value, 1)
    assert found.spans == (span_of(part),)


@pytest.mark.parametrize(
    ("name", "value", "parts"),
    [
        ("quantity", Decimal(1200), ["1,200"]),
        ("due", date(2031, 5, 4), ["4 May 2031"]),
        ("extras", ("lid", "handle"), ["handle"]),
        ("customer", "Ada Turner", ["Ada   Turner"]),
    ],
)
def test_a_value_is_traced_to_the_text(name, value, parts):
    found = suggest(ORDER, TEXT, {name: value})[name]
    assert (found.value, sources(TEXT, found)) == (value, parts)


def test_an_emptied_field_stays_empty_and_offers_nothing():
    found = suggest(CONTACT, "Name: Ada Turner\nCity: Denver", {"city": None})
    assert (found["city"].status, found["city"].filled, found["city"].alternatives) == (
        Status.CORRECTED,
        False,
        (),
    )
    assert found["last_name"].value == "Turner"


def test_a_value_that_is_not_in_the_text_is_kept_and_disturbs_nothing():
    found = suggest(CONTACT, "Name: Ada Turner\nCity: Denver", {"company": "Bluefield"})
    assert (found["company"].value, found["company"].spans) == ("Bluefield", ())
    assert [found[name].value for name in ("first_name", "last_name", "city")] == ["Ada", "Turner", "Denver"]


def test_no_other_field_takes_the_words_of_a_correction():
    assert values(CONTACT, "City: Denver", {"company": "Denver"}) == {"company": "Denver"}


def test_two_corrections_may_claim_the_same_words():
    corrections = {"first_name": Span(0, 7), "last_name": Span(0, 15)}
    assert values(NAME, "Charles Stanley", corrections) == {
        "first_name": "Charles",
        "last_name": "Charles Stanley",
    }


@pytest.mark.parametrize(
    ("corrections", "message"),
    [
        ({"colour": "red"}, "no field 'colour'"),
        ({"customer": Span(5, 500)}, "not within the text"),
        ({"customer": Span(-1, 4)}, "not within the text"),
        ({"customer": Span(4, 4)}, "not within the text"),
        ({"quantity": span_of("Turner")}, "not a value for 'Quantity'"),
        ({"size": span_of("Turner")}, "not a value for 'Size'"),
    ],
)
def test_a_correction_that_cannot_be_used_is_named_without_quoting_the_text(corrections, message):
    with pytest.raises(CorrectionError, match=message) as caught:
        suggest(ORDER, TEXT, corrections)
    assert "Turner" not in str(caught.value)


def test_a_description_keeps_the_words_of_a_corrected_field():
    schema = form("town", field("description", Kind.LONG_TEXT))
    story = "A dry barn on the edge of Upper Wold. It has power and a new roof."
    assert values(schema, f"Description: {story}", {"town": "Upper Wold"})["description"] == story


def test_a_short_value_that_is_usual_for_its_field_leaves_the_words_to_another():
    schema = form(field("adults", Kind.INTEGER), field("rooms", Kind.INTEGER), "town")
    rows = [
        {"adults": Decimal(1 + number % 4), "rooms": Decimal(1), "town": TOWNS[number % len(TOWNS)]}
        for number in range(60)
    ]
    found = suggest(schema, "Leeds, 1", {"rooms": Decimal(1)}, model=learn(schema, rows))
    assert (found["rooms"].spans, found["adults"].value) == ((), 1)


@pytest.mark.parametrize(
    "text", ["Ada Turner ada@example.com", "First name: Ada\nLast name: Turner\nEmail: ada@example.com"]
)
def test_an_emptied_address_is_not_handed_to_another_field(text):
    assert values(CONTACT, text, {"email": None}) == {"first_name": "Ada", "last_name": "Turner"}


def test_a_chosen_option_does_not_cut_itself_out_of_a_clear_value():
    schema = form("street", "city", choice("outside", "Garden", "Balcony"))
    found = values(schema, "Street: 12 Winter Garden Road\nCity: Leeds", {"outside": "garden"})
    assert found == {"street": "12 Winter Garden Road", "city": "Leeds", "outside": "garden"}


def test_a_chosen_option_takes_its_name_from_another_field():
    teams = "Otters", "Herons", "Badgers"
    schema, text = form(choice("home", *teams), choice("away", *teams)), "Home: Otters\nAway: Herons"
    found = suggest(schema, text, {"home": "herons"})
    assert sources(text, found["home"]) == ["Herons"]
    assert found["away"].value != "herons"


@pytest.mark.parametrize("text", ['{"quantity": 3, "urgent": "yes"}', "Quantity\tUrgent\n3\tyes"])
def test_a_corrected_tick_comes_from_the_answer_under_its_heading(text):
    assert sources(text, suggest(ORDER, text, {"urgent": True})["urgent"]) == ["yes"]
