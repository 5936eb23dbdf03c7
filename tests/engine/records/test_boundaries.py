import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from formfill.engine.results import CorrectionError, Span, TooManyRecordsError
from tests.engine.records.helpers import EMAILS, LINE, PEOPLE, column, fill_many, listed, texts

CARD = "BEGIN:VCARD\nVERSION:3.0\nFN:{}\nORG:{}\nEMAIL:{}\nTEL:{}\nEND:VCARD\n"
LAYOUTS = {
    "lines": listed(", ", "\n"),
    "windows lines": listed(", ", "\r\n"),
    "blocks": listed("\n", "\n\n"),
    "blocks between rules": listed("\n\n", "\n-----\n"),
    "no gap between blocks": listed("\n", "\n"),
    "table": listed("\t", "\n"),
    "table with a header": "Name,Company,Email,Phone\n" + listed(",", "\n"),
    "bullets": "- " + listed(", ", "\n- "),
    "numbers": "\n".join(f"{number}. {', '.join(person)}" for number, person in enumerate(PEOPLE, 1)),
    "hanging lines": listed("\n    ", "\n"),
    "labels": "\n".join("Name: {}\nCompany: {}\nEmail: {}\nPhone: {}".format(*person) for person in PEOPLE),
    "cards": "".join(CARD.format(*person) for person in PEOPLE),
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_each_record_is_found_with_spans_in_the_whole_text(layout):
    text = LAYOUTS[layout]
    records = fill_many(text)
    assert column(records, "email") == EMAILS
    assert column(records, "phone") == [person[3] for person in PEOPLE]
    assert [text[slice(*record.fields["email"].spans[0])] for record in records] == EMAILS
    assert all(person[0] in part for person, part in zip(PEOPLE, texts(text, records), strict=True))


@pytest.mark.parametrize("layout", ["lines", "blocks", "table", "bullets"])
def test_a_title_and_a_footer_are_not_records(layout):
    text = f"People who came on the day:\n\n{LAYOUTS[layout]}\n\nLet me know if anyone is missing."
    assert column(fill_many(text), "email") == EMAILS


@pytest.mark.parametrize(
    "header", ["Name\tEmail\tPhone", "Name,Company,Badge,Email\n", "Name Company Email Phone"]
)
def test_a_header_alone_is_no_record(header):
    assert fill_many(header) == []


@pytest.mark.parametrize(
    "header", ["Name Company Email Phone", "Person\t\tContact\t\nName\tCompany\tEmail\tPhone"]
)
def test_no_line_of_a_header_is_a_record(header):
    assert column(fill_many(f"{header}\n{LAYOUTS['table']}"), "email") == EMAILS


@pytest.mark.parametrize(
    ("second", "kept"), [(",pcs,EUR", []), ("Unit,(m2),€", []), ("-,,$", []), ("Washer,n/a,tbc", ["Washer"])]
)
def test_a_row_of_units_is_no_record(second, kept):
    text = f"Description,Quantity,Unit price\n{second}\nBolt,4,1.50\nNut,8,0.20"
    assert column(fill_many(text, schema=LINE), "description") == [*kept, "Bolt", "Nut"]


def test_a_wrapped_line_joins_its_record():
    text = LAYOUTS["lines"].replace("Inc, ", "Inc,\n")
    assert texts(text, fill_many(text))[1] == "Thomas Baker, Northwind Inc,\nthomas@example.org, 202-555-0102"


def test_a_part_that_cannot_be_read_is_kept_empty():
    text = LAYOUTS["lines"].replace("\nMaria", "\n??? ...\nMaria")
    records = fill_many(text)
    assert texts(text, records)[2] == "??? ..."
    assert not any(field.filled for field in records[2].fields.values())


def test_one_record_stays_whole():
    text = "Ann Lee\nHarbour Supplies Ltd\n\nann@example.com\n202-555-0101"
    assert texts(text, fill_many(text)) == [text]


def test_a_blank_text_has_no_records():
    assert fill_many(" \n") == []


@pytest.mark.parametrize("header", ["", "Name\tCompany\tEmail\tPhone\n"])
def test_more_than_500_records_are_refused(header):
    with pytest.raises(TooManyRecordsError):
        fill_many(header + listed("\t", "\n", PEOPLE * 126))


def test_spans_fix_the_records():
    text = LAYOUTS["lines"]
    spans = [Span(text.index("David"), len(text)), Span(0, text.index("\n"))]
    records = fill_many(text, spans=spans)
    assert [record.span for record in records] == spans
    assert column(records, "email") == [EMAILS[3], EMAILS[0]]


@pytest.mark.parametrize(
    "options",
    [
        {"spans": [Span(0, 10_000)]},
        {"corrections": [{}] * 4 + [{"name": "Ann"}]},
        {"corrections": [{"age": None}]},
        {"corrections": [{}, {"name": Span(0, 3)}]},
    ],
)
def test_what_points_outside_the_records_is_refused(options):
    with pytest.raises(CorrectionError):
        fill_many(LAYOUTS["lines"], **options)


PIECES = [*PEOPLE[0], *"\n\n\t,:|\0\ud800é", "\n\n", "\n- ", "\n1. ", "---", "  ", "Name", "12.50"]


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=30).map("".join), st.booleans())
def test_records_of_any_text_are_in_order_and_within_it(text, partial):
    edges = [edge for record in fill_many(text, partial=partial) for edge in record.span]
    assert [0, *edges, len(text)] == sorted([0, *edges, len(text)])
