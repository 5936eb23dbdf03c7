"""Numbers as a field would hold them, and the amounts of a text that add up."""

from decimal import Decimal
from itertools import combinations

from formfill.engine.schema import Field, Kind
from formfill.engine.values import Reading, in_unit, may_be_in

MOST_ADDENDS = 40
# Tax is a small share of what it is added to; change from a banknote can be any.
SMALL_SHARE = 0.28
# Rounding may tidy a value, but half a year is neither 0 years nor 1.
MOST_ROUNDED_AWAY = Decimal("0.05")


def places_of(field: Field) -> int | None:
    return 0 if field.kind is Kind.INTEGER else field.decimal_places


def in_field(reading: Reading, field: Field, unit: str | None) -> tuple[Decimal, tuple[str, ...]]:
    """The number in the field's unit. Only a conversion or a fraction is rounded."""
    value, tags = reading.value, reading.tags
    assert isinstance(value, Decimal)
    inexact = "fraction" in tags and field.kind is Kind.DECIMAL
    if unit == "percent":
        tags = (*_as_percentage(reading, value), *tags)
    elif unit and reading.unit:
        if (converted := in_unit(reading, unit)) is not None:
            tags = ("right-unit", *tags)
            if reading.unit != unit:
                value, inexact = converted, True
        elif not may_be_in(reading, unit):
            tags = ("wrong-unit", *tags)
    if inexact and (places := places_of(field)) is not None and value.adjusted() + places < 20:
        rounded = round(value, places)
        if abs(rounded - value) <= abs(value) * MOST_ROUNDED_AWAY:
            value = rounded
    return value, tags


def _as_percentage(reading: Reading, value: Decimal) -> tuple[str, ...]:
    tags = reading.tags
    if "percent" in tags:
        return ("right-unit",)
    is_amount = "money" in tags or (value > 100 and ("two-decimals" in tags or "grouped" in tags))
    return ("wrong-unit",) if is_amount or reading.unit else ()


def with_sums(readings: list[Reading]) -> list[Reading]:
    """Tags the amounts of one text that add up, as a subtotal and its tax do to the total."""
    cents = {
        position: round(float(value) * 100)
        for position, (_, _, value, tags, _) in enumerate(readings)
        if ("money" in tags or "two-decimals" in tags) and "other" not in tags
        if isinstance(value, Decimal) and 0 < value < 10**15
    }
    if len(cents) < 3:
        return readings
    largest = sorted(set(cents.values()), reverse=True)[:MOST_ADDENDS]
    known, roles = set(largest), dict[int, str]()
    for total, part in combinations(largest, 2):
        if total - part in known and total < 2 * part:
            share = "small" if total - part <= SMALL_SHARE * part else "large"
            for amount, role in (total, "sum"), (part, "base"), (total - part, "extra"):
                if share == "small" or not roles.get(amount, "").startswith("small"):
                    roles[amount] = f"{share}-{role}"
    tagged = readings.copy()
    for position, amount in cents.items():
        if amount in roles:
            tagged[position] = readings[position]._replace(tags=(roles[amount], *readings[position].tags))
    return tagged
