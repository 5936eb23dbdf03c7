"""Other rows' values in the place of a paste's own."""

from decimal import Decimal

from formfill.engine.lessons import Lesson
from formfill.engine.profile import Profile
from formfill.engine.schema import Example, Kind
from formfill.engine.swapping import Swapper
from tests.engine.helpers import counted, field, form

SCHEMA = form("cook", field("dishes", many=True), field("guests", Kind.INTEGER), "town")
SAVED = {"cook": "Ines Moura", "dishes": ("soup", "pie"), "guests": Decimal(12), "town": "Hull"}
DONOR = {"cook": "Tom Vey", "dishes": ("stew", "tart", "flan"), "guests": Decimal(30), "town": "York"}


def swapped(text, donor=DONOR, saved=SAVED):
    lesson = Lesson(Profile(SCHEMA), counted(SCHEMA, [saved]), [Example(text, saved)])
    example = Swapper(lesson).swap(0, donor)
    return example.text, example.values


def test_every_mention_of_a_text_is_swapped_and_the_rest_stays():
    assert swapped("Ines Moura makes soup and a pie for 12. Thanks, Ines Moura") == (
        "Tom Vey makes stew and a tart for 12. Thanks, Tom Vey",
        {**SAVED, "cook": "Tom Vey", "dishes": ("stew", "tart")},
    )


def test_a_value_stays_if_the_donor_has_too_few():
    text = "Ines Moura makes soup and a pie"
    assert swapped(text, {"cook": None, "dishes": ("stew",)}) == (text, SAVED)


def test_a_text_in_one_case_stays_so():
    assert swapped("INES MOURA, HULL")[0] == "TOM VEY, YORK"


def test_items_that_share_words_stay():
    text, saved = "A pork pie and a pie", {"dishes": ("pork pie", "pie")}
    assert swapped(text, saved=saved) == (text, saved)


def test_a_very_long_value_is_not_swapped_in():
    assert swapped("Ines Moura, Hull", {**DONOR, "cook": "Tom " * 1000})[0] == "Ines Moura, York"
