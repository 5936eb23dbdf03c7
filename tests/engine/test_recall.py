"""iForm's equations on numbers worked out by hand."""

from math import sqrt

import numpy as np
import pytest
from rapidfuzz.distance import JaroWinkler

from formfill.engine import evidence as evidence_module
from formfill.engine.likeness import Likeness
from formfill.engine.phrases import Matcher
from formfill.engine.profile import Profile
from formfill.engine.recall import Recall
from formfill.engine.tokens import Tokens
from tests.engine.helpers import counted, form

SCHEMA = form("pub", "town")
PUB, TOWN = 0, 1
ROWS = [
    {"pub": "Red Lion", "town": "Red Hill"},
    {"pub": "Red Lion", "town": "Bath"},
    {"pub": "Old Red Barn", "town": "Bath"},
    {"pub": "Bath", "town": "York"},
]


def scores(text, field, rows=ROWS, own=(), guarded=False):
    tokens = Tokens([text])
    recall = Recall(Profile(SCHEMA), counted(SCHEMA, rows), tokens, np.array([guarded]), own)
    span = np.array([field]), tokens.first, tokens.last
    counts = recall.count_for(recall.styles.spans(*span[1:]), np.zeros(1, np.intp), span[0])
    likeness = Likeness(recall)
    cells = likeness.cells(*span)
    found = likeness.scores(cells, likeness.sums(cells), *counts)
    return type(found)(*(float(score[0]) for score in found))


def test_token_probability_is_the_mean_share_of_the_words_that_the_field_holds():
    # "red" is 3 times a pub's and once a town's. "lion" is only a pub's.
    assert scores("Red Lion", PUB).token == pytest.approx((3 / 4 + 1) / 2)
    assert scores("Red Lion", TOWN).token == pytest.approx((1 / 4 + 0) / 2)


def test_a_span_shorter_than_the_fields_usual_value_is_divided_by_the_usual_length():
    assert scores("Lion", PUB).token == pytest.approx(1 / (8 / 4))
    assert scores("York", TOWN).token == pytest.approx(1 / (5 / 4))


def test_value_probability_is_the_fields_share_of_the_whole_value():
    assert [scores("BATH", field).value for field in (PUB, TOWN)] == pytest.approx([1 / 3, 2 / 3])
    assert scores("Red Barn", PUB).value == 0


def test_style_is_the_mean_weight_along_the_path_of_masks():
    # All 4 pubs open with a capitalised word. Of 8 such words, 4 lead to another and 4 end the value.
    assert scores("Blue Boar", PUB).style == pytest.approx((4 / 4 + 4 / 8 + 4 / 8) / 3)


@pytest.mark.parametrize("text", ["blue boar", "Blue 42", "Blue-Boar"])
def test_a_style_that_was_never_saved_scores_nothing(text):
    assert scores(text, PUB).style == 0


def test_the_scores_are_joined_by_a_noisy_or():
    found = scores("Bath", TOWN)
    token, value, style = (2 / 3) / (5 / 4), 2 / 3, (4 / 4 + 4 / 5) / 2
    assert found.content == pytest.approx(1 - (1 - token) * (1 - value))
    assert found.combined == pytest.approx(1 - (1 - token) * (1 - value) * (1 - style))


@pytest.mark.parametrize("left_out", range(len(ROWS)))
def test_leaving_a_row_out_is_like_never_having_counted_it(left_out):
    row, others = ROWS[left_out], ROWS[:left_out] + ROWS[left_out + 1 :]
    for field, text in enumerate(row.values()):
        assert scores(text, field, own=[row]).value == pytest.approx(scores(text, field, others).value)
    token = scores("Old Red Barn", PUB, own=[row]).token
    assert token == pytest.approx(scores("Old Red Barn", PUB, others).token)


def test_leaving_out_a_row_that_was_never_counted_gives_no_negative_count():
    assert scores("Green Man", PUB, own=[{"pub": "Green Man"}])[:2] == (0, 0)


def test_a_guarded_text_is_told_only_of_what_three_rows_hold():
    assert scores("Red Lion", PUB, guarded=True)[:2] == pytest.approx((1 / 2, 0))


def test_rows_counted_in_parts_give_the_same_counts_and_a_copy_is_apart():
    whole, first = counted(SCHEMA, ROWS), counted(SCHEMA, ROWS[:1])
    parts = first.copy()
    parts.add(SCHEMA, iter(ROWS[1:]))
    assert (first.rows, parts.rows) == (1, 4)
    assert parts.counts.entries.tolist() == whole.counts.entries.tolist()
    assert parts.counts.counts.tolist() == whole.counts.counts.tolist()


def test_the_counts_are_bounded_and_keep_the_commonest(monkeypatch):
    monkeypatch.setattr(evidence_module, "MOST_ENTRIES", 100)
    rows = [{"pub": f"Inn {number}", "town": "Bath"} for number in range(300)]
    assert len(counted(SCHEMA, rows).counts.entries) == 100
    assert scores("Bath", TOWN, rows).value == 1


OPTIONS = [("leather", "seats"), ("heated", "seats"), ("sunroof",)]


def matches(text):
    matcher, tokens = Matcher(OPTIONS, range(len(OPTIONS)), {"of"}), Tokens([text])
    places = range(tokens.first[0], tokens.last[0])
    found = matcher.find(tokens, places, [place for place in places if matcher.is_near(tokens.words[place])])
    return {" ".join(OPTIONS[match.spelling]): match.score for match in found}


@pytest.mark.parametrize("text", ["Sunroof", "sun roof", "SUN-ROOF"])
def test_an_option_is_matched_exactly_whatever_its_spacing(text):
    assert matches(text) == {"sunroof": 1}


def test_soft_tf_idf_weighs_a_term_by_how_few_options_hold_it():
    assert matches("leather") == pytest.approx({"leather seats": 1 / sqrt(1 + 1 / 4)})
    assert matches("seats") == {}


def test_soft_tf_idf_weighs_a_misspelling_by_its_similarity():
    total = JaroWinkler.similarity("leathr", "leather") + 1 / 2
    assert matches("leathr seats") == pytest.approx({"leather seats": total / (sqrt(2) * sqrt(1 + 1 / 4))})


def test_a_word_that_only_begins_alike_is_no_match():
    assert matches("sunrise leathery") == matches("leathery")


def test_rows_that_are_added_later_are_recalled():
    evidence, tokens = counted(SCHEMA, ROWS[:1]), Tokens(["Bath"])

    def bath():
        return Recall(Profile(SCHEMA), evidence, tokens, np.array([False])).word_counts[tokens.first].tolist()

    assert bath() == [[0, 0]]
    evidence.add(SCHEMA, ROWS[1:])
    assert bath() == [[1, 2]]
