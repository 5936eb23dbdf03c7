"""Fields that ask for the same sort of thing, with nothing saved."""

from datetime import date

import pytest

from formfill.engine.schema import Kind
from tests.engine.helpers import field, form, values

BOOKING = form("name", field("email", Kind.EMAIL), field("invoice_email", Kind.EMAIL), "phone")
REPORT = form(
    "title",
    field("description", Kind.LONG_TEXT),
    field("staff_notes", Kind.LONG_TEXT),
    field("day", Kind.DATE),
)


@pytest.mark.parametrize(
    "text", ["Name: Ada Turner\nEmail: ada@example.com", "Best wishes,\nAda Turner\nada@example.com"]
)
def test_a_lone_value_goes_to_the_first_of_two_like_fields(text):
    assert values(BOOKING, text) == {"name": "Ada Turner", "email": "ada@example.com"}


def test_its_own_label_gives_the_second_a_value():
    found = values(BOOKING, "Name: Ada Turner\nInvoice email: bills@example.com")
    assert found == {"name": "Ada Turner", "invoice_email": "bills@example.com"}


def test_a_range_fills_two_dates_in_their_order():
    schema = form("name", field("sowing", Kind.DATE), field("thinning", Kind.DATE), language="en-gb")
    found = values(schema, "Name: Ada Turner\n14 April 2031 - 2 May 2031")
    assert (found["sowing"], found["thinning"]) == (date(2031, 4, 14), date(2031, 5, 2))


def test_a_free_paragraph_fills_the_first_box_for_prose_and_no_other():
    story = "The gate swings open in the wind. Twice this week the sheep have wandered onto the lane."
    found = values(REPORT, f"Title: Loose gate\nDay: 4 March 2031\n\n{story}")
    assert found == {"title": "Loose gate", "day": date(2031, 3, 4), "description": story}
