"""From weighed values to each field's suggestion: what is filled, what is offered, and where it came from."""

from collections import defaultdict
from collections.abc import Mapping

import numpy as np

from formfill.engine.arrays import Floats
from formfill.engine.candidates import FREE_TEXT
from formfill.engine.confidence import is_filled
from formfill.engine.inference import Beliefs
from formfill.engine.page import Page
from formfill.engine.results import SURE, Alternative, Span, Status, Suggestion, Validator
from formfill.engine.schema import Field, Item, Kind
from formfill.engine.verdicts import IMPLIED, Options, Verdicts
from formfill.engine.writing import NO_HABIT, Habit, stretch, written

LEAST_TO_OFFER = 0.08
LEAST_ALTERNATIVE = 0.002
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
Candidate = tuple[int, int, int, int]


class Suggester:
    def __init__(
        self,
        page: Page,
        beliefs: Beliefs,
        options: Options,
        habits: Mapping[str, Habit],
        valid: Validator | None,
    ) -> None:
        self._page, self._beliefs, self._options, self._habits, self._valid = (
            page,
            beliefs,
            options,
            habits,
            valid,
        )
        (clear,) = (
            beliefs.odds >= FAINT * beliefs.odds[beliefs.contenders.best][beliefs.contender]
        ).nonzero()
        clear = clear[(-beliefs.odds[clear]).argsort()]
        # Each value's mentions, the likeliest first.
        self._mentions: dict[int, list[Candidate]] = defaultdict(list)
        candidates = np.array(beliefs.candidates).T[clear].tolist()
        for contender, candidate in zip(beliefs.contender[clear].tolist(), candidates, strict=True):
            self._mentions[contender].append(candidate)

    def suggestions(self, verdicts: Verdicts, confidence: Floats, least: Floats) -> dict[int, Suggestion]:
        """By slot; the slots left out are empty."""
        profile = self._page.profile
        order = (-confidence).argsort()[: np.count_nonzero(confidence >= LEAST_ALTERNATIVE)]
        fills = is_filled(verdicts, confidence, least)
        columns = verdicts.slot, verdicts.contender, verdicts.option, confidence, fills
        ranked = list(zip(*(column[order].tolist() for column in columns), strict=True))
        losers = self._losers([contender for _, contender, _, _, fill in ranked if fill])
        found: dict[int, tuple[list[Alternative], list[Alternative]]] = defaultdict(lambda: ([], []))
        readings = {}
        for slot, contender, option, chance, likely in ranked:
            field, (filled, offered) = profile.fields[slot % profile.size], found[slot]
            fill = likely and (field.many or not filled) and contender not in losers
            if fill or len(offered) < MOST_ALTERNATIVES * (1 + field.many):
                value, spans = (
                    (self._options.values[option], ()) if contender == IMPLIED else self._read(contender)
                )
                # Words that unwrapping added, such as a key of JSON, have no place in the text.
                if (not spans or spans[0].start < spans[0].end) and self._passes(field, value):
                    (filled if fill else offered).append(Alternative(value, chance, spans))
                    if fill and field.kind in AMBIGUITIES:
                        readings[slot] = self._other_reading(field, contender)
        return {
            slot: _suggestion(profile.fields[slot % profile.size], filled, offered, readings.get(slot))
            for slot, (filled, offered) in found.items()
        }

    def _passes(self, field: Field, value: Item) -> bool:
        if (
            isinstance(value, str)
            and not field.options
            and not 0 < len(value) <= (field.max_length or len(value))
        ):
            return False
        return self._valid is None or self._valid(field.name, value)

    def _read(self, contender: int) -> tuple[Item, tuple[Span, ...]]:
        page, mentions = self._page, self._mentions[contender][:MOST_SPANS]
        field, _, _, mention = mentions[0]
        if mention != FREE_TEXT:
            spans = [page.source(start, end) for _, start, end, _ in mentions]
            return page.mentions.values[mention], tuple(dict.fromkeys(spans))
        is_long = page.profile.fields[field].kind is Kind.LONG_TEXT
        stretches = [stretch(page, start, end, is_long) for _, start, end, _ in mentions]
        habit = self._habits.get(page.profile.identities[field], NO_HABIT)
        value = written(page, field, page.tokens.text[slice(*stretches[0])], habit)
        return value, tuple([page.source_of(mentions[0][1], *characters) for characters in stretches])

    def _losers(self, contenders: list[int]) -> set[int]:
        """Each value is judged by itself, so two may want the same words. The best path then decides."""
        if not self._crowded_out(contenders):
            return set()
        on_path = set(self._beliefs.contender[self._beliefs.best_path()].tolist())
        return self._crowded_out(sorted(contenders, key=lambda contender: contender not in on_path))

    def _crowded_out(self, contenders: list[int]) -> set[int]:
        """The values whose every mention overlaps an earlier value's. A name may also imply a tick."""
        fields, used, losers = self._page.profile.fields, set[int](), set()
        for contender in contenders:
            mentions = self._mentions[contender]
            if mentions and fields[mentions[0][0]].kind not in (Kind.LONG_TEXT, Kind.BOOLEAN):
                spans = (range(start, end) for _, start, end, _ in mentions)
                if free := next(filter(used.isdisjoint, spans), None):
                    used.update(free)
                else:
                    losers.add(contender)
        return losers

    def _other_reading(self, field: Field, contender: int) -> Item | None:
        """What the same words would mean in another locale."""
        mentions = self._page.mentions
        *place, mention = self._mentions[contender][0]
        for other in mention - 1, mention + 1:
            if 0 <= other < len(mentions.values) and "other" in mentions.tags[other] + mentions.tags[mention]:
                same_words = place == [mentions.fields[other], mentions.starts[other], mentions.ends[other]]
                if same_words and self._passes(field, mentions.values[other]):
                    return mentions.values[other]
        return None


def _suggestion(
    field: Field, filled: list[Alternative], offered: list[Alternative], other_reading: Item | None
) -> Suggestion:
    if filled:
        confidence = min(item.confidence for item in filled)
        status = Status.SURE if confidence >= SURE else Status.CHECK
        if not any(item.spans for item in filled):
            status = Status.INFERRED
    elif offered and offered[0].confidence >= LEAST_TO_OFFER:
        filled, offered = offered[:1], offered[1:]
        status, confidence = Status.CANDIDATE, filled[0].confidence
    else:
        return Suggestion(Status.EMPTY, alternatives=tuple(offered))
    if field.many:
        filled.sort(key=lambda item: min(item.spans, default=Span(0, 0)))
    value = tuple(item.value for item in filled) if field.many else filled[0].value
    spans = tuple([span for item in filled for span in item.spans])
    if other_reading is None:
        return Suggestion(status, value, confidence, spans, tuple(offered))
    if all(other_reading != alternative.value for alternative in offered):
        offered.append(Alternative(other_reading, min(LEAST_ALTERNATIVE, 1 - confidence), spans))
    return Suggestion(status, value, confidence, spans, tuple(offered), AMBIGUITIES[field.kind])
