"""Times of day in words: "half past three", "halb acht", "a las 8 y media", "seven pm"."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from formfill.engine.values.language import Language, per_language
from formfill.engine.values.patterns import LETTER, WORD_END, any_of
from formfill.engine.values.reading import Passage
from formfill.engine.values.searching import WordSearch

_HOURS = [str(hour) for hour in range(1, 25)]


class SpokenTime(NamedTuple):
    start: int
    end: int
    hour: int
    # From the hour: negative for "quarter to".
    minutes: int
    # The words that give the part of the day, if any.
    period: str
    # Whether it is a time even with no "at" before it.
    evident: bool


class SpokenTimes:
    def __init__(self, language: Language) -> None:
        self.leads, self.trails, self.named = (
            {phrase: int(number) for phrase, number in language.meanings(table).items()}
            for table in ("minutes_before_hour", "minutes_after_hour", "hours")
        )
        self.hours = self.named | {
            word: int(value) for word, value in language.meanings("numbers").items() if value in _HOURS
        }
        self.articles = language.words("articles")
        self.oclock = language.words("oclock")
        self.unit = re.compile(rf"[ -]{any_of(language.meanings('units'))}{WORD_END}")
        sequels = language.words("before_date", "of", "until", "and", "in", "this", "next", "at")
        sequels |= {*language.meanings("days_from_today"), *language.calendar("days", "wide")}
        self.counted = re.compile(rf"[ -](?!{any_of(sequels)}{WORD_END}){LETTER}")
        periods = language.words("am", "pm", "night") - language.words("false_friends")
        self.time = WordSearch(
            rf"\b(?<![0-9][:.,/])(?:(?P<lead>{any_of(self.leads)}) )?"
            rf"(?P<hour>{any_of(self.hours)}{WORD_END}|(?:2[0-4]|1[0-9]|[1-9])(?![0-9]|[:.,/][0-9]))"
            rf"(?: ?(?P<clock>{language.pattern('clock')}){WORD_END})?"
            rf"(?:[ -](?P<trail>{any_of(self.trails)}){WORD_END})?"
            rf"(?: ?(?P<period>{any_of(periods)}){WORD_END})?",
            [*self.leads, *self.hours],
        )
        # Only these can follow an hour in digits, which the search by words would miss.
        self.trail_ends = WordSearch("", [trail.split()[-1] for trail in self.trails])

    def find(self, passage: Passage) -> Iterator[SpokenTime]:
        text = passage.folded
        everywhere = self.trail_ends.openers(passage)
        for match in self.time.pattern.finditer(text) if everywhere else self.time.finditer(passage):
            lead, hour, clock, trail, period = match.groups()
            has_minutes = lead or trail
            if not has_minutes and (hour not in self.hours or hour in self.named):
                continue
            if hour in self.articles and not (clock or trail or period):
                continue
            evident = bool(lead or period or clock in self.oclock or hour in self.named)
            # "Half 2 kg" and "after two cold nights" count things.
            if not (period or clock) and (self.unit if evident else self.counted).match(text, match.end()):
                continue
            minutes = self.leads[lead] if lead else self.trails.get(trail, 0)
            number = self.hours[hour] if hour in self.hours else int(hour)
            yield SpokenTime(*match.span(), number, minutes, period or "", evident)


get_spoken_times = per_language(SpokenTimes)
