"""A person's corrections, as constraints on the CRF."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from rapidfuzz import process, utils

from formfill.engine.alignment import Alignment, align
from formfill.engine.arrays import Bools, Floats, distinct
from formfill.engine.candidates import Candidates
from formfill.engine.items import Wanted, items_of
from formfill.engine.profile import WRITTEN, Profile
from formfill.engine.proposals import Proposer
from formfill.engine.results import CorrectionError, Corrections, Span
from formfill.engine.schema import Item, Kind, Value
from formfill.engine.weights import Scorer
from formfill.engine.writing import Habit, written

CLOSEST_OPTION = 70
# A typed value this short may be in the text by chance, as it is if another field clearly leads there.
MOST_BY_CHANCE, CLEAR_LEAD = 2, 2.0


class Pin(NamedTuple):
    value: Value | None
    spans: tuple[Span, ...]


def check(profile: Profile, corrections: Corrections, length: int) -> None:
    for name, correction in corrections.items():
        if name not in profile.index:
            raise CorrectionError(f"The form has no field {name!r} to correct.")
        if isinstance(correction, Span) and not 0 <= correction.start < correction.end <= length:
            raise CorrectionError(f"The span for {name!r} is not within the text's {length} characters.")


class Constraints:
    """Corrected fields have no other candidates, and no other field may take their words."""

    def __init__(
        self,
        proposer: Proposer,
        scorer: Scorer,
        bounds: Floats,
        corrections: Sequence[Corrections],
    ) -> None:
        self._page = page = proposer.page
        self.pins: dict[int, Pin] = {}
        self.taken: Bools = np.zeros(page.tokens.size, dtype=bool)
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
                    wanted += [Wanted(document, field, item) for item in items_of(correction)]

        if wanted:
            self._place(align(page, wanted), lambda candidates: proposer.score(scorer, candidates, bounds))

    def _place(self, alignment: Alignment, score: Callable[[Candidates], Floats]) -> None:
        """A value is taken from its likeliest mention; the others stay free."""
        page, (candidates, items, slots, _) = self._page, alignment
        # Whoever types 2 for the bathrooms need not have it from "2 bedrooms".
        letters = page.tokens.letter_at[candidates.end] - page.tokens.letter_at[candidates.start]
        short = letters <= MOST_BY_CHANCE
        rivals = Candidates.mentioned(
            page, np.isin(page.mentions.starts[:-1], candidates.start[short]).nonzero()[0]
        )
        rivals = rivals.take(~np.isin(rivals.slots(page), list(self.pins)))
        both = Candidates.join([candidates, rivals])
        contested = len(distinct(items)) < len(both.field)
        scores, claims = np.split(score(both) if contested else np.zeros(len(items)), [len(items)])
        strongest = np.full(page.tokens.size, -np.inf)
        np.maximum.at(strongest, rivals.start, claims)
        by_chance = short & (strongest[candidates.start] - scores > CLEAR_LEAD)
        placed = set()
        for index in np.argsort(-scores).tolist():
            field, start, end, _ = (int(array[index]) for array in candidates)
            if items[index] not in placed and not by_chance[index] and self._force(field, start, end):
                placed.add(items[index])
                value, spans = self.pins[slots[items[index]]]
                self.pins[slots[items[index]]] = Pin(value, (*spans, page.source(start, end)))

    @property
    def candidates(self) -> Candidates:
        return Candidates.written(*np.array(self._forced, dtype=np.intp).reshape(-1, 3).T)

    def _force(self, field: int, start: int, end: int) -> bool:
        if not self._page.profile.chained[field]:
            return True
        if start >= end or self.taken[start:end].any():
            return False
        self.taken[start:end] = True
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
        labels = {option.key: option.label for option in field.options}
        closest = process.extractOne(
            text, labels, processor=utils.default_process, score_cutoff=CLOSEST_OPTION
        )
        return closest[2] if closest else None
