"""Draws the numbers, dates and times that facts describe."""

import datetime
import math
from collections.abc import Callable
from decimal import Decimal
from random import Random
from typing import Any

from practice.domains import Fact

CENT = Decimal("0.01")


def draw(fact: Fact, rng: Random, today: datetime.date, value_of: Callable[[str], Any]) -> Any:
    """`value_of` gives the facts that this one follows from."""
    if terms := fact.related("sum"):
        first, second = map(value_of, terms)
        return first + (datetime.timedelta(int(second)) if fact.type == "date" else second)
    if terms := fact.related("difference"):
        return value_of(terms[0]) - value_of(terms[1])
    if factors := fact.related("product"):
        return math.prod(map(value_of, factors))
    base = value_of(fact.settings["of"]) if "of" in fact.settings else None
    low, high = fact.bounds
    match fact.type:
        case "year":
            return Decimal(today.year + rng.randint(int(low), int(high)))
        case "date":
            if base is None and low <= 1 <= high and rng.random() < 0.25:
                low, high = max(low, -1), min(high, 6)
            return (base or today) + datetime.timedelta(rng.randint(int(low), int(high)))
        case "time":
            minutes = rng.randint(int(low), int(high)) * 60 + rng.choice((0, 0, 0, 0, 30, 30, 15, 45))
            if base is not None:
                minutes += base.hour * 60 + base.minute
            elif "exact" in fact.settings:
                minutes += rng.randrange(15)
            return datetime.time(*divmod(min(minutes, 23 * 60 + 45), 60))
        case "duration":
            return datetime.timedelta(minutes=rng.randrange(int(low), int(high) + 1, 15))
    return _number(fact, rng, math.exp(rng.uniform(math.log(low), math.log(high))), base)


def near(value: Decimal, rng: Random) -> Decimal:
    """Another positive number of about the same size, and as round."""
    step = Decimal(10) ** max(value.adjusted() - 1, min(0, value.adjusted())) * rng.randint(1, 5)
    return value - step if value > step and rng.random() < 0.5 else value + step


def _number(fact: Fact, rng: Random, size: float, base: Decimal | None) -> Decimal:
    size *= float(base or 1)
    if step := fact.settings.get("step"):
        rounded = Decimal(step) * round(size / float(step))
        return rounded.quantize(CENT) if "exact" in fact.settings else rounded.normalize()
    if fact.type == "decimal":
        return Decimal(f"{size:.{fact.settings.get('places') or rng.choice('112')}f}")
    if "exact" in fact.settings:
        return Decimal(f"{size:.2f}")
    if fact.type == "money" and size < 300 and rng.random() < 0.6:
        return Decimal(int(size)) + CENT * rng.choice((99, 99, 95, 90, 50, 49, rng.randrange(1, 100)))
    if fact.type == "money" or rng.random() < 0.5:
        size = float(f"{size:.{rng.choice('223')}g}")
    return Decimal(max(1, round(size)))
