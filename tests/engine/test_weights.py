"""A scorer's dense tables against sums over the stored weights."""

import numpy as np
import pytest

from formfill.engine.arrays import distinct
from formfill.engine.tokens import PAD
from formfill.engine.weights import SPAN_ROLE, WORDS_AT_ONCE, Group, Layer, Scorer, names_of
from formfill.engine.word_features import END, ROLES, START

LINEAGES = [("any", "name"), ("any", "town"), ("untaught", "town")]


def draw_keys(chance, count):
    return chance.integers(2**64, size=count, dtype=np.uint64)


def draw_layer(chance, features, scales):
    names = (names_of(features)[:, None] | np.arange(SPAN_ROLE + 1, dtype=np.uint32)).ravel()
    weights = {}
    for group in "any", "name", "town":
        own = distinct(chance.choice(names, len(names) // 2))
        weights[group] = Group(own, chance.integers(-8, 8, len(own)).astype(np.float32) / 16)
    return Layer(weights, LINEAGES, scales)


@pytest.fixture
def weighed():
    """Some features, a scorer that knows most of them, and what it should give for some in one role."""
    chance = np.random.default_rng(0)
    features = draw_keys(chance, 40)
    layers = [draw_layer(chance, features[:30], [1, 0.5, 2]), draw_layer(chance, features[5:35], [1, 1, 1])]
    # The greatest weight sets the unit. This one, which no text has, makes the others whole numbers of units.
    greatest = Group(names_of(draw_keys(chance, 1)), np.array([127 / 32]))
    layers.append(Layer({"name": greatest, "town": greatest}, LINEAGES, [1, 1, 1]))

    def expected(present, role, field):
        names = names_of(present).reshape(-1, 1) | np.uint32(role)
        return sum(
            layer.scales[field] * ((names == group.names) @ group.values).sum()
            for layer in layers
            for group in filter(None, map(layer.weights.get, LINEAGES[field]))
        )

    return features, Scorer(layers), expected


@pytest.mark.parametrize("words", [1, 9, WORDS_AT_ONCE - 3 * PAD, 2 * WORDS_AT_ONCE + 1])
def test_a_spans_bounds_add_up_to_the_weights_of_its_words_in_each_role(weighed, words):
    features, scorer, expected = weighed
    chance = np.random.default_rng(words)
    text = chance.choice(features, (3, words + 2 * PAD))
    opening, closing = scorer.bounds(text)
    drawn = [sorted(chance.choice(words + 1, 2, replace=False)) for _ in range(10)]
    for span in np.array([(0, 1), (0, words), (words - 1, words), *drawn]) + PAD:
        for field in range(len(LINEAGES)):
            assert opening[span[0], field] + closing[span[1], field] == sum(
                expected(text[:, span[low[0]] + low[1] : span[high[0]] + high[1]], role, field)
                for role, (low, high, _) in enumerate(ROLES)
            )


def test_a_candidates_own_features_weigh_as_its_field_has_them(weighed):
    features, scorer, expected = weighed
    table, fields = features.reshape(5, 8), np.arange(8) % len(LINEAGES)
    assert scorer.spans(table, fields).tolist() == [
        expected(column, SPAN_ROLE, field) for column, field in zip(table.T, fields, strict=True)
    ]


def test_word_weights_are_rounded_but_neither_clipped_nor_overflowed():
    features = draw_keys(np.random.default_rng(1), 40)
    inside = next(n for n, role in enumerate(ROLES) if (role.low, role.high) == ((START, 0), (END, 0)))
    order = names_of(features).argsort()
    weights = np.linspace(-3, 90, len(features))
    group = Group(names_of(features)[order] | np.uint32(inside), weights[order])
    words = np.zeros((len(features), 1 + 2 * PAD), np.uint64)
    words[:, PAD] = features
    opening, closing = Scorer([Layer({"any": group}, [("any",)], [1])]).bounds(words)
    assert opening[PAD, 0] + closing[PAD + 1, 0] == pytest.approx(weights.sum(), abs=90 / 127 * 3)
