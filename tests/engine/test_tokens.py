import numpy as np
import pytest

from formfill.engine.alignment import find_text
from formfill.engine.tokens import Break, Shape, Tokens, break_of, folded_words, shape_of


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Café Zoë, 12b", ("cafe", "zoe", "12", "b")),
        ("$4.50 & 10%", ("$", "4", "50", "&", "10", "%")),
        ("Mill LaneLeeds", ("mill", "lane", "leeds")),
        ("McAdam", ("mcadam",)),
        ("北京abc", ("北", "京", "abc")),
        ("שלום עולם", ("שלום", "עולם")),
        (" \0\ud800.,", ()),
    ],
)
def test_words_are_folded_and_punctuation_is_dropped(text, words):
    assert folded_words(text) == words


def test_each_word_knows_its_place_in_its_own_text():
    texts = ["🙂 Ann\0Lee\r\n", "", "...", "\ud800東京 42"]
    tokens = Tokens(texts)
    found = [
        [text[tokens.starts[word] - origin : tokens.ends[word] - origin] for word in range(first, last)]
        for text, origin, first, last in zip(texts, tokens.origins, tokens.first, tokens.last, strict=True)
    ]
    assert found == [["🙂", "Ann", "Lee"], [], [], ["東", "京", "42"]]


def test_gaps_are_graded():
    gaps = ["", "-", " ", ". ", ", ", ": ", "\t", "\n", "\n\n"]
    assert list(map(break_of, gaps)) == list(range(Break.EDGE))


def test_shapes_tell_case_and_the_number_of_digits():
    assert list(map(shape_of, ["ann", "Ann", "ANN", "McAnn", "A", "東", "$", "7", "123"])) == [
        Shape.LOWER, Shape.TITLE, Shape.UPPER, Shape.MIXED, Shape.INITIAL,
        Shape.CASELESS, Shape.SYMBOL, Shape.DIGITS, Shape.DIGITS + 2,
    ]  # fmt: skip


def test_a_spans_key_ignores_format_and_place_but_not_order():
    tokens = Tokens(["São Paulo", "x " * 5000, "SAO-PAULO", "saopaulo", "Paulo São"])
    keys = tokens.content(tokens.first, tokens.last)
    assert np.equal(keys, keys[0]).tolist() == [True, False, True, True, False]


@pytest.mark.parametrize(
    ("value", "text", "found"),
    [
        ("(202) 555-0143", "call 202.555.0143 now", ["202.555.0143"]),
        ("Bath", "bath, not Bathgate; BATH", ["bath", "BATH"]),
        ("12", "12.50 for flat 12", ["12"]),
        ("Harbour Street", "at 4 Harbor Street, Hull", ["Harbor Street"]),
        ("Leeds", "Leads", []),
        ("Harbour Street", "nothing of the kind is here", []),
        ("--", "-- a --", []),
    ],
)
def test_a_saved_text_is_found_in_its_own_paste_only(value, text, found):
    tokens = Tokens([value, text, value])
    spans = find_text(tokens, 1, value)
    assert [tokens.text[tokens.starts[start] : tokens.ends[end - 1]] for start, end in spans] == found


@pytest.mark.parametrize("text", ["Mill LaneLeeds, 12b_c ^$4 [#5%] ~a|b {x}&y+z@", "McAdam's `A`"])
def test_a_foreign_letter_does_not_change_how_the_rest_is_split(text):
    assert folded_words(f"{text} ж") == (*folded_words(text), "ж")
