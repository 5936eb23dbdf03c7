import pytest

from tests.engine.values.helpers import found, tagged


@pytest.mark.parametrize(
    ("language", "text", "date", "times"),
    [
        ("en-us", "Wed, 4-12", ("4-12", "2028-04-12"), []),
        ("en-us", "Sat 3-27", ("3-27", "2027-03-27"), []),
        ("en-us", "Friday 9-10 at 3pm", ("9-10", "2027-09-10"), ["15:00:00"]),
        ("en-gb", "Thu 25-3, 14:30", ("25-3", "2027-03-25"), ["14:30:00"]),
    ],
)
def test_a_pair_that_makes_no_likely_hours_is_a_date(language, text, date, times):
    assert found("date", text, language) == [date]
    assert [time for _, time in found("time", text, language)] == times


@pytest.mark.parametrize(
    ("text", "hours"),
    [
        ("Sat, 9-5", [9, 17]),
        ("Sun, 2-4", [14, 16]),
        ("Wed 4-12", [4, 12]),
        ("Wed, 4 to 12", [4, 12]),
        ("Wed, 4-12pm", [4, 12]),
        ("Mon-Fri, 6-12", [6, 12]),
    ],
)
def test_any_other_pair_after_a_day_is_its_hours(text, hours):
    assert [int(time[:2]) for _, time in found("time", text)] == hours
    assert tagged("numeric", "date", text) == []


def test_a_pair_after_no_day_is_neither():
    assert found("date", "ages 4-12") == found("time", "ages 4-12") == []
