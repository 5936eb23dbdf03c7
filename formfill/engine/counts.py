"""How often each key was seen in each column."""

from dataclasses import dataclass, field
from typing import Self

import numpy as np

from formfill.engine.arrays import Floats, Ints, Keys, changes, ranges

# An entry is a key with its column in the lowest bits, so that a key's entries sort side by side.
COLUMN_MASK = np.uint64(2**12 - 1)


@dataclass(frozen=True)
class Counts:
    entries: Keys = field(default_factory=lambda: np.zeros(0, np.uint64))
    counts: Floats = field(default_factory=lambda: np.zeros(0, np.float32))

    @staticmethod
    def entry(keys: Keys, columns: Ints) -> Keys:
        return keys & ~COLUMN_MASK | columns.astype(np.uint64)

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

    def table(self, keys: Keys, columns: int) -> Floats:
        """A row of counts for each key."""
        low = keys & ~COLUMN_MASK
        found, row = ranges(self.entries.searchsorted(low), self.entries.searchsorted(low | COLUMN_MASK))
        table = np.zeros((len(keys), columns), dtype=np.float32)
        table[row, self.entries[found] & COLUMN_MASK] = self.counts[found]
        return table

    def get(self, entries: Keys) -> Floats:
        if not len(self.entries):
            return np.zeros(entries.shape, dtype=np.float32)
        at = self.entries[:-1].searchsorted(entries)
        return self.counts[at] * (self.entries[at] == entries)
