"""What the evidence says about the words of some texts."""

from collections.abc import Sequence
from weakref import WeakKeyDictionary

import numpy as np

from formfill.engine.arrays import Bools, Floats, Ints, Keys
from formfill.engine.counts import KEY_MASK, Counts, Table
from formfill.engine.evidence import FEW_ROWS, Column, Evidence, Styles, sightings
from formfill.engine.hashing import mix
from formfill.engine.items import wanted_in
from formfill.engine.profile import Profile
from formfill.engine.schema import Record
from formfill.engine.tokens import Tokens

UNCOUNTED = Column(-1)


class _Saved:
    """The evidence, arranged by the fields of one form."""

    def __init__(self, profile: Profile, evidence: Evidence) -> None:
        columns = [evidence.columns.get(name, UNCOUNTED) for name in profile.identities]
        self.columns, self.items, words, self.novelty = map(np.array, zip(*columns, strict=True))
        self.usual_length = words / np.maximum(self.items, 1)
        self.table = evidence.counts.table(self.columns)
        self.totals = _totals(self.table.counts)


def _totals(counts: Floats) -> Floats:
    """Each row's sum, for a text that is trusted and for one that is guarded."""
    return np.array([counts.sum(axis=1), counts.sum(axis=1, where=counts >= FEW_ROWS)])


# Evidence that grows gets new counts, so nothing here goes stale.
_arranged: WeakKeyDictionary[Counts, WeakKeyDictionary[Profile, _Saved]] = WeakKeyDictionary()


def _saved(profile: Profile, evidence: Evidence) -> _Saved:
    try:
        return _arranged[evidence.counts][profile]
    except KeyError:
        forms = _arranged.setdefault(evidence.counts, WeakKeyDictionary())
        return forms.setdefault(profile, _Saved(profile, evidence))


class Recall:
    """`own` holds each text's own record, which training takes out of the counts. Texts that are `guarded`
    are not told of rare words and values. The last axis of any `keys` runs along their `documents`."""

    def __init__(
        self, profile: Profile, evidence: Evidence, tokens: Tokens, guarded: Bools, own: Sequence[Record] = ()
    ) -> None:
        saved = _saved(profile, evidence)
        self.items, self.novelty, self.usual_length = saved.items, saved.novelty, saved.usual_length
        self._table, self._counts, self._totals = saved.table, saved.table.counts, saved.totals
        self._guarded = guarded.astype(np.intp) if True in guarded.tolist() else None
        self._left = _left_without(own, profile, saved) if own else None
        if self._left:
            self._counts = np.vstack([self._counts, self._left.counts])
            self._totals = np.hstack([self._totals, _totals(self._left.counts)])

        self.styles = Styles(tokens)
        rows = self._rows(self.styles.words, tokens.document)
        counts = self._told(self._counts.take(rows, axis=0), tokens.document[:, None])
        self.word_counts, self.pair_counts, self.edge_counts, self.shape_counts = counts
        self.word_totals = self._total(rows[0], tokens.document)
        self.word_shares = self.word_counts / np.maximum(self.word_totals, 1)[:, None]

    def count_for(self, keys: Keys, documents: Ints, fields: Ints) -> tuple[Floats, Floats]:
        """How often each key was saved in its own field, and in any."""
        rows = self._rows(keys, documents)
        own = self._counts.take(rows * len(self.items) + fields)
        return self._told(own, documents), self._total(rows, documents)

    def holders(self, keys: Keys, documents: Ints) -> tuple[Ints, Ints]:
        """Where a row of keys were saved: the place of the key, and the field."""
        rows = self._rows(keys, documents)
        (known,) = rows.nonzero()
        place, field = self._told(self._counts.take(rows[known], axis=0), documents[known, None]).nonzero()
        return known[place], field

    def _rows(self, keys: Keys, documents: Ints) -> Ints:
        rows = self._table.find(keys)
        if self._left is None:
            return rows
        left = self._left.find(mix(keys, documents))
        return np.where(left, left + len(self._table.counts), rows)

    def _told(self, counts: Floats, documents: Ints) -> Floats:
        if self._guarded is not None:
            counts *= counts >= FEW_ROWS * self._guarded[documents]
        return counts

    def _total(self, rows: Ints, documents: Ints) -> Floats:
        if self._guarded is None:
            return self._totals[0].take(rows)
        return self._totals[self._guarded[documents], rows]


def _left_without(records: Sequence[Record], profile: Profile, saved: _Saved) -> Table | None:
    """For the keys of each record, mixed with its number: their counts without that record."""
    found = [wanted for wanted in wanted_in(profile.fields, records) if saved.columns[wanted.field] >= 0]
    if not found:
        return None
    seen = sightings([(profile.fields[index], item) for _, index, item in found])
    documents, fields = np.array([place[:2] for place in found])[seen.item].T
    keys = mix(seen.keys, documents)
    entries = Counts.entry(keys, saved.columns[fields])
    own = Counts().plus(entries, np.ones(len(entries), np.float32)).table(saved.columns)
    saved_rows = np.zeros(len(own.rows), np.intp)
    saved_rows[own.keys.find(keys & KEY_MASK)] = saved.table.find(seen.keys)
    pairs, rows = np.unique(saved_rows * len(own.counts) + own.rows, return_inverse=True)
    whole, part = np.divmod(pairs, len(own.counts))
    return Table(own.keys, rows, np.maximum(saved.table.counts[whole] - own.counts[part], 0))
