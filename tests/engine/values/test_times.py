import pytest

from tests.engine.values.helpers import found, values


@pytest.mark.parametrize(
    ("language", "text", "expected"),
    [
        ("en", "7.30-9pm", [("7.30", "19:30:00"), ("9pm", "21:00:00")]),
        ("en", "7PM TILL 8.30PM", [("7PM", "19:00:00"), ("8.30PM", "20:30:00")]),
        ("en", "11-1pm", [("11", "11:00:00"), ("1pm", "13:00:00")]),
        ("en", "9:00-22:00", [("9:00", "09:00:00"), ("22:00", "22:00:00")]),
        ("en", "9:00 - 5:00", [("9:00", "09:00:00"), ("5:00", "17:00:00")]),
        ("en", "10am-noon", [("10am", "10:00:00"), ("noon", "12:00:00")]),
        ("en", "10:15:30 p.m.", [("10:15:30 p.m.", "22:15:30")]),
        ("en", "12am", [("12am", "00:00:00")]),
        ("en", "12 noon", [("12 noon", "12:00:00")]),
        ("en", "at 5", [("5", "17:00:00")]),
        ("en", "2027-03-18T14:30:00-05:00", [("14:30:00", "14:30:00")]),
        ("en", "5 cats, $7.30, 25:61, 3-4", []),
        ("de", "14 bis 16 Uhr", [("14", "14:00:00"), ("16 Uhr", "16:00:00")]),
        ("de", "um 3 am Freitag", [("3", "15:00:00")]),
        ("fr", "14h30", [("14h30", "14:30:00")]),
        ("fr", "cet après-midi", []),
        ("es", "a las 8 de la noche", [("8 de la noche", "20:00:00")]),
    ],
)
def test_times_are_read_as_they_are_written(language, text, expected):
    assert found("time", text, language) == expected


def test_a_time_without_a_marker_prefers_business_hours():
    assert values("time", "3:30") == ["15:30:00", "03:30:00"]
    assert values("time", "9:30") == ["09:30:00", "21:30:00"]
    assert values("time", "03:30") == ["03:30:00"]


@pytest.mark.parametrize(
    ("text", "times"),
    [
        ("7,09:00,14:30,12", ["09:00:00", "14:30:00"]),
        ("13:00/14:00", ["13:00:00", "14:00:00"]),
        ("9:30  pm", ["21:30:00"]),
        ("09:00:00-11:00:00", ["09:00:00", "11:00:00"]),
        ("1,12.30", []),
    ],
)
def test_a_time_may_be_padded_or_touch_the_next_cell(text, times):
    assert values("time", text) == times


@pytest.mark.parametrize(
    ("text", "times"),
    [
        ("Mon-Fri 8-4", ["08:00:00", "16:00:00"]),
        ("tomorrow 10 to 12", ["10:00:00", "12:00:00"]),
        ("nights, 2130-0715", ["21:30:00", "07:15:00"]),
        ("Friday 16-18 April, Monday 2-3 kg, today 10-12% off", []),
        ("2000-2015, 1200-1500, 020-0800-1200", []),
    ],
)
def test_plain_numbers_are_hours_after_a_day_or_in_a_shift(text, times):
    assert [value for _, value in found("time", text)] == times


@pytest.mark.parametrize(
    ("language", "text", "expected"),
    [
        ("en", "We open at 6pm and it is all over by 9.15", ["21:15:00", "09:15:00"]),
        ("en", "Show 8pm, doors at 7:30", ["19:30:00", "07:30:00"]),
        ("en", "Rooms are ready at 3pm; please leave by 10", ["10:00:00", "22:00:00"]),
        ("es", "Abrimos a las 7 de la tarde y cerramos a las 10", ["22:00:00", "10:00:00"]),
    ],
)
def test_an_open_time_stays_near_an_afternoon_time_before_it(language, text, expected):
    assert values("time", text, language)[1:] == expected
