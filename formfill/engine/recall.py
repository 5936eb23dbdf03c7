"""What the evidence says about the words and the spans of some texts: iForm's equations 2 to 8."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from formfill.engine.arrays import Bools, Floats, Ints, Keys, running_sum
from formfill.engine.counts import Counts
from formfill.engine.evidence import FEW_ROWS, ITEMS, WORDS, Evidence, Styles, sightings
from formfill.engine.hashing import mix
from formfill.engine.items import items_of
from formfill.engine.profile import Profile
from formfill.engine.schema import Record
from formfill.engine.tokens import Tokens


class Scores(NamedTuple):
    """For each span, and the field that it is a candidate for."""

    token: Floats  # equation 2
    value: Floats  # equation 4
    style: Floats  # equation 6
    content: Floats  # equation 7
    combined: Floats  # equation 8


class Sums(NamedTuple):
    """Over the words of each span, and over the joints between them."""

    shares: Floats
    known_words: Floats
    known_pairs: Floats
    edges: Floats  # their weights in the style model
    known_edges: Floats


class Recall:
    """`own` holds each text's own record, which training takes out of the counts. Texts that are `guarded`
    are not told of rare words and values."""

    def __init__(
        self, profile: Profile, evidence: Evidence, tokens: Tokens, guarded: Bools, own: Sequence[Record] = ()
    ) -> None:
        self._counts, self._tokens, self._guarded = evidence.counts, tokens, guarded if guarded.any() else None
        # Fields that were never counted share one empty column.
        self._width = len(evidence.columns) + 1
        self._columns = np.array([evidence.columns.get(name, self._width - 1) for name in profile.identities])
        self._own = self._count_own(profile, own) if own else None
        self.items, words = self._counts.table(np.concatenate([ITEMS, WORDS]), self._width)[:, self._columns]
        self.usual_length = words / np.maximum(self.items, 1)
        # How often a saved value was new, in steps: an unseen make is stranger than an unseen name.
        self.novelty = np.array([evidence.novelty.get(name, 0) for name in profile.identities])
        self.styles = Styles(tokens)

        self.word_counts, self.pair_counts, edges, self._shapes = self.count(
            self.styles.words, tokens.document
        )
        self.ones = np.ones(profile.size, np.float32)
        self.word_totals = self.word_counts @ self.ones
        self.word_shares = self.word_counts / np.maximum(self.word_totals, 1)[:, None]
        edges[1:] /= np.maximum(self._shapes[:-1], 1)
        terms = self.word_shares, self.word_counts > 0, self.pair_counts > 0, edges, edges > 0
        self._sums = running_sum(np.array(terms).transpose(1, 2, 0))

    def _count_own(self, profile: Profile, records: Sequence[Record]) -> Counts:
        found = [
            (document, index, item)
            for document, record in enumerate(records)
            for index, field in enumerate(profile.fields)
            for item in items_of(record.get(field.name))
        ]
        if not found:
            return Counts()
        seen = sightings([(profile.fields[index], item) for _, index, item in found])
        documents, fields = np.array([place[:2] for place in found])[seen.item].T
        entries = Counts.entry(mix(seen.keys, documents), self._columns[fields])
        return Counts().plus(entries, np.ones(len(entries), np.float32))

    def count(self, keys: Keys, documents: Ints) -> Floats:
        """How often each key was saved in each field. The last axis of `keys` runs along `documents`."""
        table = self._counts.table(keys.ravel(), self._width)
        if self._own:
            table = np.maximum(table - self._own.table(mix(keys, documents).ravel(), self._width), 0)
        table = table[:, self._columns].reshape(*keys.shape, len(self._columns))
        if self._guarded is not None:
            table *= table >= FEW_ROWS * self._guarded[documents][:, None]
        return table

    def sums(self, fields: Ints, starts: Ints, ends: Ints) -> Sums:
        """Running sums make this equation 3's dynamic programme."""
        upper, lower, inner = self._sums[(ends, starts, starts + 1), fields]
        return Sums(*(upper - lower).T[:2], *(upper - inner).T[2:])

    def scores(self, fields: Ints, starts: Ints, ends: Ints, sums: Sums, own: Floats, everywhere: Floats) -> Scores:
        """`own` and `everywhere` are the counts of the spans' keys in their own field, and in all fields."""
        lengths = ends - starts
        token = sums.shares / np.maximum(lengths, self.usual_length[fields])
        totals = everywhere[0], self.items[fields], self._shapes[ends - 1, fields]
        value, opening, closing = own.take((0, 5, 6), axis=0) / np.maximum(totals, 1)
        recognised = (sums.known_edges > lengths - 1.5) & (opening * closing > 0)
        style = recognised * (opening + sums.edges + closing) / (lengths + 1)
        no_content = (1 - token) * (1 - value)
        return Scores(token, value, style, 1 - no_content, 1 - no_content * (1 - style))
