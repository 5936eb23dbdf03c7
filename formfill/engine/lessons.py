"""Examples as the CRF learns from them: candidates, and which of them spell what was saved."""

import datetime
from collections import Counter
from collections.abc import Sequence, Set
from typing import NamedTuple

import numpy as np

from formfill.engine.alignment import align
from formfill.engine.arrays import Bools, Floats, Ints, distinct, ranges
from formfill.engine.candidates import FREE_TEXT, Candidates
from formfill.engine.evidence import Evidence
from formfill.engine.items import wanted_in
from formfill.engine.page import Page
from formfill.engine.profile import Profile
from formfill.engine.proposals import Proposer
from formfill.engine.schema import Example
from formfill.engine.text import prepare
from formfill.engine.weights import Scorer

UNREVIEWED_WEIGHT = 0.3
# One text in this many is read as for a caller who may not see rare values, so that one model serves both.
GUARDED_EVERY = 6


class Labels(NamedTuple):
    right: Bools  # spells what was saved
    forced: Bools  # ...and beyond doubt is where it was taken from
    allowed: Bools  # may be on the right path: it is right, or its field's value is not known


class Lesson:
    def __init__(
        self,
        profile: Profile,
        evidence: Evidence,
        examples: Sequence[Example],
        holders: Set[str] = frozenset(),
        counted: bool = True,
    ) -> None:
        """`counted` says that the evidence includes these examples' own values."""
        self.examples = examples
        documents = [prepare(example.text, profile.is_label) for example in examples]
        days = [example.day or datetime.date.today() for example in examples]
        guarded = np.arange(len(examples)) % GUARDED_EVERY == GUARDED_EVERY - 1
        records = [example.values for example in examples]
        self.page = page = Page(
            profile, evidence, documents, days, guarded, records if counted else (), holders
        )
        self.proposer = Proposer(page)
        self.alignment = align(page, wanted_in(profile.fields, records))
        self.slot_weights: Floats = np.array(
            [
                (field.name in example.values)
                * (UNREVIEWED_WEIGHT if field.name in example.unreviewed else 1.0)
                for example in examples
                for field in profile.fields
            ]
        )
        self.candidates = self.alignment.candidates.distinct(page)
        self._rivals = self._halves()
        self._forced = self._beyond_doubt()

    def look(self, scorer: Scorer, keep: bool = True) -> None:
        """Add the candidates that these weights favour, so that training sees their mistakes."""
        new = self.proposer.propose(scorer, scorer.bounds(self.proposer.word_features)).candidates
        self._rivals = Candidates.join([self._rivals, new]) if keep else new
        self.candidates = Candidates.join([self.alignment.candidates, self._rivals]).distinct(self.page)

    def density(self) -> float:
        """The share of the words that spell a saved value, descriptions aside."""
        field, start, end, _ = self.alignment.candidates
        chained = self.page.chained[field]
        words, _ = ranges(start[chained], end[chained])
        return len(distinct(words)) / max(int(self.page.tokens.lengths.sum()), 1)

    def labels(self) -> Labels:
        numbers = self.candidates.numbers(self.page)
        right = np.isin(numbers, self.alignment.candidates.numbers(self.page))
        unknown = self.slot_weights[self.candidates.slots(self.page)] == 0
        return Labels(right, np.isin(numbers, self._forced), right | unknown)

    def _halves(self) -> Candidates:
        """Parts of the right texts. Weights that never met one as a rival may well prefer it."""
        right = self.candidates
        field, start, end, _ = right.take((right.mention == FREE_TEXT) & (right.end - right.start > 1))
        middle = (start + end) // 2
        return Candidates.join(Candidates.written(field, *half) for half in ((start, middle), (middle, end)))

    def _beyond_doubt(self) -> Ints:
        page, (candidates, wanted, *_) = self.page, self.alignment
        mentions = Counter(wanted.tolist())
        only = np.array([mentions[item] == 1 for item in wanted.tolist()], dtype=bool)
        letters = page.tokens.letter_at[candidates.end] - page.tokens.letter_at[candidates.start]
        sure = only | page.profile.many[candidates.field]
        sure &= page.chained[candidates.field] & (self.slot_weights[candidates.slots(page)] == 1)
        # Where two values claim the same words, the longer has them.
        taken, forced = set[int](), []
        starts, ends = candidates.start.tolist(), candidates.end.tolist()
        for index in np.flatnonzero(sure)[np.argsort(-letters[sure], kind="stable")].tolist():
            if taken.isdisjoint(words := range(starts[index], ends[index])):
                taken.update(words)
                forced.append(index)
        return candidates.numbers(page)[forced]
