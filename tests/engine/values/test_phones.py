import pytest

from tests.engine.values.helpers import found, tagged, values


@pytest.mark.parametrize(
    ("language", "text", "expected"),
    [
        ("en", "Call (202) 555-0143.", [("(202) 555-0143", "(202) 555-0143")]),
        ("en", "+44 (0)20 7946 0958", [("+44 (0)20 7946 0958", "+44 (0)20 7946 0958")]),
        ("en", "2027-03-18, 18/03/2027, 1999-2004, 12.50 13.75, $1234567", []),
        ("de", "030/23125000", [("030/23125000", "030/23125000")]),
        ("fr", "01.99.00.12.34", [("01.99.00.12.34", "01.99.00.12.34")]),
        ("en", "202·555·0143", [("202·555·0143", "202·555·0143")]),
    ],
)
def test_phone_numbers_are_kept_as_written(language, text, expected):
    assert found("phone", text, language) == expected


def test_an_extension_makes_a_second_reading():
    assert values("phone", "202-555-0143 ext. 12") == ["202-555-0143", "202-555-0143 ext. 12"]


@pytest.mark.parametrize(
    "text", ["DC 20001 202-555-0143", "202-555-0143/555-555-5555", "202-555-0143 7 days"]
)
def test_a_number_is_found_among_other_digits(text):
    assert tagged("valid", "phone", text) == ["202-555-0143"]


def test_a_number_may_be_spelled_with_letters():
    assert tagged("letters", "phone", "Call 1-800-555-FILL now") == ["1-800-555-FILL"]


def test_validity_depends_on_the_region():
    assert tagged("valid", "phone", "020 7946 0958", "en-gb") == ["020 7946 0958"]
    assert tagged("valid", "phone", "020 7946 0958", "en-us") == []
