"""Array types, and the few array idioms that the engine shares."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.integer[Any]]
Floats = NDArray[np.floating[Any]]
Bools = NDArray[np.bool_]
Keys = NDArray[np.uint64]


def ranges(starts: Ints, ends: Ints) -> tuple[Ints, Ints]:
    """All of `range(start, end)` for each pair, end to end, with the pair that each came from."""
    lengths = ends - starts
    owner = np.arange(len(starts)).repeat(lengths)
    return np.arange(len(owner)) + (ends - np.add.accumulate(lengths))[owner], owner


def changes(values: NDArray[Any]) -> Bools:
    """True where a run of equal values begins."""
    first = np.empty(len(values), dtype=bool)
    first[:1] = True
    np.not_equal(values[1:], values[:-1], first[1:])
    return first


def distinct(values: NDArray[Any]) -> NDArray[Any]:
    """As `np.unique`, which takes many times as long."""
    ordered = np.sort(values)
    kept: NDArray[Any] = ordered[changes(ordered)]
    return kept


def rank_within(groups: Ints, scores: Floats) -> Ints:
    """Each score's place in its group; the highest has place 0."""
    order = np.lexsort((-scores, groups))
    ordered = groups[order]
    ranks = np.empty(len(order), np.intp)
    ranks[order] = np.arange(len(order)) - ordered.searchsorted(ordered)
    return ranks


def running_sum(values: NDArray[Any], dtype: type[np.generic] = np.float64) -> NDArray[Any]:
    """Sums of the first 0, 1, 2... rows, so that any stretch's sum is one subtraction."""
    sums = np.zeros((len(values) + 1, *values.shape[1:]), dtype=dtype)
    np.add.accumulate(values, 0, dtype, sums[1:])
    return sums


def tally(groups: Ints, values: NDArray[Any], count: int = 0) -> Floats:
    """The sum of the values in each group."""
    return np.bincount(groups, values, count).astype(float, copy=False)


def logistic(odds: Floats) -> Floats:
    """From log-odds to a probability. SciPy has it, but importing that would delay the first fill."""
    chances: Floats = np.tanh(odds / 2) / 2 + 0.5
    return chances


def positions(table: NDArray[Any], keys: NDArray[Any]) -> tuple[Ints, Bools]:
    """Where each key stands in a sorted table, and whether it is there at all."""
    if not len(table):
        return np.zeros(keys.shape, dtype=np.intp), np.zeros(keys.shape, dtype=bool)
    at = table[:-1].searchsorted(keys)
    return at, table[at] == keys
