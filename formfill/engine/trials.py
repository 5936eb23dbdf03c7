"""A simulated person, who mends a fill until it is what was saved (Kristjansson et al. 2004)."""

import datetime
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache
from random import Random
from typing import NamedTuple

from formfill.engine.items import items_of
from formfill.engine.results import Corrections, Filled, Status, Suggestion
from formfill.engine.schema import Example, Item, Value

FIRST_OFFERS = 3
Items = frozenset[Item]


@dataclass(frozen=True)
class Outcome:
    """One field of one paste."""

    saved: Items
    filled: Items
    offered: Items
    confidence: float
    # The chance that the field needs no edit, whether it was filled or left blank.
    certainty: float
    many: bool
    is_shown: bool

    @property
    def edits(self) -> int:
        """Typing over a value is one edit. In a list, so is each item to add or to remove."""
        differences = len(self.saved ^ self.filled)
        return differences if self.many else min(differences, 1)


class Trial(NamedTuple):
    fields: Mapping[str, Outcome]
    # The fields whose saved value can be found in the text.
    in_text: frozenset[str]
    unreviewed: frozenset[str]
    uim1: int
    uim2: int
    uim3: int
    # Edits that are gone after looking at one field, and correcting it if it is wrong.
    removed_by_least_confident: float
    removed_by_random: float


class Person:
    def __init__(self, many: Mapping[str, bool], zone: datetime.tzinfo) -> None:
        """`many` has each field's name, and whether it holds several items."""
        self._many, self._zone, self._chance = many, zone, Random(0)

    def attempt(self, example: Example, fill: Callable[[Corrections], Filled]) -> Trial:
        saved = {name: example.values[name] for name in self._many if name in example.values}

        def outcomes(corrections: Corrections) -> dict[str, Outcome]:
            suggestions = fill(corrections).fields
            return {name: self._outcome(name, value, suggestions[name]) for name, value in saved.items()}

        fields = outcomes({})
        edits = sum(outcome.edits for outcome in fields.values())

        @cache
        def left_after(name: str) -> int:
            if not fields[name].edits:
                return edits
            return sum(outcome.edits for outcome in outcomes({name: saved[name]}).values())

        by_doubt = sorted(fields, key=lambda name: fields[name].certainty)
        wrong = [name for name in by_doubt if fields[name].edits]
        uim2 = uim3 = 0
        if wrong:
            uim2, uim3 = (
                fields[name].edits + left_after(name) for name in (self._chance.choice(wrong), wrong[0])
            )

        shown = [name for name in by_doubt if fields[name].is_shown]
        least = edits - left_after(shown[0]) if shown else 0
        random = 0.0
        if hits := [name for name in shown if fields[name].edits]:
            # Only which wrong field is met is drawn; the chance of meeting one is known.
            random = (edits - left_after(self._chance.choice(hits))) * len(hits) / len(shown)

        in_text = frozenset(
            name for name, pinned in fill(saved).fields.items() if name in saved and pinned.spans
        )
        return Trial(fields, in_text, example.unreviewed, edits, uim2, uim3, least, random)

    def _outcome(self, name: str, saved: Value | None, suggestion: Suggestion) -> Outcome:
        offers: list[tuple[Value | None, float]] = [(o.value, o.confidence) for o in suggestion.alternatives]
        if suggestion.status is Status.CANDIDATE:
            offers.insert(0, (suggestion.value, suggestion.confidence))
        return Outcome(
            saved=self._items(saved),
            filled=self._items(suggestion.value if suggestion.filled else None),
            offered=frozenset().union(*(self._items(value) for value, _ in offers[:FIRST_OFFERS])),
            confidence=suggestion.confidence,
            certainty=suggestion.confidence if suggestion.filled else 1 - (offers[0][1] if offers else 0),
            many=self._many[name],
            is_shown=suggestion.value is not None,
        )

    def _items(self, value: Value | None) -> Items:
        """A box that is not ticked takes no edit, so it counts as empty."""
        return frozenset(self._comparable(item) for item in items_of(value) if item is not False)

    def _comparable(self, item: Item) -> Item:
        if isinstance(item, str):
            return " ".join(item.casefold().split())
        if isinstance(item, datetime.datetime) and item.tzinfo:
            return item.astimezone(self._zone).replace(tzinfo=None)
        return item
