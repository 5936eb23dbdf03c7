"""Units of measure. Their spellings are in the word files."""

import datetime
import re
from decimal import Decimal
from typing import NamedTuple

from formfill.engine.values.language import get_language, per_language
from formfill.engine.values.patterns import any_of, fold
from formfill.engine.values.reading import Reading


class Unit(NamedTuple):
    dimension: str
    # In the unit of its dimension whose size is 1.
    size: Decimal


_SIZES = {
    "distance": {
        "mm": "0.001", "cm": "0.01", "m": "1", "km": "1000",
        "in": "0.0254", "ft": "0.3048", "yd": "0.9144", "mi": "1609.344",
    },
    "area": {"m2": "1", "ha": "10000", "km2": "1000000", "ft2": "0.09290304", "acre": "4046.8564224"},
    "weight": {"mg": "0.001", "g": "1", "kg": "1000", "t": "1000000", "oz": "28.349523", "lb": "453.59237"},
    "volume": {"ml": "0.001", "cl": "0.01", "l": "1", "m3": "1000", "gal": "3.785411784"},
    "duration": {
        "s": "1", "min": "60", "h": "3600", "day": "86400",
        "week": "604800", "month": "2629800", "year": "31557600",
    },
    "data": {"kb": "0.001", "mb": "1", "gb": "1000", "tb": "1000000"},
    "power": {"w": "1", "kw": "1000", "hp": "745.69987", "ps": "735.49875"},
    "speed": {"km/h": "1", "mph": "1.609344"},
    "frequency": {"hz": "1", "mhz": "1000000", "ghz": "1000000000"},
    # Only fields ask for these units. A number has them as tags.
    "money": {"money": "1"},
    "percent": {"percent": "1"},
}  # fmt: skip
UNITS = {
    name: Unit(dimension, Decimal(size))
    for dimension, sizes in _SIZES.items()
    for name, size in sizes.items()
}
# What people write after an amount of another dimension: "450 pounds", "800 month", "90m", "64G".
_LOOSELY_WRITTEN = {
    "money": {"lb", "m", "h", "day", "week", "month", "year"},
    "area": {"m", "ft"},
    "volume": {"oz"},
    "duration": {"m"},
    "data": {"g", "t"},
    "speed": {"km", "mi"},
}
_LONGEST_SYMBOL = 3


def in_unit(reading: Reading, unit: str) -> Decimal | None:
    """A number or a duration in the given unit; None if it has no unit, or one of another dimension."""
    value, source = reading.value, reading.unit
    if isinstance(value, datetime.timedelta):
        value, source = Decimal(str(value.total_seconds())), "s"
    if not isinstance(value, Decimal) or not source or UNITS[source].dimension != UNITS[unit].dimension:
        return None
    if source == unit:
        return value
    converted = value * UNITS[source].size / UNITS[unit].size
    return Decimal(f"{converted:.6f}".rstrip("0").rstrip("."))


def may_be_in(reading: Reading, unit: str) -> bool:
    """Whether a number may be in this unit although another dimension's follows it, as "$5 kg" is money."""
    dimension = UNITS[unit].dimension
    return dimension in reading.tags or reading.unit in _LOOSELY_WRITTEN.get(dimension, ())


def unit_named(label: str, language: str) -> str | None:
    """The unit that a field's label or name asks for: "Weight (kg)", "mileage in km", "area_m2"."""
    spellings, pattern, calendar_words, percent = _label_words(language)
    label = fold(label).replace("_", " ").rstrip(" :*.?")
    if percent.search(label):
        return "percent"
    for match in reversed(list(pattern.finditer(label))):
        lead, word = match["lead"], match["unit"]
        if match["rate"] or word in calendar_words:
            continue
        # A symbol that opens a label is some other word: "Min price".
        if lead or len(word) > _LONGEST_SYMBOL or match.end() == len(label):
            return spellings[word]
    return "in" if "(in)" in label else None


@per_language
def _label_words(code: str) -> tuple[dict[str, str], re.Pattern[str], frozenset[str], re.Pattern[str]]:
    language = get_language(code)
    spellings = language.meanings("units")
    pattern = re.compile(
        rf"(?:(?P<rate>/ ?|\b{language.pattern('per')} )"
        rf"|(?P<lead>[(\[]|\b{language.pattern('measured_in')} ))?"
        rf"(?<![\w'])(?P<unit>{any_of(spellings)})(?![\w'-])"
    )
    # "VAT 20%" is an amount, and "Discount (% or amount)" may be.
    sign, either = rf"(?:%|\b{language.pattern('percent', 'percentage')}\b)", language.pattern("or")
    percent = re.compile(
        rf"\A(?!.*(?:[$€£]|{sign} {either} | {either} {sign})).*(?<![0-9])(?<![0-9] ){sign}", re.DOTALL
    )
    return spellings, pattern, language.words("calendar_words"), percent
