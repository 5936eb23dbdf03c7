"""What the evidence says about the words of some texts."""

from collections.abc import Hashable, Sequence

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
COUNT_BINS = np.array([0.5, 2.5, 10])
CLEAR_SHARE = 0.8
MOST_FORMS = 4


class _Rows:
    """Rows of counts by field; and then the same again as a guarded text is told them."""

    def __init__(self, counts: Floats, profile: Profile) -> None:
        self.size = len(counts)
        self.counts = np.vstack([counts, counts * (counts >= FEW_ROWS)])
        self.totals = self.counts.sum(axis=1)
        often = COUNT_BINS.searchsorted(self.totals)
        strength = often * 2 + (self.counts.max(axis=1) / np.maximum(self.totals, 1) > CLEAR_SHARE)
        top = profile.field_keys[self.counts.argmax(axis=1)]
        self.leanings: Keys = (top + strength.astype(np.uint64)) * (often > 0)


class _Saved:
    """The evidence, arranged by the fields of one form."""

    def __init__(self, profile: Profile, evidence: Evidence) -> None:
        columns = [evidence.columns.get(name, UNCOUNTED) for name in profile.identities]
        self.columns, self.items, words, self.novelty = map(np.array, zip(*columns, strict=True))
        self.usual_length = words / np.maximum(self.items, 1)
        table = evidence.counts.table(self.columns)
        self.rows = _Rows(table.counts, profile)
        self.table = table._replace(counts=self.rows.counts[: self.rows.size])


def _saved(profile: Profile, evidence: Evidence) -> _Saved:
    # Evidence that grows gets new counts, so nothing here goes stale.
    forms: dict[Hashable, _Saved] = evidence.counts.arranged
    if (saved := forms.get(profile.identities)) is None:
        if len(forms) >= MOST_FORMS:
            forms.clear()
        saved = forms[profile.identities] = _Saved(profile, evidence)
    return saved


class Recall:
    """`own` holds each text's own record, which training takes out of the counts. Texts that are `guarded`
    are not told of rare words and values. The last axis of any `keys` runs along their `documents`."""

    def __init__(
        self, profile: Profile, evidence: Evidence, tokens: Tokens, guarded: Bools, own: Sequence[Record] = ()
    ) -> None:
        saved = _saved(profile, evidence)
        self.items, self.novelty, self.usual_length = saved.items, saved.novelty, saved.usual_length
        self._table, self._rows = saved.table, saved.rows
        self._left = _left_without(own, profile, saved) if own else None
        if self._left:
            self._rows = _Rows(np.vstack([saved.table.counts, self._left.counts]), profile)
        self._offsets = guarded * self._rows.size if True in guarded.tolist() else None

        self.styles = Styles(tokens)
        rows = self._find(self.styles.words, tokens.document)
        counts = self._rows.counts.take(rows, axis=0)
        self.word_counts, self.pair_counts, self.edge_counts, self.shape_counts = counts
        self.word_totals = self._rows.totals[rows[0]]
        self.word_shares = self.word_counts / np.maximum(self.word_totals, 1)[:, None]
        # A key for the field that each word was most often saved in, how often, and how nearly always.
        self.word_leanings = self._rows.leanings[rows[0]]

    def count_for(self, keys: Keys, documents: Ints, fields: Ints) -> tuple[Floats, Floats]:
        """How often each key was saved in its own field, and in any."""
        rows = self._find(keys, documents)
        return self._rows.counts.take(rows * len(self.items) + fields), self._rows.totals.take(rows)

    def holders(self, keys: Keys, documents: Ints) -> tuple[Ints, Ints]:
        """Where a row of keys were saved: the place of the key, and the field."""
        rows = self._find(keys, documents)
        (known,) = self._rows.totals[rows].nonzero()
        place, field = self._rows.counts.take(rows[known], axis=0).nonzero()
        return known[place], field

    def _find(self, keys: Keys, documents: Ints) -> Ints:
        rows = self._table.find(keys)
        if self._left:
            left = self._left.find(mix(keys, documents))
            rows = np.where(left, left + len(self._table.counts), rows)
        return rows if self._offsets is None else rows + self._offsets[documents]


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
