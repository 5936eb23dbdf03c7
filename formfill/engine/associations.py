"""What a text implies without saying it: from the words that go with a value, and from the values that do."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Self

import numpy as np
from scipy.linalg import inv
from scipy.sparse import csr_array

from formfill.engine.arrays import Floats, Ints, Keys, changes, positions, ranges
from formfill.engine.evidence import FEW_ROWS, item_keys
from formfill.engine.hashing import keys, mix
from formfill.engine.items import items_of
from formfill.engine.knobs import knob
from formfill.engine.page import Page
from formfill.engine.profile import Profile
from formfill.engine.schema import Record

MOST_WORDS = 6000
MOST_TARGETS = 160
MOST_PAIRS = 60_000
RIDGE = knob("ridge", 0.5)
# The key of "whatever value", which stands for a field's being filled at all.
ANY = np.zeros(1, np.uint64)


def fact_keys(profile: Profile, fields: Ints, values: Keys) -> Keys:
    """A fact is a field with a value."""
    return mix(keys(*profile.identities)[fields], values)


def facts_of(profile: Profile, records: Sequence[Record]) -> tuple[Ints, Ints, Keys]:
    """The record, the field and the key of each fact, in order of records."""
    found = [
        (number, index, item)
        for number, record in enumerate(records)
        for index, column in enumerate(profile.fields)
        for item in dict.fromkeys(items_of(record.get(column.name)))
        if item is not False
    ]
    numbers, fields = np.array([place[:2] for place in found], dtype=np.intp).reshape(-1, 2).T
    values = item_keys([(profile.fields[index], item) for _, index, item in found])
    filled = changes(numbers * profile.size + fields)
    repeats = 1 + filled
    values = values.repeat(repeats)
    values[repeats.cumsum()[filled] - 1] = ANY
    return numbers.repeat(repeats), fields.repeat(repeats), fact_keys(profile, fields.repeat(repeats), values)


def _no_keys() -> Keys:
    return np.zeros(0, np.uint64)


def _bags(page: Page) -> tuple[Ints, Keys]:
    """The words and the pairs of words of each text."""
    inside, document = ranges(page.tokens.first, page.tokens.last)
    return np.tile(document, 2), page.recall.styles.words[:2, inside].ravel()


@dataclass(frozen=True)
class Topics:
    """Ridge regression from a text's words to the facts that were saved with it."""

    words: Keys = field(default_factory=_no_keys)
    facts: Keys = field(default_factory=_no_keys)
    means: Floats = field(default_factory=lambda: np.zeros(0, np.float32))
    weights: Floats = field(default_factory=lambda: np.zeros((0, 0), np.float32))

    @classmethod
    def learn(cls, page: Page, records: Sequence[Record]) -> tuple[Self, Floats]:
        """Also gives each text's predictions as if it had been left out, which the dual form does for free."""
        profile, count = page.profile, len(records)
        documents, words = _bags(page)
        held = np.unique(mix(words, documents), return_index=True)[1]
        words = _commonest(words[held], MOST_WORDS)
        numbers, _, facts = facts_of(profile, records)
        targets = _commonest(facts, MOST_TARGETS)
        at, known = positions(targets, facts)
        truth = np.zeros((count, len(targets)), np.float32)
        truth[numbers[known], at[known]] = 1
        means = truth.mean(axis=0)

        bags = cls(words)._matrix(page).toarray()
        inverse = inv(bags @ bags.T + RIDGE * np.eye(count, dtype=np.float32))
        dual = inverse @ (truth - means)
        weights = (bags.T @ dual).astype(np.float16).astype(np.float32)
        return cls(words, targets, means, weights), truth - dual / inverse.diagonal()[:, None]

    def _matrix(self, page: Page) -> csr_array:
        documents, words = _bags(page)
        at, known = positions(self.words, words)
        rows, columns = np.divmod(
            np.unique(documents[known] * len(self.words) + at[known]), max(len(self.words), 1)
        )
        sizes = np.bincount(rows, minlength=len(page.documents))
        entries = (sizes[rows] ** -0.5).astype(np.float32), columns, np.append(0, sizes.cumsum())
        return csr_array(entries, shape=(len(sizes), len(self.words)))

    def predict(self, page: Page) -> Floats:
        if not len(self.facts):
            return np.zeros((len(page.documents), 0), np.float32)
        return self._matrix(page) @ self.weights + self.means


def _commonest(seen: Keys, most: int) -> Keys:
    distinct, times = np.unique(seen, return_counts=True)
    order = np.argsort(-times, kind="stable")[:most]
    return np.sort(distinct[order[times[order] >= FEW_ROWS]])


@dataclass(frozen=True)
class Companions:
    """How often two facts were saved in one row: a model goes with its make."""

    rows: int = 0
    pairs: Keys = field(default_factory=_no_keys)
    counts: Floats = field(default_factory=lambda: np.zeros(0, np.float32))

    @classmethod
    def learn(cls, profile: Profile, records: Sequence[Record]) -> Self:
        numbers, _, facts = facts_of(profile, records)
        frequent = np.flatnonzero(positions(_commonest(facts, MOST_PAIRS), facts)[1])
        numbers, facts = numbers[frequent], facts[frequent]
        other, given = ranges(numbers.searchsorted(numbers), numbers.searchsorted(numbers, "right"))
        pairs, counts = np.unique(mix(facts[given], facts[other]), return_counts=True)
        kept = np.sort(np.argsort(-counts, kind="stable")[:MOST_PAIRS])
        return cls(len(records), pairs[kept], counts[kept].astype(np.float32))

    def count(self, given: Keys, other: Keys) -> Floats:
        if not len(self.pairs):
            return np.zeros(len(given), np.float32)
        at, known = positions(self.pairs, mix(given, other))
        return self.counts[at] * known
