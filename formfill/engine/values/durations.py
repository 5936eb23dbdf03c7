"""Lengths of time: "90 min", "1h30", "an hour and a half", "1:30:00", "PT1H30M"."""

import datetime
import re
from collections.abc import Iterator
from decimal import Decimal

from formfill.engine.values.language import Language, per_language
from formfill.engine.values.numbers import read_numbers
from formfill.engine.values.patterns import WORD_END, any_of, ending_at
from formfill.engine.values.reading import Passage, Reading, Tags
from formfill.engine.values.units import UNITS

_COLONS = re.compile(
    r"([0-9](?<![0-9:].)[0-9]{0,2}):([0-5][0-9])(?::([0-5][0-9]))?(?![0-9]|:[0-9]| ?[ap]\.?m\b)"
)
_AMOUNT = r"([0-9]{1,6}(?:\.[0-9]{1,6})?)"
_ISO = re.compile(
    rf"P(?<!\w.)(?=T?[0-9])(?:{_AMOUNT}W)?(?:{_AMOUNT}D)?(?:T(?:{_AMOUNT}H)?(?:{_AMOUNT}M)?(?:{_AMOUNT}S)?)?\b"
)
_ISO_UNITS = ("week", "day", "h", "min", "s")
# Too ambiguous alone, but clear after a larger unit: "1h 30m 10s".
_LETTERS = {"d": "day", "m": "min", "s": "s"}
_SMALLER = {"h": "min", "min": "s"}
# What a count cannot follow: "A4 days", and the minutes of "1:30 h".
_ATTACHED = re.compile(r"(?:[^\W\d_]|[0-9]:)\Z")
_LONGEST = 1000 * UNITS["year"].size


class _DurationWords:
    def __init__(self, language: Language) -> None:
        spellings = language.meanings("units")
        self.units = {word: unit for word, unit in spellings.items() if UNITS[unit].dimension == "duration"}
        self.halves = {word for word, value in language.meanings("numbers").items() if value == "0.5"}
        whole, half, article = any_of(self.units), any_of(self.halves), language.pattern("articles")
        self.any_unit = re.compile(rf"{whole}{WORD_END}|[0-9][dms]\b")
        self.units |= _LETTERS
        joiner = language.pattern("number_joiners")
        self.unit = re.compile(rf"\+?[ -]?({whole}|(?<=[0-9])[dms]){WORD_END}")
        self.shares = dict.fromkeys(self.halves, "0.5") | language.meanings("shares")
        self.one = re.compile(rf"\b(?:({any_of(self.shares)}) )?{article}(?= {whole}{WORD_END})")
        self.more = re.compile(
            # A full stop may end an abbreviation: "2 hrs. 30 min."
            rf"(?:,|(?<![a-z]{{4}})\.)? ?(?:{joiner} )?"
            rf"(?:(?P<count>[0-9]{{1,3}}) ?(?P<unit>{any_of(self.units)})|(?P<half>{half})){WORD_END}"
            r"| ?(?P<rest>[0-5][0-9])(?![0-9]|[.,:/][0-9])(?:(?<! ..)|(?! ?[a-z]))"
        )


_get_words = per_language(_DurationWords)


def read_durations(passage: Passage) -> list[Reading]:
    folded = passage.folded
    words = _get_words(passage.language)
    readings = [*_with_colons(folded), *_iso(passage.text)]
    if words.any_unit.search(folded):
        counts = read_numbers(passage) + [
            Reading(*match.span(), Decimal(words.shares.get(match[1], 1)), ("word",))
            for match in words.one.finditer(folded)
        ]
        covered = 0
        for count in sorted(counts, key=lambda count: (count.start, -count.end)):
            if (count.start >= covered or "other" in count.tags) and (
                reading := _counted(count, folded, words)
            ):
                readings.append(reading)
                covered = reading.end
    return readings


def _counted(count: Reading, text: str, words: _DurationWords) -> Reading | None:
    """The duration that a number opens, with any smaller parts after it."""
    if match := words.unit.match(text, count.end):
        unit, end = words.units[match[1]], match.end()
    elif count.unit in words.units.values():  # The start of "2-3 hours".
        unit, end = count.unit, count.end
    else:
        return None
    assert isinstance(count.value, Decimal)
    seconds = count.value * UNITS[unit].size
    if "ordinal" in count.tags or ending_at(_ATTACHED, text, count.start, 2) or not 0 <= seconds < _LONGEST:
        return None
    tags = tuple(tag for tag in count.tags if tag in ("other", "word", "range-start", "range-end"))
    if unit in ("month", "year"):
        seconds, tags = seconds - seconds % UNITS["day"].size, (*tags, "approximate")
    first_end = end
    while match and (more := words.more.match(text, end)):
        if more["half"]:
            seconds, end = seconds + UNITS[unit].size / 2, more.end()
            break
        smaller = words.units[more["unit"]] if more["unit"] else _SMALLER.get(unit)
        if not smaller or UNITS[smaller].size >= UNITS[unit].size:
            break
        seconds += int(more["count"] or more["rest"]) * UNITS[smaller].size
        unit, end = smaller, more.end()
    return _reading((count.start, end), seconds, tags if end == first_end else (*tags, "compound"))


def _with_colons(text: str) -> Iterator[Reading]:
    for match in _COLONS.finditer(text):
        minutes = int(match[1]) * 60 + int(match[2])
        yield _reading(match.span(), minutes * 60 + int(match[3] or 0), ("colon",))
        if not match[3]:
            yield _reading(match.span(), minutes, ("colon", "other"))


def _iso(text: str) -> Iterator[Reading]:
    for match in _ISO.finditer(text):
        parts = zip(match.groups(), _ISO_UNITS, strict=True)
        if any(match.groups()):
            yield _reading(
                match.span(), sum(Decimal(n or 0) * UNITS[unit].size for n, unit in parts), ("iso",)
            )


def _reading(span: tuple[int, int], seconds: Decimal | int, tags: Tags) -> Reading:
    return Reading(*span, datetime.timedelta(seconds=float(seconds)), tags)
