import pytest
from django.core.signing import BadSignature

from formfill.admin.review.table import Cell, Table

TEXT = "Guests\n\n1. Ann Lee\n2. Bo Chen\n"


def excerpts(table):
    return [(table.excerpt(row), row.dropped) for row in table.rows]


def test_words_between_records_become_dropped_rows_and_numbering_does_not():
    table = Table.of(TEXT, [(11, 18), (22, 29)])
    assert excerpts(table) == [("Guests\n\n1.", True), ("Ann Lee", False), ("Bo Chen", False)]


def test_a_merge_keeps_the_corrections_of_both_rows():
    table = Table.of("Ann Lee\nLeeds", [(0, 7), (8, 13)])
    table.rows[0].pin("name", ["Anne Lee"])
    table.rows[1].pin("city", ["Leeds"])
    table.merge(0)
    assert excerpts(table) == [("Ann Lee\nLeeds", False)]
    assert table.rows[0].filled == {"name": ["Anne Lee"], "city": ["Leeds"]}


def test_a_split_sends_a_correction_with_the_text_that_holds_it():
    table = Table.of("Ann Lee; Bo Chen", [(0, 16)])
    table.rows[0].cells = {
        "name": Cell("corrected", ["Bo Chen"], spans=[(9, 16)]),
        "city": Cell("corrected", ["York"]),
    }
    table.split(0, 9)
    assert excerpts(table) == [("Ann Lee;", False), ("Bo Chen", False)]
    assert [list(row.cells) for row in table.rows] == [["city"], ["name"]]


def test_a_long_record_is_cut_between_its_lines_only():
    text = "word " * 150 + "\n" + "word " * 150
    table = Table.of(text, [(0, len(text))])
    assert table.cuts(table.rows[0]) == [751]


def test_a_table_comes_back_only_with_its_own_salt():
    table = Table.of(TEXT, [(11, 18)])
    table.rows[1].pin("name", ["Ann"])
    assert Table.loads(table.dumps("mine"), "mine") == table
    with pytest.raises(BadSignature):
        Table.loads(table.dumps("mine"), "yours")
