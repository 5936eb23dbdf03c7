"""Dates written with numbers and month names."""

import calendar
import datetime
import re
from collections.abc import Iterator
from operator import itemgetter
from typing import NamedTuple

from formfill.engine.values.day_pairs import get_day_pairs
from formfill.engine.values.language import Language, per_language
from formfill.engine.values.numerals import full_year
from formfill.engine.values.patterns import LETTER, WORD_END, WORD_START, any_of, ending_at
from formfill.engine.values.reading import Passage, Reading, Tags, rank_tags
from formfill.engine.values.relative_dates import read_relative_dates
from formfill.engine.values.searching import WordSearch, hinted
from formfill.engine.values.spoken_days import LAST_DAY, get_spoken_days

_YEARS = range(1600, 2200)
_LEAD, _CLOSE = datetime.timedelta(days=50), datetime.timedelta(days=120)
# A date further from today may be anything, such as a birthday or a founding day.
_REMOTE = datetime.timedelta(days=3650)
_MARK = r"[-./_\\ ]|\. | [-/] "
# Three numbers; eight digits; the Chinese, Japanese and Korean form; or a day and a month.
_NUMERIC = re.compile(
    # Only a full date may follow another number at a comma, or another ISO date at a slash.
    r"(?<![0-9])(?:(?<![0-9][.,/:])|(?<=,)(?=[0-9]++[-./][0-9]++[-./][0-9])|(?<=/)(?=[0-9]{4}-[0-9]{2}-))(?:"
    rf"(?P<a>(?P<long>[0-9]{{4}})|[0-9]{{1,2}})(?P<mark>{_MARK})"
    r"(?P<b>[0-9]{1,2})(?P=mark)(?P<c>[0-9]{4}|[0-9]{1,2})"
    r"(?![0-9]|[.:][0-9]|/[0-9](?![0-9]{3}-))"
    r"(?:(?<=[0-9]{4})|(?<! [0-9])(?<! [0-9]{2})|(?(long)(?=\.)|(?!)))"
    r"|(?P<compact>(?:19|20)[0-9]{6})(?![0-9])"
    r"|(?:(?P<year>[0-9]{4}) ?[年년] ?)?(?P<month>[0-9]{1,2}) ?[月월] ?(?P<day>[0-9]{1,2}) ?[日号일]"
    r"|(?P<first>[0-9]{1,2})(?:/|\.(?=[0-9]{1,2}\.)|(?P<dash>-)(?![0-9]++-))"
    r"(?P<second>[0-9]{1,2})(?![0-9]|[.,/][0-9])"
    r"(?:(?<=\.[0-9])\.|(?<=\.[0-9]{2})\.)?)"
)
_NUMERIC_HINT = re.compile(
    rf"[0-9](?<![0-9].)(?=[0-9]{{7}}|[0-9]{{0,3}}+(?:[-/][0-9]|({_MARK})[0-9]{{1,2}}\1| ?[年년月월]))"
)


class _Parts(NamedTuple):
    year: int | None
    month: int
    day: int


class _Mention(NamedTuple):
    start: int
    end: int
    # By the order of the parts, such as "dmy", where that is in doubt; else under "".
    parts: dict[str, _Parts]
    tags: Tags


class _Stated(NamedTuple):
    start: int
    day: datetime.date


