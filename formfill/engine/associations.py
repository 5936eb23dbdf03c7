"""What a text implies without saying it: from the words that go with a value, and from the values that do."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np

from formfill.engine.arrays import Floats, Ints, Keys, changes, positions, ranges
from formfill.engine.evidence import FEW_ROWS, item_keys
from formfill.engine.hashing import key, mix
from formfill.engine.index import Index
from formfill.engine.items import wanted_in
from formfill.engine.page import Page
from formfill.engine.profile import Profile
from formfill.engine.schema import Record

MOST_WORDS = 4000
MOST_TARGETS = 128
MOST_PAIRS = 60_000
RIDGE = 0.5
# Two fields exclude each other if they are filled together this many times less often than by chance.
SELDOM = 3
# The key of "whatever value", which stands for a field's being filled at all.
ANY = np.uint64(key("\0any value"))


class Facts(NamedTuple):
    """A fact is a field with a value. These are the facts of some records, in their order."""

    record: Ints
    keys: Keys

    @classmethod
    def of(cls, profile: Profile, records: Sequence[Record]) -> Self:
        found = [wanted for wanted in wanted_in(profile.fields, records) if wanted.item is not False]
        numbers, fields = np.array([place[:2] for place in found], dtype=np.intp).reshape(-1, 2).T
        values = item_keys([(profile.fields[index], item) for _, index, item in found])
        # A field's first item also says that the field is filled.
        first = changes(numbers * profile.size + fields)
        repeats = 1 + first
        values = values.repeat(repeats)
        values[repeats.cumsum()[first] - 1] = ANY
        return cls(numbers.repeat(repeats), mix(profile.field_keys[fields.repeat(repeats)], values))


def _no_keys() -> Keys:
    return np.zeros(0, np.uint64)


def _commonest(seen: Keys, most: int) -> Keys:
    distinct, times = np.unique(seen, return_counts=True)
    order = np.argsort(-times, kind="stable")[:most]
    return np.sort(distinct[order[times[order] >= FEW_ROWS]])


def _words(page: Page, text: int) -> Keys:
    """A text's words and its pairs of words."""
    return page.recall.styles.words[:2, page.tokens.first[text] : page.tokens.last[text]].ravel()


@dataclass(frozen=True, eq=False)
class Topics:
    """Ridge regression from a text's words to the facts that were saved with it."""

    words: Keys = field(default_factory=_no_keys)
    facts: Keys = field(default_factory=_no_keys)
    means: Floats = field(default_factory=lambda: np.zeros(0, np.float32))
    weights: Floats = field(default_factory=lambda: np.zeros((0, 0), np.float32))

    @classmethod
    def learn(cls, page: Page, facts: Facts) -> tuple[Self, Floats]:
        """Also gives each text's predictions as if it were left out, which the dual form does for free."""
        texts = range(len(page.documents))
        untrained = cls(
            _commonest(np.concatenate([np.unique(_words(page, text)) for text in texts]), MOST_WORDS)
        )
        bags = np.zeros((len(texts), len(untrained.words)), np.float32)
        for text in texts:
            present, weight = untrained._bag(page, text)
            bags[text, present] = weight
        targets = _commonest(facts.keys, MOST_TARGETS)
        at, known = positions(targets, facts.keys)
        truth = np.zeros((len(texts), len(targets)), np.float32)
        truth[facts.record[known], at[known]] = 1
        means = truth.mean(axis=0)

        inverse = np.linalg.inv(bags @ bags.T + RIDGE * np.eye(len(texts), dtype=np.float32))
        dual = inverse @ (truth - means)
        # Half precision compresses to half the size.
        weights = (bags.T @ dual).astype(np.float16).astype(np.float32)
        return cls(untrained.words, targets, means, weights), truth - dual / inverse.diagonal()[:, None]

    @cached_property
    def _index(self) -> Index:
        return Index(self.words)

    def _bag(self, page: Page, text: int) -> tuple[Ints, float]:
        """The known words of a text, and the weight of each that gives the bag a length of one."""
        present = np.zeros(len(self.words) + 1, dtype=bool)
        present[self._index.find(_words(page, text))] = True
        (rows,) = present[:-1].nonzero()
        return rows, max(len(rows), 1) ** -0.5

    def predict(self, page: Page) -> Floats:
        predictions = np.empty((len(page.documents), len(self.facts)), np.float32)
        for text in range(len(predictions)) if len(self.facts) else ():
            rows, weight = self._bag(page, text)
            predictions[text] = self.weights.take(rows, axis=0).sum(axis=0) * weight + self.means
        return predictions


@dataclass(frozen=True, eq=False)
class Companions:
    """How often two facts were saved in one row: a model goes with its make. Rare facts are left out."""

    rows: int = 0
    pairs: Keys = field(default_factory=_no_keys)
    counts: Floats = field(default_factory=lambda: np.zeros(0, np.float32))
    # For each of the schema's links: how many rows kept to it, and how many could.
    links: Mapping[str, Sequence[int]] = field(default_factory=dict)

    @classmethod
    def learn(cls, profile: Profile, rows: Sequence[Record]) -> Self:
        facts = Facts.of(profile, rows)
        frequent = positions(_commonest(facts.keys, MOST_PAIRS), facts.keys)[1]
        records, keys = facts.record[frequent], facts.keys[frequent]
        other, given = ranges(records.searchsorted(records), records.searchsorted(records, "right"))
        pairs, counts = np.unique(mix(keys[given], keys[other]), return_counts=True)
        kept = np.sort(np.argsort(-counts, kind="stable")[:MOST_PAIRS])
        links = {tie.name: tie.kept(profile.fields, rows) for tie in profile.ties}
        return cls(len(rows), pairs[kept], counts[kept].astype(np.float32), links)

    @cached_property
    def _index(self) -> tuple[Index, Floats]:
        return Index(self.pairs), np.append(self.counts, np.float32(0))

    def count(self, given: Keys, other: Keys) -> Floats:
        """A fact with itself gives the number of its rows."""
        index, counts = self._index
        return counts.take(index.find(mix(given, other)))

    def exclusions(self, profile: Profile) -> Floats:
        """Log-odds against each field, given that another is empty, and given that it is filled: a firm has
        no first name. The given field is the row."""
        facts = mix(profile.field_keys, np.full(profile.size, ANY))
        together = self.count(*np.meshgrid(facts, facts, indexing="ij"))
        times = together.diagonal()
        chances, seen = np.array([self.rows - times, times]), np.array([times - together, together])
        expected = chances[..., None] * times / max(self.rows, 1)
        odds: Floats = np.minimum(np.log(np.maximum(seen, 1) / np.maximum(expected / SELDOM, 1)), 0)
        return odds * (times > 0)[:, None]
