"""How one writer spells numbers, dates and times, the same way throughout a text."""

import datetime
from collections.abc import Callable
from decimal import Decimal
from functools import cached_property
from random import Random

from babel.dates import format_date

_FRACTIONS = {Decimal("0.25"): ("¼", "1/4"), Decimal("0.5"): ("½", "1/2"), Decimal("0.75"): ("¾", "3/4")}
_ORDINALS = {1: "st", 2: "nd", 3: "rd", 21: "st", 22: "nd", 23: "rd", 31: "st"}


class UnfitError(Exception):
    """The draw gave a text whose right values are unclear. Draw again."""


class Habits:
    def __init__(
        self, rng: Random, locale: str, home: str, today: datetime.date, expand: Callable[[str], str]
    ) -> None:
        """`home` is the locale of the form, and `expand` gives an alternative of a rule."""
        self.rng, self.locale, self.home, self.today, self.expand = rng, locale, home, today, expand
        self.sloppy = rng.random() < 0.08
        self._kept: dict[str, str] = {}

    def usual(self, rule: str) -> str:
        """The alternative of a rule that this writer sticks to."""
        if rule not in self._kept:
            self._kept[rule] = self.expand(rule)
        return self._kept[rule]

    @cached_property
    def _marks(self) -> dict[int, str]:
        group, point = self.usual("number_marks").split("0")
        return {ord(","): group, ord("."): point}

    def number(self, value: Decimal, style: str = "") -> str:
        if style == "plain":
            return str(value)
        if style == "words" and 2 <= value <= 10 and self.rng.random() < 0.35:
            return self.expand("number_words").split()[int(value) - 2]
        if style == "fraction" and value % 1:
            sign, figures = _FRACTIONS[value % 1]
            return self.rng.choice(("{}" + sign, "{} " + figures)).format(int(value) or "").strip()
        if style == "k" and value >= 10_000 and value % 500 == 0:
            return f"{(value / 1000).normalize():f}".translate(self._marks) + self.usual("thousands")
        return f"{value:,f}".translate(self._marks)

    def date(self, value: datetime.date, style: str = "") -> str:
        ahead = (value - self.today).days
        if style == "plain":
            return value.isoformat()
        if style == "compact":
            return f"{value:%Y%m%d}"
        if style == "day":
            return str(value.day)
        if style == "casual" and -1 <= ahead <= 1:
            return self.expand(("today", "tomorrow", "yesterday")[ahead])
        if style == "casual" and 1 < ahead < 7:
            pattern = self.expand("weekday_pattern")
        elif style in {"casual", "long"} and 0 <= ahead < 170 and self.rng.random() < 0.6:
            pattern = self.usual("yearless_pattern")
        else:
            pattern = self.usual("long_pattern" if style == "long" else "date_pattern")
        if self._misleads(pattern, value):
            pattern = self.usual("long_pattern")
        written = format_date(value, pattern, locale=self.locale)
        return written.replace("^", _ORDINALS.get(value.day, "th"))

    def _misleads(self, pattern: str, value: datetime.date) -> bool:
        """Whether the form's users would swap day and month, or take the wrong century."""
        if pattern.count("y") == 2 and value.year < 1980:
            return True
        numeric = "MMM" not in pattern and pattern[0] in "dM"
        return numeric and value.day <= 12 and (pattern[0] == "M") != (self.home == "en_US")

    def time(self, value: datetime.time, style: str = "") -> str:
        if style in {"plain", "compact"}:
            return f"{value:%H:%M}" if style == "plain" else f"{value:%H%M%S}"
        exact, _, whole = self.usual("time_pattern").partition(";")
        pattern = whole if whole and not value.minute else exact
        if style == "opening" and ("I" not in pattern or value.hour >= 12):  # The "7" of "7-9pm".
            pattern = pattern.removesuffix("Uhr").rstrip("pPq ")
        half = "am" if value.hour < 12 else "pm"
        parts = {"H": f"{value:%H}", "G": str(value.hour), "I": str(value.hour % 12 or 12)}
        parts |= {"M": f"{value:%M}", "p": half, "P": half.upper(), "q": f"{half[0]}.m."}
        return "".join(parts.get(letter, letter) for letter in pattern)

    def duration(self, value: datetime.timedelta) -> str:
        hours, minutes = divmod(value.seconds // 60, 60)
        if not hours or self.rng.random() < 0.3:
            return f"{value.seconds // 60}{self.expand('minutes_unit')}"
        rest = f" {minutes}{self.expand('minutes_unit')}" if minutes else ""
        return f"{hours}{self.expand('hours_unit' if hours > 1 else 'hour_unit')}{rest}"

    def spelling(self, word: str) -> str:
        if not self.sloppy or len(word) < 6 or self.rng.random() < 0.6:
            return word
        at = self.rng.randrange(2, len(word) - 1)
        slip = self.rng.choice((word[at + 1], word[at + 1] + word[at], word[at] + word[at : at + 2]))
        return word[:at] + slip + word[at + 2 :]