class _DateWords:
    def __init__(self, language: Language) -> None:
        self.months = language.calendar("months", "wide", "abbreviated")
        self.spoken = get_spoken_days(language)
        self.weekdays = language.calendar("days", "wide", "abbreviated")
        ending = rf"(?:{language.pattern('ordinal_endings')}{WORD_END}|\.(?![0-9]))?"
        of = rf"(?:{language.pattern('of')} )?"
        article = rf"(?:{language.pattern('before_date')} )?"
        weekday = rf"(?:{any_of(self.weekdays)}\.?,? {article})?"
        link = rf" ?(?:[-&]|{language.pattern('until', 'and')}) ?{article}{weekday}"
        day = rf"[0-3]?[0-9](?![0-9]){ending}"
        to_year = rf"(?:(?: ?,)? {{1,2}}{of}|[-/.,]|)"
        year = rf"{to_year}(?P<year>(?:1[6-9]|2[01])[0-9]{{2}}|'[0-9]{{2}})(?![0-9]|:[0-9])"
        not_hour = rf"(?![0-9]|[:.,][0-9]| ?{language.pattern('am', 'pm', 'clock')}{WORD_END})"
        # "June 14, 12 students" has no year.
        count = rf"[0-9]++ (?!{language.pattern('at', 'from', 'until')} ){LETTER}"
        self.month = WordSearch(rf"{WORD_START}{any_of(self.months)}{WORD_END}", self.months)
        self.days_before = re.compile(
            rf"(?<![0-9])(?<![0-9][:.,])(?:(?P<first>{day}){link})?(?P<last>{day})(?:[-/.]| {{1,2}}{of}|)\Z"
        )
        self.year_before = re.compile(r"(?<![0-9])(?:19|20)[0-9]{2}(?=\.?[-/ ]\Z)")
        self.year_after = re.compile(rf"\.?(?:{year}|[-/ ]?(?P<short>[0-9]{{2}}){not_hour})")
        self.full_year_after = re.compile(rf"\.?{year}")
        self.days_after = re.compile(
            rf"\.?(?:[-/]| {{0,2}}){article}(?P<first>{day})(?!:[0-9])(?:{link}(?P<last>{day}){not_hour})?"
            rf"(?:{year}|(?:[-/]|, (?!{count}))(?P<short>[0-9]{{2}}){not_hour})?"
        )
        self.weekday_before = re.compile(rf"{WORD_START}({any_of(self.weekdays)})\.?,? {article}\Z")
        self.born = re.compile(rf"{WORD_START}{language.pattern('born')}\W{{1,4}}{article}\Z")
        self.link = re.compile(link)


_get_words = per_language(_DateWords)


def read_dates(passage: Passage) -> list[Reading]:
    text, language, today = passage.folded, passage.language, passage.today
    words = _get_words(language)
    found = _in_digits(passage)
    for name in words.month.finditer(passage):
        found += _named(name, words, today.year)
    mentions = sorted([mention for mention in found if mention.parts], key=itemgetter(0, 1))
    readings, dated_weekdays = _resolve(mentions, passage) if mentions else ([], set())
    readings += read_relative_dates(passage, dated_weekdays)
    if len(readings) > 1:
        readings = _mark_ranges(readings, text, words)
    return [Reading(*reading[:3], (*reading.tags, _tense(reading, today))) for reading in readings]


def shown_date_order(passage: Passage) -> str:
    """The order that the text's own full dates settle, if they do."""
    orders, settled = _orders(_in_digits(passage), passage)
    return orders[1] if settled else ""


def _in_digits(passage: Passage) -> list[_Mention]:
    matches = hinted(_NUMERIC, _NUMERIC_HINT, passage.folded) if passage.has_digits else ()
    pairs = get_day_pairs(passage.language)
    return [
        _numeric(match, passage.today.year)
        for match in matches
        if not match["dash"] or pairs.meaning(passage.folded, match.start()) == "date"
    ]


def _resolve(mentions: list[_Mention], passage: Passage) -> tuple[list[Reading], set[int]]:
    """The mentions' readings, and the starts of the weekdays that introduce them."""
    text, today, words = passage.folded, passage.today, _get_words(passage.language)
    orders, settled = _orders(mentions, passage)
    stated = _stated_day(mentions, orders, passage)

    readings = []
    dated_weekdays = set()
    previous = None
    for start, end, parts, tags in mentions:
        weekday = None
        if named := ending_at(words.weekday_before, text, start, 24):
            weekday, tags = words.weekdays[named[1]], (*tags, "weekday")
            dated_weekdays.add(named.start())
        choices = [parts[order] for order in orders if order in parts]
        days = [
            day for choice in choices if (day := _complete(choice, start, stated, previous, weekday, today))
        ]
        days = [day for day in days if day.weekday() == weekday] or days
        if days and "no-year" in tags:
            previous = days[0]
        for rank, day in enumerate(dict.fromkeys(days[:1] if settled else days)):
            readings.append(Reading(start, end, day, tags + rank_tags(rank)))
    return readings, dated_weekdays


