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


def test_a_number_may_be_spelled_with_letters():
    assert tagged("letters", "phone", "Call 1-800-555-FILL now") == ["1-800-555-FILL"]


def test_digits_alone_are_marked_as_bare():
    assert tagged("bare", "phone", "2025550143 or 202 555 0144") == ["2025550143"]


def test_a_date_beside_a_number_is_no_part_of_it():
    assert values("phone", "18.03.2027 202 555 0143 19.03.2027") == ["202 555 0143"]


@pytest.mark.parametrize("gap", [" ", "  ", " - ", " / "])
def test_numbers_side_by_side_are_parted(gap):
    assert values("phone", f"202-555-0143{gap}202-555-0144") == ["202-555-0143", "202-555-0144"]
