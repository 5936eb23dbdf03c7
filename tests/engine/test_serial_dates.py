from datetime import date, datetime

import pytest

from formfill.engine.schema import Kind
from tests.engine.helpers import field, form, suggest, values

DELIVERY = form("customer", field("date", Kind.DATE), "postcode", field("collected", Kind.DATETIME))


@pytest.mark.parametrize(
    "text",
    [
        "Customer: Ida Brandt\nDate: 45292\nPostcode: 45301",
        "Customer\tDate\tPostcode\nIda Brandt\t45292\t45301",
        '{"customer": "Ida Brandt", "date": 45292.99999, "postcode": "45301"}',
    ],
)
def test_a_count_of_days_under_a_dates_label_is_that_date(text):
    assert values(DELIVERY, text) == {"customer": "Ida Brandt", "date": date(2024, 1, 1), "postcode": "45301"}


def test_its_fraction_is_the_time_of_day():
    assert values(DELIVERY, "Collected: 47900.604167") == {"collected": datetime(2031, 2, 21, 14, 30)}


@pytest.mark.parametrize("text", ["45292", "Postcode: 45292", "Sales to date: 45292", "Date: 45292 units"])
def test_any_other_number_is_not_even_offered_as_a_date(text):
    suggestion = suggest(DELIVERY, text)["date"]
    assert (suggestion.value, list(suggestion.alternatives)) == (None, [])