def _numeric(match: re.Match[str], this_year: int) -> _Mention:
    tags: Tags = ("numeric",)
    if compact := match["compact"]:
        parts, tags = {"": _Parts(int(compact[:4]), int(compact[4:6]), int(compact[6:]))}, ("compact",)
    elif match["month"]:
        year = int(match["year"]) if match["year"] else None
        parts = {"": _Parts(year, int(match["month"]), int(match["day"]))}
        tags = ("month-name",) if year else ("month-name", "no-year")
    elif match["first"]:
        first, second = int(match["first"]), int(match["second"])
        parts = {"dmy": _Parts(None, second, first), "mdy": _Parts(None, first, second)}
        tags += ("no-year",)
    elif len(match["a"]) == 4:
        parts, tags = {"": _Parts(*map(int, match.group("a", "b", "c")))}, ("numeric", "iso")
    else:
        a, b, c = map(int, match.group("a", "b", "c"))
        year = full_year(c, this_year) if len(match["c"]) == 2 else c
        parts = {"dmy": _Parts(year, b, a), "mdy": _Parts(year, a, b)}
        if len(match["c"]) < 4:
            tags += ("short-year",)
            if len(match["a"]) == 2:
                parts["ymd"] = _Parts(full_year(a, this_year), b, c)
    return _mention(*match.span(), parts, tags)


def _named(name: re.Match[str], words: _DateWords, this_year: int) -> Iterator[_Mention]:
    text, (start, end) = name.string, name.span()
    month = words.months[name[0]]
    year_after = words.year_after.match(text, end)
    days_before = ending_at(words.days_before, text, start, 40)
    if days_before:
        tail_end = year_after.end() if year_after else end
        yield from _days(days_before, month, year_after, (days_before.start(), tail_end), this_year)
        if year_after and year_after["short"] and " " in year_after[0]:  # It may not be a year.
            yield from _days(days_before, month, None, (days_before.start(), end), this_year)
    days_after = words.days_after.match(text, end)
    if not (days_before or days_after):
        yield from _without_digits(name, words, this_year)
    elif days_after:
        year_before = ending_at(words.year_before, text, start, 6)
        if days_after["year"] or days_after["short"]:
            yield from _days(days_after, month, days_after, (start, days_after.end()), this_year)
        elif year_before:
            parts = _Parts(int(year_before[0]), month, _number(days_after["first"]))
            yield _mention(year_before.start(), days_after.end(), {"": parts}, ("month-name",))
        elif not days_before:
            last = days_after.end() - days_after[0].endswith(".")
            yield from _days(days_after, month, None, (start, last), this_year)


def _without_digits(name: re.Match[str], words: _DateWords, this_year: int) -> Iterator[_Mention]:
    """A month whose day is in words; failing that, its first day, if it has a year."""
    year_after = words.full_year_after.match(name.string, name.end())
    if spoken := words.spoken.find(name, bool(year_after)):
        start, end, day, tags = spoken
        year_after = words.full_year_after.match(name.string, end)
        year, year_tags = _year(year_after, this_year)
        tags += year_tags
    elif year_after:
        start, end, day, tags = *name.span(), 1, ("no-day",)
        year, _ = _year(year_after, this_year)
    else:
        return
    parts = _Parts(year, words.months[name[0]], day)
    yield _mention(start, year_after.end() if year_after else end, {"": parts}, ("month-name", *tags))


def _days(
    days: re.Match[str], month: int, year_match: re.Match[str] | None, span: tuple[int, int], this_year: int
) -> Iterator[_Mention]:
    """One day of a month, or the two ends of "3-5 March", which divide the span between them."""
    year, tags = _year(year_match, this_year)
    first, last = (_Parts(year, month, _number(day)) if day else None for day in days.group("first", "last"))
    tags = ("month-name", *tags)
    start, end = span
    if first and last and first.day < last.day:
        yield _mention(start, days.end("first"), {"": first}, (*tags, "range-start"))
        yield _mention(days.start("last"), end, {"": last}, (*tags, "range-end"))
    elif last and start == days.start():
        yield _mention(days.start("last"), end, {"": last}, tags)
    elif first:
        yield _mention(start, days.end("first") if last else end, {"": first}, tags)


def _year(match: re.Match[str] | None, this_year: int) -> tuple[int | None, Tags]:
    if not match:
        return None, ("no-year",)
    year = _number(match["year"] or match["short"])
    return (year, ()) if year >= 100 else (full_year(year, this_year), ("short-year",))


def _number(spelling: str) -> int:
    return int("".join(filter(str.isdecimal, spelling)))


def _mention(start: int, end: int, parts: dict[str, _Parts], tags: Tags) -> _Mention:
    leap_year = 2000
    real = {
        order: choice
        for order, choice in parts.items()
        if _date(leap_year if choice.year is None else choice.year, choice.month, choice.day)
    }
    return _Mention(start, end, real, tags)


def _date(year: int, month: int, day: int) -> datetime.date | None:
    try:
        if day == LAST_DAY:
            day = calendar.monthrange(year, month)[1]
        return datetime.date(year, month, day) if year in _YEARS else None
    except ValueError:
        return None


