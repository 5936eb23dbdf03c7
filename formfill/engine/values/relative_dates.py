"""Dates counted from today: "tomorrow", "next Friday", "in 3 weeks"."""

import calendar
import datetime
import re
from collections.abc import Container, Iterator

from formfill.engine.values.language import Language, per_language
from formfill.engine.values.patterns import WORD_END, WORD_START, any_of, ending_at
from formfill.engine.values.reading import Passage, Reading, Tags, rank_tags
from formfill.engine.values.searching import WordSearch

_DAYS = {"day": 1, "week": 7}
_MONTHS = {"month": 1, "year": 12}
_WORD_BEFORE = re.compile(r"\b\w+ \Z")


class _RelativeWords:
    def __init__(self, language: Language) -> None:
        self.offsets = {word: int(days) for word, days in language.meanings("days_from_today").items()}
        self.weekdays = language.calendar("days", "wide")
        self.units = {
            word: unit for word, unit in language.meanings("units").items() if unit in _DAYS | _MONTHS
        }
        self.counts = {
            word: int(value) for word, value in language.meanings("numbers").items() if value.isdigit()
        }
        self.counts |= dict.fromkeys(language.words("articles"), 1)
        self.directions = {
            word: direction
            for direction, name in ((1, "next"), (0, "this"), (-1, "last"))
            for word in language.words(name)
        }
        self.month_ends = language.words("end_of_month")
        anchors = [*self.offsets, *self.month_ends, *self.weekdays, *self.units, *language.words("not_dates")]
        self.anchor = WordSearch(rf"\b{any_of(anchors)}{WORD_END}", anchors)
        direction = any_of(self.directions)
        self.direction_before = re.compile(rf"{WORD_START}({direction}) \Z")
        self.direction_after = re.compile(rf" ({direction}){WORD_END}")
        week = any_of(word for word, unit in self.units.items() if unit == "week")
        coming = language.pattern("next")
        next_week = rf"(?:{coming} {week}|{week} {coming})"
        filler = rf"(?:{language.pattern('of', 'before_date')} ){{0,2}}"
        self.next_week_after = re.compile(rf",? {filler}{next_week}{WORD_END}")
        self.next_week_before = re.compile(rf"{WORD_START}{next_week},? {filler}\Z")
        self.count_before = re.compile(
            rf"\b(?:(?P<ahead>{language.pattern('in')} )|(?P<back>{language.pattern('ago_before')} ))?"
            rf"(?P<count>[0-9]{{1,3}}|{any_of(self.counts)}) \Z"
        )
        self.count_after = re.compile(
            rf" (?:(?P<back>{language.pattern('ago_after')})|{language.pattern('from_now')}){WORD_END}"
        )


_get_words = per_language(_RelativeWords)


def read_relative_dates(passage: Passage, dated_weekdays: Container[int]) -> Iterator[Reading]:
    """A weekday that starts at one of `dated_weekdays` only introduces a full date."""
    words, today = _get_words(passage.language), passage.today
    covered = 0
    for match in words.anchor.finditer(passage):
        word = match[0]
        if word in words.offsets:
            tags = ("relative", "part") if _may_end_a_name(passage.text, *match.span()) else ("relative",)
            yield Reading(*match.span(), _shift(today, words.offsets[word], "day"), tags)
        elif word in words.month_ends:
            last = calendar.monthrange(today.year, today.month)[1]
            yield Reading(*match.span(), today.replace(day=last), ("relative", "no-day"))
        elif word in words.weekdays and match.start() not in dated_weekdays:
            for reading in _weekday(match, words, today):
                covered = reading.end
                yield reading
        elif word in words.units and match.start() >= covered:
            yield from _counted(match, words, today)


def _may_end_a_name(text: str, start: int, end: int) -> bool:
    """As in "Farming Today". "Due Today" looks the same, so the date is still read."""
    before = text[start:end].istitle() and ending_at(_WORD_BEFORE, text, start, 24)
    return bool(before and before[0][0].isupper())


def _weekday(match: re.Match[str], words: _RelativeWords, today: datetime.date) -> Iterator[Reading]:
    text, (start, end) = match.string, match.span()
    in_this_week = words.weekdays[match[0]] - today.weekday()
    ahead = in_this_week % 7
    if week := words.next_week_after.match(text, end) or ending_at(words.next_week_before, text, start, 32):
        start, end, offsets = min(start, week.start()), max(end, week.end()), [in_this_week + 7]
    else:
        start, end, direction = _direction(match, words)
        if direction < 0:
            offsets = [ahead - 7]
        elif direction > 0:
            # Said on a Monday, "next Friday" is this week's to some people and next week's to others.
            offsets = [ahead, ahead + 7] if in_this_week > 0 else [ahead or 7]
        else:
            offsets = [ahead] if ahead else [0, 7]
    for rank, offset in enumerate(offsets):
        tags: Tags = ("relative", "weekday", *rank_tags(rank))
        yield Reading(start, end, _shift(today, offset, "day"), tags)


def _counted(match: re.Match[str], words: _RelativeWords, today: datetime.date) -> Iterator[Reading]:
    unit = words.units[match[0]]
    if before := ending_at(words.count_before, match.string, match.start(), 28):
        after = words.count_after.match(match.string, match.end())
        if after or before["ahead"] or before["back"]:
            count = words.counts[before["count"]] if before["count"] in words.counts else int(before["count"])
            sign = -1 if before["back"] or (after and after["back"]) else 1
            if count < 1000:
                day = _shift(today, sign * count, unit)
                yield Reading(before.start(), (after or match).end(), day, ("relative",))
    elif unit != "day":
        start, end, direction = _direction(match, words)
        if direction:
            yield Reading(start, end, _shift(today, direction, unit), ("relative", "no-day"))


def _direction(match: re.Match[str], words: _RelativeWords) -> tuple[int, int, int]:
    """The span with its "next", "this" or "last", and 1, 0 or -1 for them."""
    start, end = match.span()
    if before := ending_at(words.direction_before, match.string, start, 16):
        return before.start(), end, words.directions[before[1]]
    if after := words.direction_after.match(match.string, end):
        return start, after.end(), words.directions[after[1]]
    return start, end, 0


def _shift(day: datetime.date, count: int, unit: str) -> datetime.date:
    if unit in _DAYS:
        return day + datetime.timedelta(days=count * _DAYS[unit])
    year, month = divmod(day.year * 12 + day.month - 1 + count * _MONTHS[unit], 12)
    return datetime.date(year, month + 1, min(day.day, calendar.monthrange(year, month + 1)[1]))
