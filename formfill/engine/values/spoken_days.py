"""A day of the month in words, beside the month's name: "the second of October", "end of March"."""

import re
from typing import NamedTuple

from formfill.engine.values.language import Language, per_language
from formfill.engine.values.number_words import get_number_words
from formfill.engine.values.patterns import WORD_END, WORD_START, any_of, ending_at
from formfill.engine.values.reading import Tags

# Stands for the last day of whichever month it is.
LAST_DAY = -1


class SpokenDay(NamedTuple):
    """The span takes in the month's name."""

    start: int
    end: int
    day: int
    tags: Tags


class SpokenDays:
    def __init__(self, language: Language) -> None:
        self.numbers = get_number_words(language)
        self.months = language.calendar("months", "wide")
        self.doubtful = language.words("doubtful_months")
        self.articles = language.words("articles")
        self.parts = {phrase: int(day) for phrase, day in language.meanings("parts_of_month").items()}
        self.part_before = re.compile(rf"{WORD_START}({any_of(self.parts)})[ -]\Z")
        self.number_before = re.compile(
            rf"(?P<day>{self.numbers.phrase.pattern.pattern})(?P<link> {language.pattern('of')})? \Z"
        )
        self.street_before = re.compile(rf"{WORD_START}{language.pattern('streets')}\.? \Z")
        self.ordinal_after = re.compile(
            rf"(?P<link> the)? (?P<day>{any_of(self.numbers.ordinals)}){WORD_END}(?! of )"
        )

    def find(self, month: re.Match[str], has_year: bool) -> SpokenDay | None:
        """`month` is a month's name in folded text, with no day in digits."""
        text, (start, end) = month.string, month.span()
        if part := ending_at(self.part_before, text, start, 24):
            return SpokenDay(part.start(), end, self.parts[part[1]], ("no-day",))
        if month[0] not in self.months:
            return None
        match = ending_at(self.number_before, text, start, 32) or self.ordinal_after.match(text, end)
        if (
            not match
            or match["day"] in self.articles
            or ending_at(self.street_before, text, match.start(), 12)
        ):
            return None
        # "The first may be late" has no date.
        if month[0] in self.doubtful and not (match["link"] or has_year):
            return None
        days = [value for _, _, value, _ in self.numbers.in_phrase(text, *match.span("day"))]
        if len(days) != 1 or days[0] not in range(1, 32):
            return None
        return SpokenDay(min(start, match.start()), max(end, match.end()), int(days[0]), ("word",))


get_spoken_days = per_language(SpokenDays)
