import pytest

from tests.engine.values.helpers import found


@pytest.mark.parametrize(
    ("language", "text", "expected"),
    [
        ("en", "1h30", [("1h30", "1:30:00")]),
        ("en", "1h 30m", [("1h 30m", "1:30:00")]),
        ("en", "90 min", [("90 min", "1:30:00")]),
        ("en", "1 hour and 30 minutes", [("1 hour and 30 minutes", "1:30:00")]),
        ("en", "an hour and a half", [("an hour and a half", "1:30:00")]),
        ("en", "half an hour", [("half an hour", "0:30:00")]),
        ("en", "1:30:00", [("1:30:00", "1:30:00")]),
        ("en", "PT1H30M", [("PT1H30M", "1:30:00")]),
        ("en", "two days", [("two days", "2 days, 0:00:00")]),
        ("en", "2-3 hours", [("2", "2:00:00"), ("3 hours", "3:00:00")]),
        ("en", "2 hours 20 people", [("2 hours", "2:00:00")]),
        ("en", "the 3rd day", []),
        ("de", "1,5 Stunden", [("1,5 Stunden", "1:30:00")]),
        ("es", "una hora y media", [("una hora y media", "1:30:00")]),
    ],
)
def test_durations_are_read_as_they_are_written(language, text, expected):
    assert found("duration", text, language) == expected


@pytest.mark.parametrize(
    ("text", "length"),
    [
        ("a quarter of an hour", "0:15:00"),
        ("three quarters of an hour", "0:45:00"),
        ("2 hrs. 30 min.", "2:30:00"),
        ("1:30 h", "1:30:00"),
    ],
)
def test_a_part_of_a_duration_is_not_read_by_itself(text, length):
    assert [value for _, value in found("duration", text)] == [length]
