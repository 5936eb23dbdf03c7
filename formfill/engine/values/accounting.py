"""Negative amounts as ledgers write them: "(1,200.50)" and "1.200,50-"."""

import re
from decimal import Decimal

from formfill.engine.values.number_sides import CURRENCY_SIGN
from formfill.engine.values.patterns import ending_at
from formfill.engine.values.reading import Reading

_CURRENCY = rf"(?:[a-z]{{0,2}}{CURRENCY_SIGN}|eur|usd|gbp|chf|brl)"
_CLOSING = re.compile(
    rf"(?: ?{_CURRENCY})?(?:(?P<bracket>\))|-(?![-\w]| ?{_CURRENCY}? ?[0-9]))"
    rf"(?P<ends_value>(?: ?{_CURRENCY})?(?:  | ?(?:[\t\n|;]|\Z)))?"
)
_OPENING = re.compile(
    rf"(?P<starts_value>(?:^|[\t\n|;:=]|  |(?<![0-9])(?<![0-9] ){_CURRENCY}) ?)?\((?:{_CURRENCY} ?)?\Z"
)
_AMOUNT = frozenset({"money", "two-decimals", "grouped"})
_OTHERWISE_MEANT = frozenset({"negative", "part", "range-start", "range-end"})


def with_ledger_signs(readings: list[Reading], text: str) -> list[Reading]:
    """Brackets may only enclose an amount, and a dash may only follow it, so both readings are given."""
    likeliest, others = readings.copy(), []
    for index, reading in enumerate(readings):
        closing = _CLOSING.match(text, reading.end)
        if not closing or _AMOUNT.isdisjoint(reading.tags) or not _OTHERWISE_MEANT.isdisjoint(reading.tags):
            continue
        if not closing["bracket"]:
            # "$45-" is a round price.
            signed = "decimals" in reading.tags
        elif opening := ending_at(_OPENING, text, reading.start, 12):
            signed = opening["starts_value"] is not None
        else:
            continue
        assert isinstance(reading.value, Decimal)
        other = reading._replace(value=-reading.value, tags=(*reading.tags, "negative"))
        if signed and closing["ends_value"] is not None:
            likeliest[index], other = other, reading
        others.append(other if "other" in other.tags else other._replace(tags=(*other.tags, "other")))
    return likeliest + others
