"""How often each key was seen in each column."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Self

import numpy as np

from formfill.engine.arrays import Floats, Index, Ints, Keys, changes, ranges

# An entry is a key with its column in the lowest bits, so that a key's entries sort side by side.
COLUMN_MASK = np.uint64(2**12 - 1)


@dataclass(frozen=True)
class Counts:
    entries: Keys = field(default_factory=lambda: np.zeros(0, np.uint64))
    counts: Floats = field(default_factory=lambda: np.zeros(0, np.float32))

    @staticmethod
    def entry(keys: Keys, columns: Ints) -> Keys:
        entries: Keys = keys & ~COLUMN_MASK | columns.astype(np.uint64)
        return entries

    def plus(self, entries: Keys, counts: Floats) -> Self:
        entries, counts = np.concatenate([self.entries, entries]), np.concatenate([self.counts, counts])
        if not len(entries):
            return self
        order = entries.argsort()
        entries = entries[order]
        first = np.flatnonzero(changes(entries))
        return type(self)(entries[first], np.add.reduceat(counts[order], first).astype(np.float32))

    def commonest(self, most: int) -> Self:
        if len(self.entries) <= most:
            return self
        kept = np.sort(np.argpartition(-self.counts, most)[:most])
        return type(self)(self.entries[kept], self.counts[kept])

    @cached_property
    def _index(self) -> tuple[Index, Ints]:
        """The distinct keys, and where the entries of each begin. The key that is not there has none."""
        keys = self.entries & ~COLUMN_MASK
        first = np.flatnonzero(changes(keys))
        return Index(keys[first]), np.append(first, [len(keys)] * 2).astype(np.int32)

    def cells(self, keys: Keys) -> tuple[Ints, Ints, Floats]:
        """Every count of these keys: the place of its key, its column, and the count."""
        index, first = self._index
        at = index.find(keys & ~COLUMN_MASK)
        found, place = ranges(first.take(at), first.take(at + 1))
        return place, (self.entries.take(found) & COLUMN_MASK).view(np.int64), self.counts.take(found)

    def get(self, keys: Keys, columns: Ints) -> Floats:
        return np.append(self.counts, np.float32(0))[Index(self.entries).find(self.entry(keys, columns))]
