import pytest

from tests.engine.values.helpers import found


@pytest.mark.parametrize(
    ("language", "text", "expected"),
    [
        ("en", "20270318T143000Z", [("20270318T143000Z", "2027-03-18 14:30:00+00:00")]),
        ("en", "2027-03-18T14:30+01:00", [("2027-03-18T14:30+01:00", "2027-03-18 14:30:00+01:00")]),
        ("en", "2027-03-18 14:30", [("2027-03-18 14:30", "2027-03-18 14:30:00")]),
        ("en", "5 Mar 2027 10:00:00 -0500", [("5 Mar 2027 10:00:00 -0500", "2027-03-05 10:00:00-05:00")]),
        ("en", "3pm on Friday, March 5", [("3pm on Friday, March 5", "2027-03-05 15:00:00")]),
        ("en", "tomorrow at noon", [("tomorrow at noon", "2027-01-05 12:00:00")]),
        (
            "en",
            "5 March, 7.30-9pm",
            [("5 March, 7.30", "2027-03-05 19:30:00"), ("9pm", "2027-03-05 21:00:00")],
        ),
        (
            "en",
            "5 March from 10pm to 2am",
            [("5 March from 10pm", "2027-03-05 22:00:00"), ("2am", "2027-03-06 02:00:00")],
        ),
        (
            "en",
            "5 March 10:00 - 6 March 16:00",
            [("5 March 10:00", "2027-03-05 10:00:00"), ("6 March 16:00", "2027-03-06 16:00:00")],
        ),
        ("en", "5 March suits, but not 3pm", []),
        ("de", "18.03.2027 um 14 Uhr", [("18.03.2027 um 14 Uhr", "2027-03-18 14:00:00")]),
    ],
)
def test_a_date_and_a_time_make_a_moment(language, text, expected):
    assert found("datetime", text, language) == expected


def test_a_date_takes_the_time_on_the_line_below_or_above():
    assert found("datetime", "Date: 5 March 2027\nTime: 2-4pm") == [
        ("5 March 2027", "2027-03-05 14:00:00"),
        ("4pm", "2027-03-05 16:00:00"),
    ]
    assert found("datetime", "Uhrzeit: 14:00\nDatum: 05.03.2027", "de") == [
        ("05.03.2027", "2027-03-05 14:00:00")
    ]


def test_a_date_on_the_next_line_is_no_time():
    assert found("datetime", "Datum 09.06.26\nFällig 22.07.26", "de") == []


@pytest.mark.parametrize("time", ["14:00:00-05:00", "14:00:00-05", "14:00:00.000000-0500"])
def test_an_offset_after_seconds_is_no_range(time):
    text = f"2027-03-18 {time}"
    assert found("datetime", text) == [(text, "2027-03-18 14:00:00-05:00")]
