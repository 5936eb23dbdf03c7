import pytest

from tests.engine.values.helpers import found


@pytest.mark.parametrize(
    ("language", "text", "span", "day"),
    [
        ("en", "the second of October, 2026", "second of October, 2026", "2026-10-02"),
        ("en", "on October twenty-first, 2026", "October twenty-first, 2026", "2026-10-21"),
        ("en", "May the fourth", "May the fourth", "2027-05-04"),
        ("en", "by the end of February 2028", "end of February 2028", "2028-02-29"),
        ("en", "by the end of the month", "end of the month", "2027-01-31"),
        ("de", "am dritten Mai", "dritten Mai", "2027-05-03"),
        ("de", "bis Mitte März", "Mitte März", "2027-03-15"),
        ("fr", "le vingt et un juin", "vingt et un juin", "2027-06-21"),
        ("es", "el veintidós de marzo", "veintidós de marzo", "2027-03-22"),
        ("pt", "vinte de julho de 2027", "vinte de julho de 2027", "2027-07-20"),
    ],
)
def test_a_day_may_be_in_words(language, text, span, day):
    assert found("date", text, language) == [(span, day)]


@pytest.mark.parametrize(
    ("language", "text"),
    [("en", "The first may be late"), ("fr", "le quarante juin"), ("pt", "Rua Sete de Setembro, 12")],
)
def test_not_every_number_beside_a_month_is_its_day(language, text):
    assert [span for span, _ in found("date", text, language) if span[-1].isalpha()] == []
