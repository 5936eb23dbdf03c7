"""The CRF's weights: sparse and in groups when stored, dense for one form when used."""

from collections.abc import Mapping, Sequence
from itertools import chain, product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from formfill.engine.arrays import Floats, Index, Ints, Keys, distinct, positions
from formfill.engine.hashing import keys
from formfill.engine.steps import GAPS, step_features
from formfill.engine.tokens import PAD
from formfill.engine.word_features import END, ROLES, START

# A weight's name is 28 bits of its feature's key, and then its role.
Names = NDArray[np.uint32]
ROLE_BITS = 4
ROLE_MASK = np.uint32(2**ROLE_BITS - 1)
SPAN_ROLE = len(ROLES)
# Few enough for their weights to stay in the processor's cache.
WORDS_AT_ONCE = 96
# Dense weights are 16-bit multiples of this: half the memory, for every tenant that a process serves.
UNIT = 1 / 512
STEPS = "steps"
EDGE = "edge"

# A role's sum over its words is a running sum at its high bound, less the same at its low bound. So from
# one word to the next, what a start or an end adds to a score changes by one word's weight for each bound.
_BOUNDS = [
    (number, *bound, sign)
    for number, role in enumerate(ROLES)
    for bound, sign in ((role.low, -UNIT), (role.high, UNIT))
]
_ROLE, _SIDE, _OFFSET, _SIGN = map(np.array, zip(*_BOUNDS, strict=True))
BOUND_SIGNS = (np.equal.outer((START, END), _SIDE) * _SIGN).astype(np.float32)
BOUND_CELLS = np.add.outer(_OFFSET + PAD, np.arange(WORDS_AT_ONCE)) * len(ROLES) + _ROLE[:, None]


class Group(NamedTuple):
    names: Names  # sorted
    values: Floats


Weights = Mapping[str, Group]


def names_of(features: Keys) -> Names:
    return (features >> np.uint64(32)).astype(np.uint32) & ~ROLE_MASK


def lineage_keys(lineages: Sequence[tuple[str, ...]]) -> Keys:
    return np.array([keys(*lineage) for lineage in [*lineages, (EDGE,) * len(lineages[0])]])


class Layer(NamedTuple):
    """A set of weights, the groups of it that each field draws on, and how far each field trusts them."""

    weights: Weights
    lineages: Sequence[tuple[str, ...]]
    scales: Sequence[float]


class Scorer:
    def __init__(self, layers: Sequence[Layer]) -> None:
        self.fields = len(layers[0].lineages)
        groups = {
            (number, name): layer.weights[name]
            for number, layer in enumerate(layers)
            for name in chain(*layer.lineages)
            if name in layer.weights
        }
        names = np.concatenate([np.zeros(0, np.uint32), *(group.names for group in groups.values())])
        known = distinct(names)
        of_span, features = known & ROLE_MASK == SPAN_ROLE, known & ~ROLE_MASK
        self._words, self._spans = Index(distinct(features[~of_span])), Index(features[of_span])
        # A field's weights stand in one column: those of words, role by role, and then those of spans.
        split = len(self._words.table) * len(ROLES)
        cells = np.where(
            of_span,
            self._spans.find(features) + split,
            self._words.find(features) * len(ROLES) + (known & ROLE_MASK),
        )
        places = {key: cells[known.searchsorted(group.names)] for key, group in groups.items()}
        columns = np.empty((self.fields, split + len(self._spans.table)), np.int16)
        for field, column in enumerate(columns):
            sums = np.zeros(len(column), np.float32)
            for number, (_, lineages, scales) in enumerate(layers):
                for key in filter(groups.__contains__, product([number], lineages[field])):
                    np.add.at(sums, places[key], groups[key].values * np.float32(scales[field] / UNIT))
            column[:] = np.rint(sums)
        table = columns.T.copy()
        self._word_weights, self._span_weights = (
            table[:split].reshape(len(self._words.table), -1),
            table[split:],
        )

        kinds = np.arange((self.fields + 1) ** 2 * GAPS)
        self.transitions = np.zeros(len(kinds))
        for layer in layers:
            if steps := layer.weights.get(STEPS):
                at, found = positions(
                    steps.names, names_of(step_features(lineage_keys(layer.lineages), kinds))
                )
                self.transitions += (steps.values[at] * found).sum(axis=1)

    def bounds(self, features: Keys) -> Floats:
        """What its words add to a candidate's score is `opening[start, field] + closing[end, field]`."""
        # The running sums begin early, among words that have no weights.
        size = PAD + features.shape[1]
        rows = np.empty((len(features), size + 2 * PAD), np.intp)
        rows.fill(len(self._word_weights) - 1)
        rows[:, 2 * PAD + 1 : 1 - PAD] = self._words.find(names_of(features))
        changes = np.empty((2, size, self.fields))
        for first in range(0, size, WORDS_AT_ONCE):
            weights = self._word_weights.take(rows[:, first : first + WORDS_AT_ONCE + 2 * PAD], axis=0)
            by_role = np.add.reduce(weights, 0, np.int16).reshape(-1, self.fields)
            terms = by_role.take(BOUND_CELLS[:, : size - first], axis=0).reshape(len(BOUND_CELLS), -1)
            changes[:, first : first + WORDS_AT_ONCE] = (BOUND_SIGNS @ terms).reshape(2, -1, self.fields)
        return np.add.accumulate(changes, 1, out=changes)[:, PAD:]

    def spans(self, features: Keys, fields: Ints) -> Floats:
        cells = self._spans.find(names_of(features))
        cells *= self.fields
        cells += fields
        scores: Floats = np.add.reduce(self._span_weights.take(cells), 0, np.int32) * UNIT
        return scores