def _orders(mentions: list[_Mention], passage: Passage) -> tuple[list[str], bool]:
    """The orders to try, and whether the text's own full dates, or its writer's, settle the first."""
    usual, shown = passage.language.date_order, set()
    for mention in mentions:
        possible = mention.parts.keys() & {"dmy", "mdy"}
        if (
            len(possible) == 1
            and "no-year" not in mention.tags
            and (usual != "ymd" or "ymd" not in mention.parts)
        ):
            shown |= possible
    if not shown and (known := passage.conventions.date_order):
        shown = {known}
    settled = len(shown) == 1
    first = shown.pop() if settled else usual
    # A two-digit year comes first only where that is the custom.
    return ["", *dict.fromkeys((first, "dmy", "mdy"))], settled


def _stated_day(mentions: list[_Mention], orders: list[str], passage: Passage) -> _Stated | None:
    """The text's first full date, if all have one year. A birthday does not say when a text was written,
    and a date of the last weeks says no more than today does."""
    born, stated = _get_words(passage.language).born, []
    for start, _, parts, tags in mentions:
        year, month, day = next((parts[order] for order in orders if order in parts), (None, 0, 0))
        full = year and "short-year" not in tags and _date(year, month, day)
        if full and not ending_at(born, passage.folded, start, 32):
            stated.append(_Stated(start, full))
    if len({day.year for _, day in stated}) != 1 or passage.today - _LEAD < stated[0].day < passage.today:
        return None
    return stated[0]


def _complete(
    parts: _Parts,
    start: int,
    stated: _Stated | None,
    previous: datetime.date | None,
    weekday: int | None,
    today: datetime.date,
) -> datetime.date | None:
    """Without a year, a day stays near the `previous` such day, as the ends of a stay do. Or it takes the
    text's year, unless reading on crosses New Year; a remote date lends that only to days near it. Failing
    that, it falls in the year around today, most of which lies ahead. A weekday overrules them all."""
    if parts.year:
        return _date(parts.year, parts.month, parts.day)

    def strangeness(day: datetime.date) -> tuple[bool, bool, bool, bool, datetime.timedelta]:
        follows = same_year = False
        if stated:
            first, second = (day, stated.day) if start < stated.start else (stated.day, day)
            follows = first <= second <= first + _CLOSE
            same_year = day.year == stated.day.year and (
                abs(stated.day - today) <= _REMOTE or abs(stated.day - day) <= _LEAD
            )
        stays = previous is not None and abs(day - previous) <= _LEAD
        return (
            weekday not in (None, day.weekday()),
            not stays,
            not follows,
            not same_year,
            abs(day - today - _LEAD),
        )

    years = {around.year + step for around in (today, stated.day if stated else today) for step in (-1, 0, 1)}
    days = filter(None, (_date(year, parts.month, parts.day) for year in sorted(years)))
    return min(days, key=strangeness, default=None)


def _mark_ranges(readings: list[Reading], text: str, words: _DateWords) -> list[Reading]:
    """Tag whole dates that a connector joins, and keep a range that crosses New Year in order."""
    firsts = {reading.start: reading for reading in reversed(readings)}
    starts, ends = {}, {}
    for reading in readings:
        link = words.link.match(text, reading.end)
        if link and link.end() in firsts and "range-start" not in reading.tags:
            starts[reading.start], ends[link.end()] = firsts[link.end()], firsts[reading.start]
    marked = []
    for reading in readings:
        if reading.start in starts:
            reading = _in_order(reading, starts[reading.start], "range-start")
        elif reading.start in ends and "range-end" not in reading.tags:
            reading = _in_order(reading, ends[reading.start], "range-end")
        marked.append(reading)
    return marked


def _in_order(reading: Reading, partner: Reading, role: str) -> Reading:
    day, bound = _day(reading), _day(partner)
    if role == "range-end" and "no-year" in reading.tags:
        day = _date(bound.year + ((day.month, day.day) < (bound.month, bound.day)), day.month, day.day) or day
    elif "no-year" in reading.tags and "no-year" not in partner.tags:
        day = _date(bound.year - ((day.month, day.day) > (bound.month, bound.day)), day.month, day.day) or day
    return reading._replace(value=day, tags=(*reading.tags, role))


def _day(reading: Reading) -> datetime.date:
    assert isinstance(reading.value, datetime.date)
    return reading.value


def _tense(reading: Reading, today: datetime.date) -> str:
    day = _day(reading)
    return "past" if day < today else "future" if day > today else "today"
