"""What the evidence says about the words of some texts."""

from collections.abc import Sequence

import numpy as np

from formfill.engine.arrays import Bools, Floats, Ints, Keys
from formfill.engine.counts import Counts
from formfill.engine.evidence import FEW_ROWS, Column, Evidence, Styles, sightings
from formfill.engine.hashing import mix
from formfill.engine.items import wanted_in
from formfill.engine.profile import Profile
from formfill.engine.schema import Record
from formfill.engine.tokens import Tokens

UNCOUNTED = Column(-1)


class Recall:
    """`own` holds each text's own record, which training takes out of the counts. Texts that are `guarded`
    are not told of rare words and values."""

    def __init__(
        self, profile: Profile, evidence: Evidence, tokens: Tokens, guarded: Bools, own: Sequence[Record] = ()
    ) -> None:
        self._counts, self._tokens, self._guarded = (
            evidence.counts,
            tokens,
            guarded if guarded.any() else None,
        )
        self._size = profile.size
        # The field of each column of the counts, and the column of each field; -1 where there is none.
        self._fields = np.array([profile.places.get(name, -1) for name in evidence.columns], dtype=np.intp)
        columns = [evidence.columns.get(name, UNCOUNTED) for name in profile.identities]
        self._columns, self.items, words, self.novelty = map(np.array, zip(*columns, strict=True))
        self.usual_length = words / np.maximum(self.items, 1)
        self._own = self._count_own(profile, own) if own else None
        self.styles = Styles(tokens)

        self.word_counts, self.pair_counts, self.edge_counts, self.shape_counts = self.count(
            self.styles.words, tokens.document
        )
        self.word_totals = self.word_counts @ np.ones(profile.size, np.float32)
        self.word_shares = self.word_counts / np.maximum(self.word_totals, 1)[:, None]

    def _count_own(self, profile: Profile, records: Sequence[Record]) -> Counts:
        found = [wanted for wanted in wanted_in(profile.fields, records) if self._columns[wanted.field] >= 0]
        if not found:
            return Counts()
        seen = sightings([(profile.fields[index], item) for _, index, item in found])
        documents, fields = np.array([place[:2] for place in found])[seen.item].T
        entries = Counts.entry(mix(seen.keys, documents), self._columns[fields])
        return Counts().plus(entries, np.ones(len(entries), np.float32))

    def cells(self, keys: Keys, documents: Ints) -> tuple[Ints, Ints, Floats]:
        """Where these keys were saved: the flat place of the key, the field, and how often. The last axis of
        `keys` runs along `documents`."""
        place, column, counts = self._counts.cells(keys.ravel())
        field = self._fields[column]
        if self._own:
            counts = counts - self._own.get(mix(keys, documents).ravel()[place], column)
        least = (
            1
            if self._guarded is None
            else np.where(self._guarded[documents[place % len(documents)]], FEW_ROWS, 1)
        )
        (kept,) = ((field >= 0) & (counts >= least)).nonzero()
        return place[kept], field[kept], counts[kept]

    def count(self, keys: Keys, documents: Ints) -> Floats:
        """How often each key was saved in each field."""
        place, field, counts = self.cells(keys, documents)
        table = np.zeros((keys.size, self._size), np.float32)
        table[place, field] = counts
        return table.reshape(*keys.shape, self._size)
