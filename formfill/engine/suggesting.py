"""From weighed values to each field's suggestion: what is filled, what is offered, and where it came from."""

from collections import defaultdict
from collections.abc import Mapping
from functools import cached_property

import numpy as np

from formfill.engine.arrays import Bools, Floats
from formfill.engine.candidates import FREE_TEXT
from formfill.engine.inference import Beliefs
from formfill.engine.knobs import knob
from formfill.engine.page import Page
from formfill.engine.results import SURE, Alternative, Span, Status, Suggestion, Validator
from formfill.engine.schema import Item, Kind
from formfill.engine.verdicts import IMPLIED, Options, Verdicts
from formfill.engine.writing import Habit, stretch, written

# A wrong value and a blank cost the same edit, but a wrong value may be overlooked.
LEAST_TO_FILL = knob("fill", 0.35)
LEAST_ITEM = knob("item", 0.5)
LEAST_TO_OFFER = 0.08
LEAST_ALTERNATIVE = 0.004
MOST_ALTERNATIVES = 3
MOST_SPANS = 5
# Mentions this much less likely than a value's best one are not shown as its source.
FAINT = 0.02
AMBIGUITIES = {
    Kind.DATE: "date-order",
    Kind.DATETIME: "date-order",
    Kind.INTEGER: "number-format",
    Kind.DECIMAL: "number-format",
}
EMPTY = Suggestion(Status.EMPTY)


def is_filled(confidence: Floats, many: Bools, implied: Bools) -> Bools:
    return confidence >= np.where(implied, SURE, np.where(many, LEAST_ITEM, LEAST_TO_FILL))


class Suggester:
    def __init__(
        self,
        page: Page,
        beliefs: Beliefs,
        verdicts: Verdicts,
        confidence: Floats,
        options: Options,
        habits: Mapping[str, Habit],
        valid: Validator | None,
    ) -> None:
        self._page, self._beliefs, self._verdicts, self._options = page, beliefs, verdicts, options
        self._habits, self._valid = habits, valid
        self._confidence = confidence
        self._candidates = list(zip(*(array.tolist() for array in beliefs.candidates), strict=True))
        self._members = defaultdict(list)
        order = np.argsort(-beliefs.odds)
        clear = beliefs.odds >= FAINT * beliefs.odds[beliefs.contenders.best][beliefs.contender]
        for candidate, contender in zip(
            order[clear[order]].tolist(), beliefs.contender[order[clear[order]]].tolist(), strict=True
        ):
            self._members[contender].append(candidate)

    def suggestions(self) -> dict[int, Suggestion]:
        """By slot; the slots left out are empty."""
        profile, verdicts = self._page.profile, self._verdicts
        fills = is_filled(
            self._confidence, profile.many[verdicts.slot % profile.size], verdicts.contender == IMPLIED
        )
        order = np.argsort(-self._confidence)
        order = order[self._confidence[order] >= LEAST_ALTERNATIVE]
        columns = verdicts.slot, verdicts.contender, verdicts.option, self._confidence, fills
        filled: dict[int, list[Alternative]] = defaultdict(list)
        offered: dict[int, list[Alternative]] = defaultdict(list)
        ambiguous, used = {}, dict[int, int]()
        for slot, contender, option, confidence, fill in zip(
            *(column[order].tolist() for column in columns), strict=True
        ):
            field = profile.fields[slot % profile.size]
            fill = fill and (field.many or not filled[slot])
            if not fill and len(offered[slot]) >= MOST_ALTERNATIVES * (1 + field.many):
                continue
            value, spans = (
                self._read(contender) if contender != IMPLIED else (self._options.values[option], ())
            )
            too_long = (
                isinstance(value, str)
                and field.max_length
                and len(value) > field.max_length
                and not field.options
            )
            if too_long or value == "" or (self._valid and not self._valid(field.name, value)):
                continue
            fill = fill and (contender == IMPLIED or self._claim(contender, used))
            (filled if fill else offered)[slot].append(Alternative(value, confidence, spans))
            if fill and field.kind in AMBIGUITIES and (other := self._other_reading(contender)) is not None:
                ambiguous[slot] = Alternative(other, min(LEAST_ALTERNATIVE, 1 - confidence), spans)
        return {
            slot: self._suggestion(slot, filled[slot], offered[slot], ambiguous.get(slot))
            for slot in {*filled, *offered}
        }

    def _suggestion(
        self, slot: int, filled: list[Alternative], offered: list[Alternative], other: Alternative | None
    ) -> Suggestion:
        field = self._page.profile.fields[slot % self._page.profile.size]
        if other and self._valid and not self._valid(field.name, other.value):
            other = None
        if other and all(other.value != alternative.value for alternative in offered):
            offered.append(other)
        if filled:
            confidence = min(item.confidence for item in filled)
            inferred = not any(item.spans for item in filled)
            status = Status.INFERRED if inferred else Status.SURE if confidence >= SURE else Status.CHECK
        elif offered and offered[0].confidence >= LEAST_TO_OFFER:
            filled, offered = offered[:1], offered[1:]
            status, confidence = Status.CANDIDATE, filled[0].confidence
        else:
            return Suggestion(Status.EMPTY, alternatives=tuple(offered))
        filled.sort(key=lambda item: min(item.spans, default=Span(0, 0)))
        value = tuple(item.value for item in filled) if field.many else filled[0].value
        spans = tuple(span for item in filled for span in item.spans)
        return Suggestion(
            status, value, confidence, spans, tuple(offered), AMBIGUITIES[field.kind] if other else ""
        )

    def _read(self, contender: int) -> tuple[Item, tuple[Span, ...]]:
        page = self._page
        members = [self._candidates[member] for member in self._members[contender][:MOST_SPANS]]
        field, start, end, mention = members[0]
        if mention != FREE_TEXT:
            return page.mentions.values[mention], tuple(
                dict.fromkeys(page.source(*member[1:3]) for member in members)
            )
        stretches = [stretch(page, start, end) for _, start, end, _ in members]
        habit = self._habits.get(page.profile.identities[field], Habit())
        value = written(page, field, page.tokens.text[slice(*stretches[0])], habit)
        return value, tuple(page.source_of(start, *characters) for characters in stretches)

    def _claim(self, contender: int, used: dict[int, int]) -> bool:
        """Take the words of one of the value's mentions. Words that a surer value holds go to a second one only
        if the best path gives them to it, or if it is a tick, which a name can imply."""
        profile = self._page.profile
        for member in self._members[contender]:
            field, start, end, _ = self._candidates[member]
            if not profile.chained[field] or profile.fields[field].kind is Kind.BOOLEAN:
                return True
            if used.keys().isdisjoint(range(start, end)):
                used.update(dict.fromkeys(range(start, end), member))
                return True
        return bool(self._best_path[self._members[contender]].any()) and knob("viterbi", False)

    @cached_property
    def _best_path(self) -> Bools:
        return self._beliefs.best_path()

    def _other_reading(self, contender: int) -> Item | None:
        """What the same words would mean in another locale."""
        mentions = self._page.mentions
        field, start, end, mention = self._candidates[self._members[contender][0]]
        for other in mention - 1, mention + 1:
            same_words = 0 <= other < len(mentions.values) and (
                mentions.starts[other],
                mentions.ends[other],
            ) == (start, end)
            if (
                same_words
                and mentions.fields[other] == field
                and "other" in mentions.tags[other] + mentions.tags[mention]
            ):
                return mentions.values[other]
        return None
