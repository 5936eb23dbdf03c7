"""A field's probabilities against the enumeration of the readings in which it has one value at most."""

from itertools import combinations, pairwise

import numpy as np
import pytest

from formfill.engine.candidates import Candidates
from formfill.engine.evidence import Evidence
from formfill.engine.inference import Beliefs
from formfill.engine.page import Page
from formfill.engine.profile import Profile
from formfill.engine.proposals import Scored
from formfill.engine.steps import GAPS, Places
from formfill.engine.text import prepare
from tests.engine.helpers import TODAY, field, form


def page_of(schema, text="ash birch cedar, elm\nfir hazel larch"):
    profile = Profile(schema)
    return Page(profile, Evidence(), [prepare(text, profile.is_label)], [TODAY], np.zeros(1, dtype=bool))


def draw(page, seed):
    chance, size = np.random.default_rng(seed), page.profile.size
    spans = [(one, start, start + length) for one in range(size) for start in range(6) for length in (1, 2)]
    fields, starts, ends = chance.permutation(spans)[:7].T
    candidates = Candidates.written(fields, starts + page.tokens.first[0], ends + page.tokens.first[0])
    return Scored(candidates, chance.normal(0, 2, 7)), chance.normal(0, 1, (size + 1) ** 2 * GAPS)


def readings(page, scored, transitions):
    """Each set of candidates that share no word, with its weight."""
    places = Places.of(page, scored.candidates)
    for length in range(8):
        for path in map(list, combinations(places.start.argsort(), length)):
            if all(places.end[a] <= places.start[b] for a, b in pairwise(path)):
                kinds = places.steps(
                    places.field, page.profile.size, np.array([-1, *path]), np.array([*path, -1])
                )
                yield path, np.exp(scored.scores[path].sum() + transitions[kinds].sum())


def probabilities(beliefs):
    return beliefs.contenders.probability[beliefs.contender]


@pytest.mark.parametrize("forcing", [False, True])
def test_a_value_has_its_share_of_the_readings_with_one_value_at_most(forcing):
    page = page_of(form("tree", field("others", many=True)))
    for seed in range(15):
        scored, transitions = draw(page, seed)
        is_tree = scored.candidates.field == 0
        forced = ~is_tree & ((~is_tree).cumsum() == 1) & forcing
        weights, total = np.zeros(7), 0
        for path, weight in readings(page, scored, transitions):
            if is_tree[path].sum() <= 1 and forced[path].sum() == forced.sum():
                weights[path] += weight
                total += weight
        found = probabilities(Beliefs(page, scored, transitions, forced))
        assert found[is_tree] == pytest.approx(weights[is_tree] / total, abs=1e-6)


def test_an_item_of_a_list_has_its_share_of_all_readings():
    page = page_of(form(field("trees", many=True), field("others", many=True)))
    for seed in range(15):
        scored, transitions = draw(page, seed)
        weights, total = np.zeros(7), 0
        for path, weight in readings(page, scored, transitions):
            weights[path] += weight
            total += weight
        assert probabilities(Beliefs(page, scored, transitions)) == pytest.approx(weights / total, abs=1e-6)


def test_the_values_of_a_field_never_add_up_to_more_than_one():
    page = page_of(form("tree", "shrub", "herb"))
    for seed in range(15):
        contenders = Beliefs(page, *draw(page, seed)).contenders
        assert np.bincount(contenders.slot, contenders.probability).max() <= 1


def test_the_odds_of_a_value_sum_over_its_mentions():
    page = page_of(form("tree"), "ash elm Ash")
    starts = np.arange(3) + page.tokens.first[0]
    scored = Scored(Candidates.written(np.zeros(3, np.intp), starts, starts + 1), np.log([2.0, 4.0, 3.0]))
    assert probabilities(Beliefs(page, scored, np.zeros(4 * GAPS))) == pytest.approx([0.5, 0.4, 0.5])
