import pytest

from tests.engine.text.helpers import read, source_of

INVOICE = "INVOICE NO. DATE TERMS DUE DATE\n60271 04/06/2026 NET 30 6 May 2026"


def test_known_titles_label_the_values_below_them():
    assert read(INVOICE).text == "INVOICE NO.: 60271\nDATE: 04/06/2026\nTERMS: NET 30\nDUE DATE: 6 May 2026"
    assert source_of(INVOICE, "6 May 2026") == "6 May 2026"


def test_wide_gaps_part_the_columns_of_several_rows():
    text = "Name      Desk   Phone\nAnn Lee   A 4    555-0143\nBo Chan   B 2    555-0144"
    assert read(text).text == (
        "Name: Ann Lee\nDesk: A 4\nPhone: 555-0143\n\nName: Bo Chan\nDesk: B 2\nPhone: 555-0144"
    )


@pytest.mark.parametrize(
    "text",
    [
        "INVOICE NO. DATE TERMS DUE DATE\n60271 04/06/2026 05/06/2026",
        "INVOICE NO. DATE TOTAL\n04/06/2026 60271 12.00",
        "Invoice Date\n4 June 2026",
        "Call me\n555 0143",
        "Name    Company\nPhone   555-0143",
    ],
)
def test_columns_that_cannot_be_matched_are_left_alone(text):
    assert read(text).text == text
