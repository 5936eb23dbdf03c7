"""Times of day, and ranges of them."""

import datetime
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from formfill.engine.values.day_pairs import FIRST_BUSINESS_HOUR, get_day_pairs
from formfill.engine.values.language import Language, per_language
from formfill.engine.values.patterns import LETTER, WORD_END, any_of, ending_at
from formfill.engine.values.reading import Passage, Reading, Tags, rank_tags
from formfill.engine.values.searching import WordSearch
from formfill.engine.values.spoken_times import SpokenTime, get_spoken_times

_DAY_MINUTES = 24 * 60
# How near two times of one occasion are: in the text, and on the clock.
_NEAR_CHARACTERS, _NEAR_MINUTES = 60, 4 * 60
# After seconds, "-05:00" is a time zone and not the end of a range.
WESTERN_OFFSET = r"-(?:0[0-9]|1[0-2])(?::?[03]0)?(?![0-9]|[:./][0-9]| ?[ap]m)"


@dataclass(slots=True)
class _Mention:
    start: int
    end: int
    # The likeliest first.
    times: list[datetime.time]
    tags: Tags
    # A bare number is a time only after "at", or in a range with a time or after a day.
    credible: bool = True


class _TimeWords:
    def __init__(self, language: Language) -> None:
        self.named = {word: datetime.time(int(hour)) for word, hour in language.meanings("hours").items()}
        self.false_friends = language.words("false_friends")
        self.spoken = get_spoken_times(language)
        self.mornings = language.words("am")
        self.nights = language.words("night")
        clock = language.pattern("clock")
        self.time = re.compile(
            # The digit comes before the look-behinds, so that `re` can skip to it.
            r"(?P<hour>[0-9](?<![0-9$€£+#].)(?<![0-9][:.].)(?:(?<![0-9][,/].)|(?=[0-9]?:[0-5][0-9]))"
            # Nor is the offset of an ISO moment a time.
            r"(?<!t[0-9]{2}:[0-9]{2}-.)[0-9]?)"
            rf"(?>(?:(?P<mark>[:.h点時时]| h | uhr |(?=[0-9]{{2}} ?(?:[ap]m|{clock})))(?P<minute>[0-5][0-9])"
            r"(?:[:.](?P<second>[0-5][0-9])(?:(?<=:..)\.[0-9]{1,9})?|min|分)?)?)"
            r"(?![0-9]|[:.][0-9]|(?<!:..)[,/][0-9]| ?[%€])"
            rf"(?(second)(?P<offset>{WESTERN_OFFSET})?)"
            rf"(?P<clock> ?{clock}{WORD_END}|[点時时])?"
            rf"(?: {{0,2}}(?:(?P<am>{language.pattern('am')})|(?P<pm>{language.pattern('pm', 'night')}))"
            rf"{WORD_END}"
            rf"|(?P<letter>[ap]){WORD_END}|(?:(?<=12)|(?<=12.00)) ?(?P<name>{any_of(self.named)}){WORD_END})?"
        )
        names = [*self.named, *language.words("not_dates")]
        self.name = WordSearch(rf"\b{any_of(names)}{WORD_END}", names)
        self.month = re.compile(
            rf"\.? {any_of(language.calendar('months', 'wide', 'abbreviated'))}{WORD_END}"
        )
        self.at = re.compile(rf"(?:\b{language.pattern('at')} |@ ?)\Z")
        self.at_endings = (*(f"{word} " for word in language.words("at")), "@", "@ ")
        article = language.pattern("at", "before_date")
        self.link = re.compile(rf" ?(?:[-~]{{1,2}}|{language.pattern('until', 'and')}) ?(?:{article} )?")
        self.pairs = get_day_pairs(language)

    def opens_hours(self, hour: re.Match[str]) -> bool:
        """Whether a number begins a range right after a day, as in "Sat 9-5"."""
        return self.pairs.meaning(hour.string, hour.start()) == "hours"

    def meridiem(self, period: str, hour: int) -> str:
        return "am" if period in self.mornings or (period in self.nights and hour % 12 < 6) else "pm"

    def follows_at(self, text: str, start: int) -> bool:
        return text.endswith(self.at_endings, 0, start) and bool(ending_at(self.at, text, start, 16))


