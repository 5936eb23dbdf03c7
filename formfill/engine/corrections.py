"""A person's corrections, as constraints on the CRF."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from rapidfuzz import process, utils

from formfill.engine.alignment import Alignment, align
from formfill.engine.arrays import Bools, Floats, running_sum
from formfill.engine.candidates import FREE_TEXT, Candidates
from formfill.engine.crf import SCORE_LIMIT
from formfill.engine.inference import Beliefs
from formfill.engine.items import Wanted, items_of
from formfill.engine.page import Page
from formfill.engine.profile import WRITTEN, Profile
from formfill.engine.proposals import Proposer, Scored
from formfill.engine.results import CorrectionError, Corrections, Span
from formfill.engine.schema import Item, Kind, Value
from formfill.engine.signs import NOTHING_GIVEN, Given
from formfill.engine.verdicts import UNTICKED
from formfill.engine.weights import Scorer
from formfill.engine.writing import Habit, written

CLOSEST_OPTION = 70
# An option, or a number this short, may be in the text by chance: the 2 of "2 bedrooms" for the bathrooms,
# or "garden" in a street's name. It is not forced, but competes for its words with this head start.
MOST_BY_CHANCE, HEAD_START = 2, 5.0


class Pin(NamedTuple):
    value: Value | None
    spans: tuple[Span, ...]


class _Place(NamedTuple):
    """Where a typed item stands in the text."""

    slot: int
    item: int
    candidate: list[int]
    by_chance: bool
    contested: bool


def check(profile: Profile, corrections: Corrections, length: int) -> None:
    for name, correction in corrections.items():
        if name not in profile.index:
            raise CorrectionError(f"The form has no field {name!r} to correct.")
        if isinstance(correction, Span) and not 0 <= correction.start < correction.end <= length:
            raise CorrectionError(f"The span for {name!r} is not within the text's {length} characters.")


class Constraints:
    """Corrected fields have no other candidates, and no other field may take words that must be theirs."""

    def __init__(self, page: Page, corrections: Sequence[Corrections]) -> None:
        self._page = page
        self.pins: dict[int, Pin] = {}
        self._taken: Bools = np.zeros(page.tokens.size, dtype=bool)
        self._forced: list[tuple[int, int, int]] = []
        wanted = []
        for document, corrected in enumerate(corrections):
            for name, correction in corrected.items():
                field = page.profile.index[name]
                slot = document * page.profile.size + field
                if isinstance(correction, Span):
                    self.pins[slot] = Pin(self._read(document, field, correction), (correction,))
                else:
                    self.pins[slot] = Pin(correction, ())
                wanted += [Wanted(document, field, item) for item in items_of(self.pins[slot].value)]
        self._places: list[_Place] = []
        self.given = NOTHING_GIVEN
        if wanted:
            found = align(page, wanted)
            self._places = self._places_of(found)
            stated = found.keys != UNTICKED
            self.given = Given(found.slots[stated], found.keys[stated], np.ones(np.count_nonzero(stated)))
        # For each slot: whether it is still the model's to fill.
        self.free: Bools = np.ones(len(page.documents) * page.profile.size, dtype=bool)
        self.free[list(self.pins)] = False

    def propose(self, proposer: Proposer, scorer: Scorer, bounds: Floats) -> tuple[Scored, Bools]:
        """The lattice's candidates, and which of them are forced."""
        # What needs no scores is placed first, so that the other fields look only at the words that are left.
        places = [place for place in self._places if place.contested or not self._place(place)]
        candidates = proposer.hopeful(bounds, self._taken if self._forced else None)
        candidates = candidates.take(self.free[candidates.slots(self._page)])
        if places:
            candidates, scores = self._settle(
                places, candidates, lambda some: proposer.score(scorer, some, bounds)
            )
        else:
            scores = proposer.score(scorer, candidates, bounds)
        candidates, scores = proposer.best(candidates, scores)
        forced = Candidates.written(*np.array(self._forced, dtype=np.intp).reshape(-1, 3).T)
        # What is outside the chain has only its score to make it certain.
        certain = SCORE_LIMIT * ~self._page.chained[forced.field]
        every = Scored(Candidates.join([candidates, forced]), np.append(scores, certain))
        return every, np.arange(len(every.scores)) >= len(scores)

    def trace(self, beliefs: Beliefs) -> None:
        """A value that had to compete for its words comes from them, if it won."""
        slots, _, probability, *_, best = beliefs.contenders
        for contender in (~self.free[slots] & (probability > 0.5)).nonzero()[0].tolist():
            _, start, end, mention = (column.item(best.item(contender)) for column in beliefs.candidates)
            if mention != FREE_TEXT:
                self._add_source(slots.item(contender), start, end, mention)

    def _places_of(self, found: Alignment) -> list[_Place]:
        page, items, places = self._page, found.wanted.tolist(), []
        letter_at, mentions = page.tokens.letter_at, Counter(items)
        for item, candidate in zip(items, np.array(found.candidates).T.tolist(), strict=True):
            slot, (field, start, end, mention) = found.slots.item(item), candidate
            if not self.pins[slot].spans:
                short = letter_at.item(end) - letter_at.item(start) <= MOST_BY_CHANCE
                by_chance = mention != FREE_TEXT and (short or page.profile.closed.item(field))
                places.append(_Place(slot, item, candidate, by_chance, by_chance or mentions[item] > 1))
        return places

    def _settle(
        self, places: list[_Place], free: Candidates, score: Callable[[Candidates], Floats]
    ) -> Scored:
        """A value is taken from its likeliest mention; the others stay free."""
        page, own = self._page, Candidates(*np.array([place.candidate for place in places]).T)
        every = Candidates.join([own, free])
        scores, settled = score(every), set()
        kept, named = np.arange(len(scores)) >= len(places), np.zeros_like(self._taken)
        for index in (-scores[: len(places)]).argsort().tolist():
            place = places[index]
            if place.item not in settled and (place.by_chance or self._place(place)):
                settled.add(place.item)
                kept[index] = place.by_chance
                field, start, end, mention = place.candidate
                named[start:end] |= page.profile.closed[field] and not page.mentions.partial[mention]
        scores[: len(places)] += HEAD_START * (1 - 2 * self._rates(own))
        # An option's whole name yields only to a value that has more words than it.
        inside = running_sum(named)
        kept[len(places) :] &= inside[free.end] - inside[free.start] < free.end - free.start
        kept &= every.clear_of(page, running_sum(self._taken))
        return Scored(every.take(kept), scores[kept])

    def _rates(self, own: Candidates) -> Floats:
        """The share of its field's saved values that each number or option makes up. The more usual a value
        is, the less its being in the text says."""
        page, recall = self._page, self._page.recall
        times, _ = recall.count_for(
            page.mentions.facts[0, own.mention], page.tokens.document[own.start], own.field
        )
        rates: Floats = times / (recall.items[own.field] + 1)
        return rates

    def _place(self, place: _Place) -> bool:
        field, start, end, mention = place.candidate
        if not self._force(field, start, end):
            return False
        self._add_source(place.slot, start, end, mention)
        return True

    def _add_source(self, slot: int, start: int, end: int, mention: int) -> None:
        page, (value, spans) = self._page, self.pins[slot]
        span = (
            page.source(start, end) if mention == FREE_TEXT else page.source_of_mention(mention, start, end)
        )
        self.pins[slot] = Pin(value, (*spans, span))

    def _force(self, field: int, start: int, end: int) -> bool:
        if self._page.profile.long[field]:
            return True
        # A holder bars its words to no one, but other records learn from where it stands.
        chained = self._page.chained[field]
        if start >= end or (chained and self._taken[start:end].any()):
            return False
        self._taken[start:end] |= chained
        self._forced.append((field, start, end))
        return True

    def _read(self, document: int, index: int, span: Span) -> Value:
        page = self._page
        field = page.profile.fields[index]
        place = page.documents[document].from_source(span)
        item = None
        if place and (text := page.documents[document].text[slice(*place)].strip()):
            [(start, end)] = page.tokens.covering(document, [place])
            self._force(index, start, end)
            item = (
                written(page, index, text, Habit())
                if field.kind in WRITTEN
                else self._typed(index, start, end, text)
            )
        if item is None:
            raise CorrectionError(f"The selected text is not a value for {field.label or field.name!r}.")
        return (item,) if field.many else item

    def _typed(self, index: int, start: int, end: int, text: str) -> Item | None:
        mentions, field = self._page.mentions, self._page.profile.fields[index]
        shared = np.minimum(mentions.ends, end) - np.maximum(mentions.starts, start)
        shared = np.where(mentions.fields == index, shared, 0)
        if shared.max() > 0:
            return mentions.values[int(np.argmax(shared * 1000 - (mentions.ends - mentions.starts)))]
        if field.kind is Kind.BOOLEAN:
            return True
        labels = self._page.profile.option_labels[index]
        closest = process.extractOne(
            text, labels, processor=utils.default_process, score_cutoff=CLOSEST_OPTION
        )
        return closest[2] if closest else None
