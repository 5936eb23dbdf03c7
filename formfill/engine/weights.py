"""The CRF's weights: sparse and in groups when stored, dense for one form when used."""

from collections.abc import Mapping, Sequence
from itertools import chain, product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from formfill.engine.arrays import Floats, Ints, Keys, distinct, positions
from formfill.engine.hashing import keys
from formfill.engine.index import Index
from formfill.engine.steps import GAPS, step_features
from formfill.engine.tokens import PAD
from formfill.engine.word_features import END, ROLES, START

# A weight's name is 28 bits of its feature's key, and then its role.
Names = NDArray[np.uint32]
ROLE_BITS = 4
ROLE_MASK = np.uint32(2**ROLE_BITS - 1)
NAME_SHIFT = np.uint64(32)
NAMED_BITS = np.array(np.uint64(~ROLE_MASK) << NAME_SHIFT)
SPAN_ROLE = len(ROLES)
# Few enough for their weights to stay in the processor's cache.
WORDS_AT_ONCE = 96
# Dense weights are small whole numbers, since a process holds them for each tenant. Those of spans have 16
# bits and this unit. Those of words are many and slight: they have 8 bits, and a unit for each field.
SPAN_UNIT = 1 / 512
STEPS = "steps"
EDGE = "edge"

# A role's sum over its words is a running sum at its high bound, less the same at its low bound. So from
# one word to the next, what a start or an end adds to a score changes by one word's weight for each bound.
_BOUNDS = [
    (number, *bound, sign)
    for number, role in enumerate(ROLES)
    for bound, sign in ((role.low, -1), (role.high, 1))
]
_ROLE, _SIDE, _OFFSET, _SIGN = map(np.array, zip(*_BOUNDS, strict=True))
BOUND_SIGNS = (np.equal.outer((START, END), _SIDE) * _SIGN).astype(np.float32)
BOUND_CELLS = np.add.outer(_OFFSET + PAD, np.arange(WORDS_AT_ONCE)) * len(ROLES) + _ROLE[:, None]


class Group(NamedTuple):
    names: Names  # sorted
    values: Floats


Weights = Mapping[str, Group]


def names_of(features: Keys) -> Names:
    return ((features & NAMED_BITS) >> NAME_SHIFT).astype(np.uint32)


def lineage_keys(lineages: Sequence[tuple[str, ...]]) -> Keys:
    return np.array([keys(*lineage) for lineage in [*lineages, (EDGE,) * len(lineages[0])]])


class Layer(NamedTuple):
    """A set of weights, the groups of it that each field draws on, and how far each field trusts them."""

    weights: Weights
    lineages: Sequence[tuple[str, ...]]
    scales: Sequence[float]


def _features(names: Names) -> Keys:
    """As much of their features' keys as the names hold."""
    return names.astype(np.uint64) << NAME_SHIFT & NAMED_BITS


def _transitions(layers: Sequence[Layer]) -> Floats:
    """The weight of each kind of step."""
    kinds = np.arange((len(layers[0].lineages) + 1) ** 2 * GAPS)
    transitions = np.zeros(len(kinds))
    for weights, lineages, _ in layers:
        if steps := weights.get(STEPS):
            at, found = positions(steps.names, names_of(step_features(lineage_keys(lineages), kinds)))
            transitions += (steps.values[at] * found).sum(axis=1)
    return transitions


class Scorer:
    def __init__(self, layers: Sequence[Layer]) -> None:
        self.fields, self.transitions = len(layers[0].lineages), _transitions(layers)
        groups = {
            (number, name): layer.weights[name]
            for number, layer in enumerate(layers)
            for name in chain(*layer.lineages)
            if name in layer.weights
        }
        known = distinct(np.concatenate([np.zeros(0, np.uint32), *(names for names, _ in groups.values())]))
        of_span = known & ROLE_MASK == SPAN_ROLE
        words, spans = distinct(_features(known[~of_span])), _features(known[of_span])
        self._words, self._spans = Index(words), Index(spans)
        # Each table has a last row of zeros, for the features that have no weights.
        word_weights = np.empty((len(words) + 1, len(ROLES), self.fields), np.int8)
        self._word_weights = word_weights.reshape(len(words) + 1, -1)
        self._word_units = np.empty(self.fields)
        self._span_weights = np.empty((len(spans) + 1, self.fields), np.int16)

        # A field's weights are summed in one row: those of words, role by role, and then those of spans.
        split = (len(words) + 1) * len(ROLES)
        cells = {key: self._cells(names, split) for key, (names, _) in groups.items()}
        values = {key: group.values.astype(np.float32) for key, group in groups.items()}
        for field in range(self.fields):
            sums = np.zeros(split + len(spans) + 1, np.float32)
            for number, (_, lineages, scales) in enumerate(layers):
                for key in filter(groups.__contains__, product([number], lineages[field])):
                    np.add.at(sums, cells[key], values[key] * np.float32(scales[field]))
            unit = self._word_units[field] = np.abs(sums[:split]).max() / np.iinfo(np.int8).max or 1
            word_weights[..., field] = np.rint(sums[:split] / unit).reshape(-1, len(ROLES))
            self._span_weights[:, field] = np.rint(sums[split:] / SPAN_UNIT)

    def _cells(self, names: Names, split: int) -> Ints:
        features, roles = _features(names), names & ROLE_MASK
        cells = self._words.find(features) * len(ROLES) + roles
        (of_span,) = (roles == SPAN_ROLE).nonzero()
        cells[of_span] = self._spans.find(features[of_span]) + split
        return cells

    def bounds(self, features: Keys) -> Floats:
        """What its words add to a candidate's score is `opening[start, field] + closing[end, field]`."""
        # The running sums begin early, among words that have no weights.
        size = PAD + features.shape[1]
        rows = np.empty((len(features), size + 2 * PAD), np.intp)
        rows.fill(len(self._word_weights) - 1)
        rows[:, 2 * PAD + 1 : 1 - PAD] = self._words.find(features & NAMED_BITS)
        changes = np.empty((2, size, self.fields), np.int64)
        for first in range(0, size, WORDS_AT_ONCE):
            weights = self._word_weights.take(rows[:, first : first + WORDS_AT_ONCE + 2 * PAD], axis=0)
            by_role = np.add.reduce(weights, 0, np.int16).reshape(-1, self.fields)
            terms = by_role.take(BOUND_CELLS[:, : size - first], axis=0).reshape(len(BOUND_CELLS), -1)
            changes[:, first : first + WORDS_AT_ONCE] = (BOUND_SIGNS @ terms).reshape(2, -1, self.fields)
        return np.add.accumulate(changes, 1, out=changes)[:, PAD:] * self._word_units

    def spans(self, features: Keys, fields: Ints) -> Floats:
        cells = self._spans.find(features & NAMED_BITS)
        cells *= self.fields
        cells += fields
        scores: Floats = np.add.reduce(self._span_weights.take(cells), 0, np.int32) * SPAN_UNIT
        return scores
