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
    first = np.empty(len(values), dtype=bool)
    first[:1], first[1:] = True, values[1:] != values[:-1]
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


def tally(groups: Ints, values: NDArray[Any], count: int = 0) -> Floats:
    """The sum of the values in each group."""
    return np.bincount(groups, values, count).astype(float, copy=False)


def positions(table: NDArray[Any], keys: NDArray[Any]) -> tuple[Ints, Bools]:
    """Where each key stands in a sorted table, and whether it is there at all."""
    if not len(table):
        return np.zeros(keys.shape, dtype=np.intp), np.zeros(keys.shape, dtype=bool)
    at = table[:-1].searchsorted(keys)
    return at, table[at] == keys


FEW_KEYS = 150


class Index:
    """`searchsorted` for a table of hashes, in about constant time: a hash's top bits say where to look."""

    def __init__(self, table: NDArray[Any]) -> None:
        limits = np.iinfo(table.dtype)
        bits = min(len(table).bit_length() + 2, 20)
        self.table = np.append(table, table.dtype.type(limits.max))
        self._shift = table.dtype.type(limits.bits - bits)
        sizes = np.bincount((table >> self._shift).astype(np.intp), minlength=2**bits)
        self._first = running_sum(sizes, np.int32)

    @property
    def nbytes(self) -> int:
        return self.table.nbytes + self._first.nbytes

    def search(self, keys: NDArray[Any]) -> Ints:
        """The first place that holds each key or a higher one; the table has one more place at its end."""
        if keys.size < FEW_KEYS:
            return self.table.searchsorted(keys)
        at: Ints = self._first.take((keys >> self._shift).astype(np.intp)).astype(np.intp)
        at += self.table.take(at) < keys
        behind = (self.table.take(at) < keys).nonzero()
        at[behind] = self.table.searchsorted(keys[behind])
        return at

    def find(self, keys: NDArray[Any]) -> Ints:
        """Each key's place, or the place after the last if it is not there."""
        at = self.search(keys)
        return np.where(self.table.take(at) == keys, at, len(self.table) - 1)
