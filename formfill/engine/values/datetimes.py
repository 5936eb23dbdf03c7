"""Moments: ISO and iCalendar forms, and a date and a time side by side or on neighbouring lines."""

import datetime
import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from formfill.engine.values.dates import read_dates
from formfill.engine.values.language import Language, per_language
from formfill.engine.values.patterns import any_of
from formfill.engine.values.reading import Passage, Reading
from formfill.engine.values.times import WESTERN_OFFSET, read_times

_ISO = re.compile(
    r"[12](?<![0-9].)[0-9]{3}(?:-[0-9]{2}-[0-9]{2}T[0-9]{2}:[0-9]{2}(?::[0-9]{2}(?:\.[0-9]{1,9})?)?"
    r"|[0-9]{4}T[0-9]{4}(?:[0-9]{2})?)(?:Z|[+-][0-9]{2}(?::?[0-9]{2})?)?(?![0-9])"
)
_ZONE = re.compile(
    rf"(?: ?(?:utc|gmt)(?![a-z])|z\b|(?= ?\+| -[01][0-9][03]0)|(?<=[0-9])(?={WESTERN_OFFSET}))"
    r"(?: ?(?P<sign>[+-])(?P<hours>1[0-4]|0?[0-9])(?::?(?P<minutes>[0-5][0-9]))?(?![0-9]))?"
)
# The rest of one line or cell, and the label of the next.
_NEXT_LINE = re.compile(r"[^0-9\n\t|]{0,16}+(?:\n\n?|[\t|])[^0-9\n\t|]{0,28}")


class _Gaps(NamedTuple):
    date_to_time: re.Pattern[str]
    time_to_date: re.Pattern[str]


@per_language
def _get_gaps(language: Language) -> _Gaps:
    marks = "[ ,.;@|·•/(-]{0,4}"
    weekday = any_of(language.calendar("days", "wide", "abbreviated"))
    article = rf"(?:{language.pattern('before_date', 'of')} ){{0,2}}"
    return _Gaps(
        re.compile(rf"{marks}(?:{language.pattern('at', 'from', 'between', 'before_date')} ){{0,2}}"),
        re.compile(rf"(?: [a-z]{{1,3}}t\b)?{marks}{article}(?:{weekday}\.?,? {article})?"),
    )


def read_datetimes(passage: Passage) -> list[Reading]:
    readings = list(_iso(passage.text))
    times = read_times(passage)
    if times:
        text, dates = passage.folded, read_dates(passage)
        readings += _side_by_side(text, dates, times, passage.language)
        taken = {position for reading in readings for position in range(reading.start, reading.end)}
        dates, times = ([each for each in found if each.start not in taken] for found in (dates, times))
        readings += _apart(text, dates, times)
    return readings


def _iso(text: str) -> Iterator[Reading]:
    for match in _ISO.finditer(text):
        try:
            moment = datetime.datetime.fromisoformat(match[0])
        except ValueError:
            continue
        yield Reading(*match.span(), moment, ("iso", "aware") if moment.tzinfo else ("iso",))


def _side_by_side(
    text: str, dates: list[Reading], times: list[Reading], language: Language
) -> Iterator[Reading]:
    gaps = _get_gaps(language)
    dates_from, dates_until = defaultdict(list), defaultdict(list)
    for date in dates:
        dates_from[date.start].append(date)
        if gap := gaps.date_to_time.match(text, date.end):
            dates_until[gap.end()].append(date)
    groups = _by_start(times)

    for index, group in enumerate(groups):
        if "range-end" in group[0].tags:
            continue
        ends = groups[index + 1] if "range-start" in group[0].tags else []
        start, last = group[0].start, (ends or group)[0].end
        zone, zone_end = _zone(text, last)
        gap = gaps.time_to_date.match(text, zone_end)
        following = []
        if gap:
            # A weekday may be the date, or only introduce it.
            following = [date for at in range(zone_end, gap.end() + 1) for date in dates_from.get(at, ())]
        for date in dates_until.get(start) or following:
            for time in group:
                end = time.end if ends else max(date.end, zone_end)
                yield _combine(date, time, zone, (min(date.start, start), end))
            for time in ends:
                yield _combine(date, time, zone, (time.start, max(date.end, time.end)), group[0])


def _apart(text: str, dates: list[Reading], times: list[Reading]) -> Iterator[Reading]:
    """The moment has the date's span, where its label is; the end of a range has its own time's."""
    # "22.07.26" is not the time of the date above it.
    day_starts = {date.start for date in dates if "no-year" not in date.tags}
    time_groups = [group for group in _by_start(times) if group[0].start not in day_starts]
    starts = [group[0].start for group in time_groups]
    used = set()
    for days in _by_start(dates):
        after = bisect_left(starts, days[0].end)
        if after < len(starts) and _NEXT_LINE.fullmatch(text, days[0].end, starts[after]):
            index = after
        elif after and _NEXT_LINE.fullmatch(text, time_groups[after - 1][0].end, days[0].start):
            index = max(0, after - 1 - ("range-end" in time_groups[after - 1][0].tags))
        else:
            continue
        if index in used:
            continue
        used.add(index)
        group = time_groups[index]
        ends = time_groups[index + 1 : index + 2] if "range-start" in group[0].tags else []
        zone, _ = _zone(text, (ends[0] if ends else group)[0].end)
        for day in days:
            date = day._replace(tags=("apart", *day.tags))
            yield from (_combine(date, time, zone, date[:2]) for time in group)
            yield from (_combine(date, time, zone, time[:2], group[0]) for end in ends for time in end)


def _by_start(readings: list[Reading]) -> list[list[Reading]]:
    by_start = attrgetter("start")
    return [list(group) for _, group in groupby(sorted(readings, key=by_start), by_start)]


def _zone(text: str, position: int) -> tuple[datetime.tzinfo | None, int]:
    match = _ZONE.match(text, position)
    if not match or not match[0]:
        return None, position
    offset = datetime.timedelta(hours=int(match["hours"] or 0), minutes=int(match["minutes"] or 0))
    return datetime.timezone(-offset if match["sign"] == "-" else offset), match.end()


def _combine(
    date: Reading,
    time: Reading,
    zone: datetime.tzinfo | None,
    span: tuple[int, int],
    opening: Reading | None = None,
) -> Reading:
    """`opening` is the start of the range that `time` ends, which may be on the day before."""
    assert isinstance(date.value, datetime.date)
    assert isinstance(time.value, datetime.time)
    moment = datetime.datetime.combine(date.value, time.value, zone)
    if opening and isinstance(opening.value, datetime.time) and time.value < opening.value:
        moment += datetime.timedelta(days=1)
    tags = (*date.tags, *time.tags, *(("aware",) if zone else ()))
    return Reading(*span, moment, tuple(dict.fromkeys(tags)))
