import pytest

from formfill.engine.text.records import candidate_splits
from tests.engine.text.helpers import read


def splits(raw):
    document = read(raw)
    return [
        (split.kind, [document.text[start:end] for start, end in split.parts], split.certain)
        for split in candidate_splits(document)
    ]


def test_splits_are_distinct_and_begin_with_the_whole():
    assert splits(" Ann ") == [("whole", ["Ann"], False)]
    assert splits("Ann\n\nBo") == [("whole", ["Ann\n\nBo"], False), ("blocks", ["Ann", "Bo"], False)]


@pytest.mark.parametrize(
    ("raw", "kind", "parts"),
    [
        ("Ann\nBo\n", "lines", ["Ann", "Bo"]),
        ("Ann\nLeeds\n---\nBo\n\nYork", "blocks", ["Ann\nLeeds", "Bo\n\nYork"]),
        ("Books\n1. Nails,\n1999. Leeds\n2. Glue\n\nEnd", "items", ["Nails,\n1999. Leeds", "Glue"]),
        ("- Ann\n   - Leeds\n- Bo", "items", ["Ann\n   - Leeds", "Bo"]),
        ("Guests\nName: Ann\nAge: 4\nName: Bo\n\nEnd", "repeats", ["Name: Ann\nAge: 4", "Name: Bo"]),
        ("Guests\nAnn\t4\nBo\t7", "rows", ["Ann\t4", "Bo\t7"]),
    ],
)
def test_a_layout_is_offered(raw, kind, parts):
    assert (kind, parts, False) in splits(raw)


@pytest.mark.parametrize(
    "raw",
    [
        "Guests\nname,city\nAnn,\nBo,\n\n2 rows",
        '[{"name": "Ann"}, {"name": "Bo"}]',
        '{"name": "Ann"}\n{"name": "Bo"}\n',
    ],
)
def test_rows_that_are_all_the_text_are_certain(raw):
    assert ("rows", ["name: Ann", "name: Bo"], True) in splits(raw)


def test_line_items_are_not_certain():
    assert ("rows", ["name: Ann", "name: Bo"], False) in splits("Order: 7\nname,city\nAnn,\nBo,")
