"""Numbers as a field would hold them, and the amounts of a text that add up."""

from decimal import Decimal
from itertools import combinations

from formfill.engine.schema import Field, Kind
from formfill.engine.values import Reading, in_unit

MOST_ADDENDS = 40
# Tax is a small share of what it is added to; change from a banknote can be any.
SMALL_SHARE = 0.28
# The unit of a price. "450 pounds", "1.2m" and "800 month" may be prices; "5 kg" is none.
MONEY, MAY_BE_MONEY = "money", frozenset({"lb", "m", "h", "day", "week", "month", "year"})


def places_of(field: Field) -> int | None:
    return 0 if field.kind is Kind.INTEGER else field.decimal_places


def in_field(reading: Reading, field: Field, unit: str | None) -> tuple[Decimal, tuple[str, ...]]:
    """The number in the field's unit. Only a conversion or a fraction is rounded."""
    value, tags = reading.value, reading.tags
    assert isinstance(value, Decimal)
    inexact = "fraction" in tags and field.kind is Kind.DECIMAL
    if unit == MONEY:
        if reading.unit and reading.unit not in MAY_BE_MONEY and "money" not in tags:
            tags = ("wrong-unit", *tags)
    elif unit and reading.unit:
        converted = in_unit(reading, unit)
        tags = ("wrong-unit" if converted is None else "right-unit", *tags)
        if converted is not None and reading.unit != unit:
            value, inexact = converted, True
    if inexact and (places := places_of(field)) is not None and value.adjusted() + places < 20:
        value = round(value, places)
    return value, tags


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
