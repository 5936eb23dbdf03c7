"""The CRF's weights: sparse and in groups when stored, dense for one form when used."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from formfill.engine.arrays import Bools, Floats, Index, Ints, Keys, distinct, positions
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
        shares: dict[tuple[int, str], Floats] = {}
        for number, layer in enumerate(layers):
            for field, lineage in enumerate(layer.lineages):
                for group in filter(layer.weights.__contains__, lineage):
                    shares.setdefault((number, group), np.zeros(self.fields, np.float32))[field] = (
                        layer.scales[field]
                    )
        groups = [layers[number].weights[group] for number, group in shares]
        names = np.concatenate([np.zeros(0, np.uint32), *(group.names for group in groups)])
        values = np.concatenate([np.zeros(0, np.float32), *(group.values for group in groups)])
        source = np.arange(len(groups)).repeat([len(group.names) for group in groups])
        mixture = np.array(list(shares.values()), dtype=np.float32).reshape(-1, self.fields)
        roles, features = names & ROLE_MASK, names & ~ROLE_MASK

        def table(chosen: Bools, rows: Ints, count: int) -> Ints:
            by_group = csr_array((values[chosen], (rows, source[chosen])), shape=(count, len(groups)))
            whole: Ints = np.rint(by_group @ (mixture / UNIT)).astype(np.int16)
            return whole

        of_span = roles == SPAN_ROLE
        self._words, self._spans = Index(distinct(features[~of_span])), Index(distinct(features[of_span]))
        rows = self._words.find(features[~of_span]) * len(ROLES) + roles[~of_span]
        self._word_weights = table(~of_span, rows, len(self._words.table) * len(ROLES)).reshape(
            len(self._words.table), -1
        )
        self._span_weights = table(of_span, self._spans.find(features[of_span]), len(self._spans.table))

        kinds = np.arange((self.fields + 1) ** 2 * GAPS)
        self.transitions = np.zeros(len(kinds))
        for layer in layers:
            if steps := layer.weights.get(STEPS):
                at, known = positions(
                    steps.names, names_of(step_features(lineage_keys(layer.lineages), kinds))
                )
                self.transitions += (steps.values[at] * known).sum(axis=1)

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
