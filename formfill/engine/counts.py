"""How often each key was seen in each column."""

from collections.abc import Hashable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple, Self

import numpy as np

from formfill.engine.arrays import Floats, Ints, Keys, changes, ranges
from formfill.engine.hashing import mix, scramble
from formfill.engine.index import Index

# An entry is a key with its column in the lowest bits, so that a key's entries sort side by side.
COLUMN_MASK = np.uint64(2**12 - 1)
KEY_MASK = np.array(~COLUMN_MASK)


@dataclass(frozen=True, eq=False)
class Counts:
    entries: Keys = field(default_factory=lambda: np.zeros(0, np.uint64))
    counts: Floats = field(default_factory=lambda: np.zeros(0, np.float32))
    # What readers have made of these counts. It lives as long as they do, and is weighed with them.
    arranged: dict[Hashable, Any] = field(default_factory=dict, init=False, repr=False)

    @staticmethod
    def entry(keys: Keys, columns: Ints) -> Keys:
        entries: Keys = keys & KEY_MASK | columns.astype(np.uint64)
        return entries

    def plus(self, entries: Keys, counts: Floats) -> Self:
        entries, counts = np.concatenate([self.entries, entries]), np.concatenate([self.counts, counts])
        if not len(entries):
            return type(self)()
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
    def _distinct(self) -> tuple[Index, Ints, Ints, Ints]:
        """The keys; the row of each; and the entries that fill the rows, with the row of each."""
        keys = self.entries & KEY_MASK
        first = np.flatnonzero(changes(keys))
        cells = scramble(mix(self.entries & COLUMN_MASK, self.counts.astype(np.float32).view(np.uint32)))
        _, sample, rows = np.unique(np.add.reduceat(cells, first), return_index=True, return_inverse=True)
        entries, owners = ranges(first[sample], np.append(first[1:], len(keys))[sample])
        return Index(keys[first]), np.append(rows + 1, 0), entries, owners + 1

    def table(self, columns: Ints) -> "Table":
        """The counts in these columns. One that was never counted is all zeros."""
        index, rows, entries, owners = self._distinct
        places = np.full(int(COLUMN_MASK) + 1, -1)
        places[columns] = np.arange(len(columns))
        places = places[self.entries[entries] & COLUMN_MASK]
        counts = np.zeros((rows.max() + 1, len(columns)), np.float32)
        counts[owners[places >= 0], places[places >= 0]] = self.counts[entries[places >= 0]]
        return Table(index, rows, counts)


class Table(NamedTuple):
    """Counts in dense rows. Keys with the same counts share a row, as most rare ones do."""

    keys: Index
    # Of each key, and then row 0, which is all zeros, for a key that is not there.
    rows: Ints
    counts: Floats

    def find(self, keys: Keys) -> Ints:
        return self.rows.take(self.keys.find(keys & KEY_MASK))
