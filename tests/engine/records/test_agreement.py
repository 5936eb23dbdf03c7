from formfill.engine.results import Span, Status
from formfill.engine.schema import Field, Kind, Schema
from tests.engine.records.helpers import EMAILS, PEOPLE, column, fill_many, listed

STOCK = Schema((Field("bay", Kind.TEXT, "Bay"), Field("lot", Kind.TEXT, "Lot"), Field("email", Kind.EMAIL)))
ROWS = list(zip(["K7", "M2", "P9", "R4"], ["T5", "B8", "C3", "D6"], EMAILS, strict=True))


def test_a_correction_mends_the_same_column_in_the_other_records():
    for bay, lot in (0, 1), (1, 0):
        corrections = [{"bay": ROWS[0][bay], "lot": ROWS[0][lot]}]
        records = fill_many(listed("\t", "\n", ROWS), corrections, STOCK)
        assert column(records, "bay") == [row[bay] for row in ROWS]
        assert column(records, "lot") == [row[lot] for row in ROWS]


def test_a_correction_reaches_the_records_of_other_batches(monkeypatch):
    monkeypatch.setattr("formfill.engine.records.batches.BATCH", 500)
    rows = ROWS * 4
    for bay, lot in (0, 1), (1, 0):
        corrections = [*[{}] * 15, {"bay": rows[15][bay], "lot": rows[15][lot]}]
        records = fill_many(listed("\t", "\n", rows), corrections, STOCK)
        assert column(records, "bay") == [row[bay] for row in rows]
        assert [record.fields["bay"].status is Status.CORRECTED for record in records] == [False] * 15 + [
            True
        ]


def test_a_selection_is_counted_in_the_whole_text():
    text = listed(", ", "\n")
    start = text.index("Bluebird")
    name = fill_many(text, [{}, {}, {"company": Span(start, start + 8)}])[2].fields["company"]
    assert (name.value, name.status) == ("Bluebird", Status.CORRECTED)


def test_a_value_that_is_not_in_the_text_changes_no_other_record():
    records = fill_many(listed(", ", "\n"), [{"phone": "020 7946 0999"}])
    assert column(records, "phone") == ["020 7946 0999", *(person[3] for person in PEOPLE[1:])]