_get_words = per_language(_TimeWords)
_PART_OF_A_CODE = re.compile(rf"(?:{LETTER}|[0-9]-)\Z")
_HOUR_AND_QUARTER = "([01][0-9]|2[0-3])([03]0|[14]5)"
_SHIFT = re.compile(rf"-(?<=(?<![\w.,/+-]){_HOUR_AND_QUARTER}-){_HOUR_AND_QUARTER}(?!\w|[-.,/][0-9])")


def read_times(passage: Passage) -> list[Reading]:
    text = passage.folded
    words = _get_words(passage.language)
    mentions, bare = list(_shifts(text)), []
    for match in words.time.finditer(text) if passage.has_digits else ():
        if match.lastgroup == "hour" and not (
            words.follows_at(text, match.start()) or words.opens_hours(match)
        ):
            bare.append(match)
        elif mention := _in_digits(match, words):
            mentions.append(mention)
    ends = {mention.end for mention in mentions}
    for match in words.name.finditer(passage):
        if match[0] in words.named and match.end() not in ends:
            mentions.append(_Mention(*match.span(), [words.named[match[0]]], ("word",)))
    spoken = [mention for time in words.spoken.find(passage) if (mention := _in_words(text, time, words))]
    credible = [mention for mention in mentions + spoken if mention.credible]
    if not credible:
        return []
    mentions += filter(None, (_in_digits(match, words) for match in _linked(bare, credible, text, words)))
    if spoken:
        covered = {position for mention in spoken for position in range(mention.start, mention.end)}
        mentions = [mention for mention in mentions if mention.start not in covered] + spoken
    mentions.sort(key=lambda mention: mention.start)
    for first, last in pairwise(mentions):
        if (first.credible or last.credible) and words.link.fullmatch(text, first.end, last.start):
            _join(first, last, text)
        elif len(last.times) > 1 and last.start - first.end <= _NEAR_CHARACTERS:
            _prefer_near(last, first)
    return [
        Reading(mention.start, mention.end, time, mention.tags + rank_tags(rank))
        for mention in mentions
        if mention.credible
        for rank, time in enumerate(mention.times)
    ]


def _shifts(text: str) -> Iterator[_Mention]:
    """Both ends of "2000-0800". Only a leading zero tells them from years or amounts."""
    for match in _SHIFT.finditer(text):
        if "0" in (match[1][0], match[3][0]):
            for hour, minute in (1, 2), (3, 4):
                time = datetime.time(int(match[hour]), int(match[minute]))
                yield _Mention(match.start(hour), match.end(minute), [time], ("clock",))


def _linked(
    bare: list[re.Match[str]], times: list[_Mention], text: str, words: _TimeWords
) -> Iterator[re.Match[str]]:
    """The bare numbers that a connector joins to one of the times."""
    starts = {time.start for time in times}
    after_links = {link.end() for time in times if (link := words.link.match(text, time.end))}
    for match in bare:
        link = words.link.match(text, match.end())
        if match.start() in after_links or (link and link.end() in starts):
            yield match


def _in_digits(match: re.Match[str], words: _TimeWords) -> _Mention | None:
    text, (start, end) = match.string, match.span()
    if match["offset"]:
        end = match.start("offset")
    hour, minute, second = int(match["hour"]), int(match["minute"] or 0), int(match["second"] or 0)
    if hour > 24 or (hour == 24 and minute):
        return None
    mark = match["mark"]
    meridiem = _meridiem(match, words)
    if match["am"] and not meridiem:
        end = len(text[start : match.start("am")].rstrip()) + start
    tags: Tags = ("colon",) if mark == ":" else ("dotted",) if mark == "." else ()
    if match["second"]:
        tags += ("seconds",)
    if match["clock"] or mark not in (None, "", ":", "."):
        tags += ("clock",)
    if meridiem:
        tags += ("meridiem",)
    if not tags and words.month.match(text, end):
        return None
    credible = bool(mark or not match["letter"]) if tags else words.opens_hours(match)
    if words.follows_at(text, start):
        tags, credible = (*(tags or ("bare",)), "after-at"), True

    hours = _hours(match, meridiem, tags)
    return _Mention(
        start, end, [datetime.time(h, minute, second) for h in hours], tags or ("bare",), credible
    )


