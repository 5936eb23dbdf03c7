import pytest

from tests.engine.values.helpers import found, values


@pytest.mark.parametrize(
    ("language", "text", "expected"),
    [
        ("en", "half past three", ["15:30:00", "03:30:00"]),
        ("en", "quarter to 5 pm", ["16:45:00"]),
        ("en", "a quarter to midnight", ["23:45:00"]),
        ("en", "at seven on Friday", ["07:00:00", "19:00:00"]),
        ("en", "from two to four pm", ["14:00:00", "16:00:00"]),
        ("de", "halb acht abends", ["19:30:00"]),
        ("fr", "à midi et demi", ["12:30:00"]),
        ("es", "a las 8 y media de la tarde", ["20:30:00"]),
        ("pt", "às sete e meia da noite", ["19:30:00"]),
    ],
)
def test_a_time_may_be_in_words(language, text, expected):
    assert values("time", text, language) == expected


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("en", "for two hours"),
        ("en", "after two cold nights"),
        ("de", "um eine Antwort"),
        ("pt", "as duas casas"),
    ],
)
def test_a_count_is_no_time(language, text):
    assert found("time", text, language) == []
