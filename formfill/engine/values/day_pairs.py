"""Two numbers after the name of a day: hours in "Sat 9-5", but a date in "Wed, 4-12"."""

import re
from typing import Literal

from formfill.engine.values.language import Language, per_language
from formfill.engine.values.patterns import WORD_END, any_of, ending_at
from formfill.engine.values.spoken_times import get_spoken_times

# With nothing else to go by, an earlier hour is taken to be in the afternoon.
FIRST_BUSINESS_HOUR = 7


class DayPairs:
    def __init__(self, language: Language) -> None:
        months = any_of(language.calendar("months", "wide", "abbreviated"))
        days = any_of(
            [*language.calendar("days", "wide", "abbreviated"), *language.meanings("days_from_today")]
        )
        until, clock = language.pattern("until"), language.pattern("am", "pm", "clock")
        self._pair = re.compile(
            rf"(?P<first>[0-9]{{1,2}})(?:(?P<dash>-)| ?(?:-|{until}) ?)(?P<last>[0-9]{{1,2}})"
            rf"(?![0-9]|[-.,/][0-9]| ?%|\.? {months}{WORD_END}|{get_spoken_times(language).unit.pattern})"
            rf"(?:(?P<clock>:[0-9]| ?{clock}{WORD_END}|[ap]\b)"
            rf"|(?P<time>,? (?:{language.pattern('at', 'from')} |@ ?)?"
            rf"[0-9]{{1,2}}(?::[0-9]| ?{clock}{WORD_END})))?"
        )
        self._day_before = re.compile(
            rf"(?P<several>{days}\.? ?(?:-|{until}) ?)?\b{days}\.?(?:(?P<comma>,)|:)? \Z"
        )

    def meaning(self, text: str, start: int) -> Literal["hours", "date", ""]:
        """Of the pair that starts here, if one does."""
        pair = self._pair.match(text, start)
        day = pair and ending_at(self._day_before, text, start, 32)
        if not (pair and day):
            return ""
        first, last = int(pair["first"]), int(pair["last"])
        if pair["clock"] or day["several"] or not pair["dash"]:
            return "hours" if last <= 24 else ""
        # A comma is usual before a date, so it takes ordinary hours to outweigh one.
        ordinary = first >= FIRST_BUSINESS_HOUR or first < last < 12
        return "date" if max(first, last) > 24 or pair["time"] or (day["comma"] and not ordinary) else "hours"


get_day_pairs = per_language(DayPairs)
