import pytest

from formfill.engine.results import Span
from formfill.engine.schema import Field, Kind, Schema
from tests.engine.records.helpers import EMAILS, PEOPLE, fill, listed

TABLE = "Name,Company,Email,Phone\n" + listed(",", "\n")


@pytest.mark.parametrize("text", [listed(", ", "\n"), listed("\n", "\n\n"), TABLE])
def test_the_first_of_several_records_is_filled_and_the_rest_counted(text):
    filled = fill(text)
    assert (filled.fields["email"].value, filled.more) == (EMAILS[0], 3)
    assert text[slice(*filled.span)].startswith("Ann Lee")
    assert text[slice(*filled.span)].endswith("0101")


def test_a_correction_keeps_to_the_first_record():
    filled = fill(listed(", ", "\n"), {"name": "A. Lee"})
    assert (filled.fields["name"].value, filled.fields["email"].value, filled.more) == (
        "A. Lee",
        EMAILS[0],
        3,
    )


def test_a_selection_further_on_is_taken():
    text = listed(", ", "\n")
    start = text.index("Acme")
    assert fill(text, {"company": Span(start, start + 4)}).fields["company"].value == "Acme"


def test_a_list_that_is_too_long_to_fill_still_gives_its_first_record():
    people = [
        ("Ann Lee", f"ann{number}@example.com", f"202-555-01{number % 100:02}") for number in range(600)
    ]
    filled = fill(listed(", ", "\n", people))
    assert (filled.fields["email"].value, filled.more) == ("ann0@example.com", 599)


@pytest.mark.parametrize(
    "text",
    [
        "Thanks, that suits.\n\n" + listed("\n", "\n\n> ", PEOPLE[:1]) + "\n\n> " + "\n> ".join(PEOPLE[1]),
        listed("\n", "\n\n", PEOPLE[:1] * 2),
        "Acme Corp\nSales: 202-555-0101\nService: 202-555-0102\nParts: 202-555-0103\nann@example.com",
    ],
    ids=["quoted reply", "repeats itself", "contact page"],
)
def test_one_record_is_not_cut_short(text):
    filled = fill(text)
    assert (filled.span, filled.more) == ((0, len(text)), 0)


def test_an_invoice_is_not_split_into_its_lines():
    invoice = Schema((Field("number", Kind.TEXT, "Invoice number"), Field("total", Kind.DECIMAL, "Total")))
    filled = fill(
        "Invoice no. A-2041\n\nItem\tQty\tTotal\nPaper\t10\t45.00\nStapler\t1\t12.00", schema=invoice
    )
    assert (filled.fields["number"].value, filled.more) == ("A-2041", 0)
