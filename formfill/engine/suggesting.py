"""From weighed values to each field's suggestion: what is filled, what is offered, and where it came from."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice

import numpy as np

from formfill.engine.arrays import Floats
from formfill.engine.candidates import FREE_TEXT
from formfill.engine.confidence import is_filled
from formfill.engine.deferred import Deferred
from formfill.engine.inference import Beliefs
from formfill.engine.page import Page
from formfill.engine.results import SURE, Alternative, Span, Status, Suggestion, Validator
from formfill.engine.schema import Field, Item, Kind, Value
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


# A value that a slot might take, not yet read: its confidence, its contender or IMPLIED, and its option.
Choice = tuple[float, int, int]


class Suggester:
    def __init__(
        self,
        page: Page,
        beliefs: Beliefs,
        options: Options,
        habits: Mapping[str, Habit],
        valid: Validator | None,
    ) -> None:
        self._page, self._beliefs = page, beliefs
        self._options, self._habits, self._valid = options, habits, valid
        ranked, contender = beliefs.ranked, beliefs.contender
        clear = ranked[(beliefs.odds >= FAINT * beliefs.odds[beliefs.contenders.best][contender])[ranked]]
        # Of each contender, the likeliest first.
        self._mentions: dict[int, list[Candidate]] = {}
        for number, mention in zip(
            contender[clear].tolist(), np.array(beliefs.candidates).T[clear].tolist(), strict=True
        ):
            self._mentions.setdefault(number, []).append(mention)
        self._denied = set(beliefs.contenders.circumstances.denied.nonzero()[0].tolist())

    def suggestions(self, verdicts: Verdicts, confidence: Floats, least: Floats) -> dict[int, Suggestion]:
        """By slot; the slots left out are empty."""
        fields = self._page.profile.fields
        order = (-confidence).argsort()[: np.count_nonzero(confidence >= LEAST_ALTERNATIVE)]
        columns = confidence, verdicts.contender, verdicts.option
        choices = zip(*[column[order].tolist() for column in columns], strict=True)
        fills = is_filled(verdicts, confidence, least)[order]
        losers = self._losers(verdicts.contender[order[fills]].tolist())
        by_slot: dict[int, list[tuple[Choice, bool]]] = defaultdict(list)
        for slot, choice, likely in zip(verdicts.slot[order].tolist(), choices, fills.tolist(), strict=True):
            by_slot[slot].append((choice, likely and choice[1] not in losers))
        return {slot: self._suggest(fields[slot % len(fields)], own) for slot, own in by_slot.items()}

    def _suggest(self, field: Field, choices: list[tuple[Choice, bool]]) -> Suggestion:
        """From the field's choices, the best first, each with whether it is good enough to fill."""
        filled: list[Alternative] = []
        others, other_reading = [], None
        for choice, likely in choices:
            if not likely or (filled and not field.many):
                if choice[1] not in self._denied:
                    others.append(choice)
            elif item := self._item(field, *choice):
                filled.append(item)
                if field.kind in AMBIGUITIES:
                    other_reading = self._other_reading(field, choice[1])
        most = MOST_ALTERNATIVES * (1 + field.many)
        if filled:
            return _filled(field, filled, Deferred(self._offers, field, others, most), other_reading)
        while others and others[0][0] >= LEAST_TO_OFFER:
            if item := self._item(field, *others.pop(0)):
                value = (item.value,) if field.many else item.value
                offered = Deferred(self._offers, field, others, most - 1)
                return Suggestion(Status.CANDIDATE, value, item.confidence, item.spans, offered)
        return Suggestion(Status.EMPTY, alternatives=Deferred(self._offers, field, others, most))

    def _offers(self, field: Field, choices: list[Choice], most: int) -> Iterator[Alternative]:
        return islice(filter(None, (self._item(field, *choice) for choice in choices)), most)

    def _item(self, field: Field, confidence: float, contender: int, option: int) -> Alternative | None:
        implied = contender == IMPLIED
        value, spans = (self._options.values[option], ()) if implied else self._read(contender)
        # Words that unwrapping added, such as a key of JSON, have no place in the text.
        if (implied or spans[0].start < spans[0].end) and self._passes(field, value):
            return Alternative(value, confidence, spans)
        return None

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
            spans = [page.source_of_mention(each, start, end) for _, start, end, each in mentions]
            return page.mentions.values[mention], tuple(dict.fromkeys(spans))
        is_long = page.profile.fields[field].kind is Kind.LONG_TEXT
        stretches = [stretch(page, start, end, is_long) for _, start, end, _ in mentions]
        habit = self._habits.get(page.profile.identities[field], NO_HABIT)
        value = written(page, field, page.tokens.text[slice(*stretches[0])], habit)
        return value, tuple([page.source_of(mentions[0][1], *characters) for characters in stretches])

    def _losers(self, contenders: list[int]) -> set[int]:
        """Each value is judged by itself, so two may want the same words. The best path then decides."""
        if len(contenders) < 2 or not self._crowded_out(contenders):
            return set()
        on_path = set(self._beliefs.contender[self._beliefs.best_path()].tolist())
        return self._crowded_out(sorted(contenders, key=lambda contender: contender not in on_path))

    def _crowded_out(self, contenders: list[int]) -> set[int]:
        """The values whose every mention overlaps an earlier value's. A name may also imply a tick, and
        some fields hold other values, though a description does not hold another."""
        fields, losers = self._page.profile.fields, set()
        in_values, in_descriptions = set[int](), set[int]()
        for contender in contenders:
            if not (mentions := self._mentions.get(contender)):
                continue
            kind = fields[field := mentions[0][0]].kind
            if kind is Kind.LONG_TEXT or (self._page.chained[field] and kind is not Kind.BOOLEAN):
                used = in_descriptions if kind is Kind.LONG_TEXT else in_values
                for _, start, end, _ in mentions:
                    if used.isdisjoint(words := range(start, end)):
                        used.update(words)
                        break
                else:
                    losers.add(contender)
        return losers

    def _other_reading(self, field: Field, contender: int) -> Item | None:
        """What the same words would mean in another locale."""
        mentions = self._page.mentions
        other = mentions.twins.get(self._mentions[contender][0][-1])
        if other is not None and self._passes(field, mentions.values[other]):
            return mentions.values[other]
        return None


def _filled(
    field: Field, items: list[Alternative], offered: Sequence[Alternative], other_reading: Item | None
) -> Suggestion:
    value: Value
    confidence, value, spans = items[-1].confidence, items[0].value, items[0].spans
    if field.many:
        items.sort(key=lambda item: min(item.spans, default=Span(0, 0)))
        value = tuple([item.value for item in items])
        spans = tuple([span for item in items for span in item.spans])
    status = Status.INFERRED if not spans else Status.SURE if confidence >= SURE else Status.CHECK
    if other_reading is None:
        return Suggestion(status, value, confidence, spans, offered)
    if all(other_reading != alternative.value for alternative in offered):
        offered = (*offered, Alternative(other_reading, min(LEAST_ALTERNATIVE, 1 - confidence), spans))
    return Suggestion(status, value, confidence, spans, offered, AMBIGUITIES[field.kind])
