"""A value's format may change, never its content."""

import pytest

from formfill.engine.model import Model
from formfill.engine.writing import learn_habits
from tests.engine.helpers import form, values

PHONES = [f"(202) 555-01{number}" for number in range(10, 20)]


def written(name, saved, pasted):
    schema = form(name, "email")
    model = Model(habits=learn_habits(schema, [{name: value} for value in saved]))
    return values(schema, f"{name}: {pasted}\nEmail: ada@example.com", model=model).get(name)


@pytest.mark.parametrize(
    ("name", "saved", "pasted", "expected"),
    [
        ("city", ["BATH", "YORK", "HULL", "ELY", "RYE"], "New Haven", "NEW HAVEN"),
        ("city", ["bath", "york", "hull", "ely", "rye"], "New Haven", "new haven"),
        ("city", ["DeKalb"] * 3, "de kalb", "DeKalb"),
        ("phone", PHONES, "303.555.0199", "(303) 555-0199"),
        ("name", [], "ADA  TURNER", "Ada Turner"),
        ("name", [], "sean o'brien", "Sean O'Brien"),
    ],
)
def test_a_value_is_written_as_the_site_writes_it(name, saved, pasted, expected):
    assert written(name, saved, pasted) == expected


@pytest.mark.parametrize(
    ("name", "saved", "pasted"),
    [
        ("city", ["BATH", "YORK"], "New Haven"),
        ("city", ["BATH", "YORK", "HULL", "Ely", "Rye", "Wells"], "New Haven"),
        ("phone", PHONES, "+44 20 7946 0123"),
        ("phone", PHONES, "020 7946 0123"),
        ("version", ["15"] * 5, "1.5"),
        ("language", ["C++"] * 5, "C"),
        ("balance", ["-5"] * 5, "5"),
        ("name", [], "Ada McAdam"),
        ("company", [], "Bluefield (Europe) Ltd."),
    ],
)
def test_a_value_stays_as_pasted_where_no_habit_fits(name, saved, pasted):
    assert written(name, saved, pasted) == pasted


def test_a_letter_with_no_capital_of_its_own_is_left():
    assert values(form("title", "city"), "title: 5 µm filter\ncity: leeds")["title"] == "5 µm Filter"