def _in_words(text: str, time: SpokenTime, words: _TimeWords) -> _Mention | None:
    start, end, hour, minutes, period, evident = time
    after_at = words.follows_at(text, start)
    if words.month.match(text, end):
        return None
    tags: Tags = ("word",) if evident or minutes else ("word", "bare")
    if period:
        tags += ("meridiem",)
    if period and hour <= 12:
        hours = [hour % 12 + (12 if words.meridiem(period, hour) == "pm" else 0)]
    else:
        hours = _either_half(hour) if 0 < hour < 12 else [hour]
    times = [datetime.time(*divmod((each * 60 + minutes) % _DAY_MINUTES, 60)) for each in hours]
    return _Mention(start, end, times, (*tags, "after-at") if after_at else tags, evident or after_at)


def _either_half(hour: int) -> list[int]:
    return [hour + 12, hour] if hour < FIRST_BUSINESS_HOUR else [hour, hour + 12]


def _hours(match: re.Match[str], meridiem: str, tags: Tags) -> list[int]:
    hour = int(match["hour"])
    if meridiem and hour <= 12:
        return [hour % 12 + (12 if meridiem == "pm" else 0)]
    if hour >= 12 or match["hour"][0] == "0" or match["second"]:
        return [hour % 24]
    # "Uhr" and "h" go with the 24-hour clock, but "o'clock" does not.
    if "clock" in tags and not match[0].endswith("clock"):
        return [hour, hour + 12] if hour < FIRST_BUSINESS_HOUR else [hour]
    return _either_half(hour)


def _meridiem(match: re.Match[str], words: _TimeWords) -> str:
    hour = int(match["hour"])
    if word := match["am"]:
        # German: "um 3 am Freitag".
        is_preposition = word in words.false_friends and match[0].endswith(f" {word}")
        return "" if is_preposition or hour > 12 else "am"
    if word := match["pm"]:
        return words.meridiem(word, hour)
    if match["name"]:
        return "pm" if words.named[match["name"]].hour else "am"
    return f"{match['letter']}m" if match["letter"] else ""


def _join(first: _Mention, last: _Mention, text: str) -> None:
    """Make a range of two times, each of which settles what it can of the other: "7.30-9pm"."""
    if "range-end" in first.tags:
        return
    if not first.credible and (ending_at(_PART_OF_A_CODE, text, first.start, 2) or _is_day(first, last)):
        return
    if len(last.times) == 1 and len(first.times) > 1:
        if "meridiem" in last.tags or "word" in last.tags:
            first.times = [min(first.times, key=lambda time: _minutes_between(time, last.times[0]))]
        else:
            first.times = [min(first.times)]
    elif len(last.times) > 1:
        last.times.sort(key=lambda time: _minutes_between(first.times[0], time))
        del last.times[len(first.times) :]
    first.tags += ("range-start",)
    last.tags += ("range-end",)
    first.credible = last.credible = True


def _prefer_near(mention: _Mention, earlier: _Mention) -> None:
    """After "opens at 6pm", "over by 9" is in the evening. After "in from 3pm", "out by 10" is not."""
    known = earlier.times[0]
    if "meridiem" in earlier.tags and known.hour >= 12:
        mention.times.sort(
            key=lambda time: min(_minutes_between(known, time), _minutes_between(time, known)) > _NEAR_MINUTES
        )


def _is_day(first: _Mention, last: _Mention) -> bool:
    """In "March 18 - 2pm", 18 cannot be an hour."""
    return (
        first.times[0].hour > 12
        and len(first.times) == 1
        and ("meridiem" in last.tags or first.times[0] > last.times[0])
    )


def _minutes_between(start: datetime.time, end: datetime.time) -> int:
    return ((end.hour - start.hour) * 60 + end.minute - start.minute) % _DAY_MINUTES or _DAY_MINUTES
