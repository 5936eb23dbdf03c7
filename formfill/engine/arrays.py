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
    return np.arange(len(owner)) + (ends - lengths.cumsum())[owner], owner


def changes(values: NDArray[Any]) -> Bools:
    """True where a run of equal values begins."""
    first = np.ones(len(values), dtype=bool)
    first[1:] = values[1:] != values[:-1]
    return first


def rank_within(groups: Ints, scores: Floats) -> Ints:
    """Each score's place in its group; the highest has place 0."""
    order = np.lexsort((-scores, groups))
    places = np.arange(len(order))
    ranks = np.empty_like(places)
    ranks[order] = places - np.maximum.accumulate(places * changes(groups[order]))
    return ranks


def running_sum(values: NDArray[Any], dtype: type[np.generic] = np.float64) -> NDArray[Any]:
    """Sums of the first 0, 1, 2... rows, so that any stretch's sum is one subtraction."""
    sums = np.zeros((len(values) + 1, *values.shape[1:]), dtype=dtype)
    values.cumsum(axis=0, dtype=dtype, out=sums[1:])
    return sums


def positions(table: Keys, keys: Keys) -> tuple[Ints, Bools]:
    """Where each key stands in a sorted table, and whether it is there at all."""
    if not len(table):
        return np.zeros(keys.shape, dtype=np.intp), np.zeros(keys.shape, dtype=bool)
    at = table[:-1].searchsorted(keys)
    return at, table[at] == keys
