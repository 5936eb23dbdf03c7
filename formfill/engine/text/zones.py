"""The parts of an e-mail that count for more, or for less, than its body."""

import re
from collections.abc import Iterator
from functools import cache, cached_property
from itertools import groupby
from typing import Literal, NamedTuple

from formfill.engine.text.offsets import Range, line_ranges, trim
from formfill.engine.text.vocabulary import pattern_of, phrases

ZoneKind = Literal["quoted", "disclaimer", "greeting", "closing", "signature", "header"]

_HEADER_KEYS = ("header_from", "header_sent", "header_subject", "header_other")
_MAX_SHORT_LINE = 60
_MAX_FOOTER = 250
# A phrase deep in a long paragraph does not make all of it a disclaimer.
_MAX_LEAD_IN = 400
_PROSE_WORDS = 9
_MAX_SIGNATURE_LINES = 20
_MIN_OWN_WORDS = 5
# With this many words of the sender's own, a reply is a reply however long its quote.
_ENOUGH_OWN_WORDS = 15


class Zone(NamedTuple):
    start: int
    end: int
    kind: ZoneKind


def find_zones(text: str) -> tuple[Zone, ...]:
    return _Mail(text).zones()


class _Mail:
    """Finds zones as ranges of line numbers."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.lines = [line.strip("> \t") for line in text.lower().replace("’", "'").split("\n")]
        self.headers = list(self._headers()) if ":" in text else []
        self.disclaimers = self._disclaimers()

    @cached_property
    def ranges(self) -> list[Range]:
        return line_ranges(self.text)

    def zones(self) -> tuple[Zone, ...]:
        closings = self._closings()
        greetings = self._greetings()
        openers = self._quote_openers()
        marked = self._marked_lines()
        if not (closings or greetings or openers or marked or self.headers or self.disclaimers):
            return ()
        headers = {number for first, stop in self.headers for number in range(first, stop)}
        stops = headers | self.disclaimers | set(openers) | set(closings)
        zones = [*self._zones(headers, "header"), *self._zones(self.disclaimers, "disclaimer")]
        zones += [self._zone_of_match(number, match, "greeting") for number, match in greetings]
        for number in closings:
            zones += self._closing(number, stops, marked)
        framing = headers | self.disclaimers | {number for number, _ in greetings}
        zones += self._zones(self._quoted(openers, marked, framing), "quoted")
        return tuple(sorted(zone for zone in zones if zone.start < zone.end))

    def _zones(self, numbers: set[int], kind: ZoneKind) -> Iterator[Zone]:
        for _, group in groupby(enumerate(sorted(numbers)), key=lambda pair: pair[1] - pair[0]):
            run = [number for _, number in group]
            yield Zone(*trim(self.text, self.ranges[run[0]][0], self.ranges[run[-1]][1]), kind)

    def _zone_of_match(self, number: int, match: re.Match[str], kind: ZoneKind) -> Zone:
        start, end = self.ranges[number]
        start = end - len(self.text[start:end].lstrip("> \t"))
        return Zone(*trim(self.text, start, min(end, start + match.end())), kind)

    def _headers(self) -> Iterator[Range]:
        keys = [line.partition(":")[0].rstrip() if ":" in line else "" for line in self.lines]
        known, first = phrases(*_HEADER_KEYS), 0
        if known.isdisjoint(keys):
            return
        for is_header, group in groupby(keys, key=known.__contains__):
            run = list(group)
            stop = first + len(run)
            # "From: Leeds / To: York / Date: ..." is a journey.
            if is_header and len(run) > 1 and not phrases("header_from").isdisjoint(run):
                addressed = any("@" in line for line in self.lines[first:stop])
                if addressed or not phrases("header_sent", "header_subject").isdisjoint(run):
                    yield first, stop
            first = stop

    def _disclaimers(self) -> set[int]:
        if len(self.lines) == 1:
            return set()
        cues = _cues()
        words = " ".join(self.lines).split()
        likely = [phrase for word in cues.keys() & words for phrase in cues[word]]
        if not likely and "©" not in self.text:
            return set()
        joined = " ".join(words)
        present = [f" {phrase}" for phrase in likely if phrase in joined]
        found = {number for number, line in enumerate(self.lines) if "©" in line and len(line) <= _MAX_FOOTER}
        legal: set[int] = set()
        for number, line in enumerate(self.lines if present else ()):
            # A phrase may be wrapped onto the next line.
            wrapped = " ".join(["", *self.lines[number : number + 2]])
            for phrase in present:
                if number not in legal and 0 <= wrapped.find(phrase) < min(len(line), _MAX_LEAD_IN):
                    if number and phrase[1:] in phrases("legal"):
                        legal.update(self._paragraph(number, legal))
                    elif len(line) <= _MAX_FOOTER:
                        found.add(number)
        return found | legal

    def _paragraph(self, number: int, taken: set[int]) -> range:
        """The running prose around a line, without a signature that touches it."""
        lines, first, last = self.lines, number, number
        while first > 1 and first - 1 not in taken and _is_prose(lines[first - 1]):
            first -= 1
        while last + 1 < len(lines) and lines[last + 1] and last + 1 not in taken:
            runs_on = _is_prose(lines[last]) and not lines[last].endswith(".")
            if not (runs_on or _is_prose(lines[last + 1])):
                break
            last += 1
        return range(first, last + 1)

    def _greetings(self) -> list[tuple[int, re.Match[str]]]:
        starts = _first_letters("greetings")
        return [
            (number, match)
            for number, line in enumerate(self.lines)
            if line[:2] in starts
            and (number == 0 or not self.lines[number - 1] or ":" in self.lines[number - 1])
            and (match := _greeting().match(line))
        ]

    def _closings(self) -> list[int]:
        starts = _first_letters("closings")
        return [
            number
            for number, line in enumerate(self.lines)
            if line == "--"
            or (line[:2] in starts and len(line) <= _MAX_SHORT_LINE and _closing().match(line))
        ]

    def _closing(self, number: int, stops: set[int], marked: set[int]) -> Iterator[Zone]:
        start = self.ranges[number][1]
        if match := _closing().match(self.lines[number]):
            closing = self._zone_of_match(number, match, "closing")
            if self.text[closing.end : start].strip()[:1].islower():
                return  # "Thanks, that helps"
            if self.text[closing.start : closing.end].isupper():
                return  # A till's "THANK YOU", or a code such as "BR"
            start = closing.end
            yield closing
        last = number
        for below in range(number + 1, min(len(self.lines), number + 1 + 2 * _MAX_SIGNATURE_LINES)):
            if below in stops or (below in marked) != (number in marked):
                break
            last = below
        yield Zone(*trim(self.text, start, self.ranges[last][1]), "signature")

    def _quote_openers(self) -> list[int]:
        openers = [first for first, _ in self.headers if first]
        for number, line in enumerate(self.lines):
            if not line.endswith((":", "-")) or len(line) > _MAX_FOOTER:
                continue
            if line.strip("-_: ") in phrases("originals", "forwards"):
                openers.append(number)
            elif line.endswith(":") and _wrote().search(line):
                if _dated().match(line):
                    openers.append(number)
                elif number and _dated().match(self.lines[number - 1][:_MAX_FOOTER]):
                    openers.append(number - 1)  # The line was wrapped.
                elif "@" in line:
                    openers.append(number)
        return sorted(openers)

    def _marked_lines(self) -> set[int]:
        if ">" not in self.text:
            return set()
        marked = {
            number: line for number, line in enumerate(self.text.split("\n")) if line.lstrip().startswith(">")
        }
        # With no first level, ">>>" is an arrow.
        return set() if all(">>" in line[:4] for line in marked.values()) else set(marked)

    def _quoted(self, openers: list[int], marked: set[int], framing: set[int]) -> set[int]:
        """The quoted lines. Quotes that come before any words of the sender's own are the content."""
        count = len(self.lines)
        if not (openers or marked):
            return set()
        # A reply may go on below a marked quote; an unmarked one runs to the end.
        introductions = {number for number in openers if not marked.isdisjoint(range(number, number + 4))}
        starts = set(openers)
        quoted = marked | introductions
        sizes = [0 if number in framing else len(line.split()) for number, line in enumerate(self.lines)]
        own, rest = 0, sum(sizes)
        for number, line in enumerate(self.lines):
            if number in starts and number not in introductions:
                is_forward = line.strip("-_: ") in phrases("forwards")
                if _outweighs(own, rest) or (own >= _ENOUGH_OWN_WORDS and not is_forward):
                    return quoted | set(range(number, count))
                own = 0
            elif number not in quoted:
                own += sizes[number]
            rest -= sizes[number]
        is_reply = own >= _ENOUGH_OWN_WORDS or _outweighs(own, sum(sizes[number] for number in quoted))
        return quoted if is_reply else set()


def _outweighs(own_words: int, quoted_words: int) -> bool:
    """Whether the sender says more than "FYI, see below", and the quote is not nearly all the text."""
    return own_words >= _MIN_OWN_WORDS and 4 * own_words >= quoted_words


def _is_prose(line: str) -> bool:
    return line.count(" ") >= _PROSE_WORDS - 1 and "|" not in line


@cache
def _first_letters(name: str) -> frozenset[str]:
    return frozenset(phrase[:2] for phrase in phrases(name))


@cache
def _cues() -> dict[str, list[str]]:
    """Disclaimer phrases by a word that they hold, so that most texts need one set look-up."""
    cues: dict[str, list[str]] = {}
    for phrase in phrases("legal", "footers"):
        words = phrase.split()
        # Only the last word may have punctuation attached.
        for ending in ("",) if len(words) > 1 else ("", ":", ",", "."):
            cues.setdefault(max(words[:-1] or words, key=len) + ending, []).append(phrase)
    return cues


@cache
def _greeting() -> re.Pattern[str]:
    return re.compile(rf"{pattern_of('greetings')}(?: [^\s,!:\d]{{1,30}}+){{0,4}} ?(?:[,!:]|$)")


@cache
def _closing() -> re.Pattern[str]:
    closing = pattern_of("closings")
    return re.compile(
        rf"{closing}(?:(?:,| &| and| /) {closing})?(?:[ ,.!]*+$|[,!](?=(?: [^\s\d]++){{1,3}}$))"
    )


@cache
def _dated() -> re.Pattern[str]:
    return re.compile(rf"{pattern_of('quote_dates')} \D*+\d")


@cache
def _wrote() -> re.Pattern[str]:
    return re.compile(rf"\b{pattern_of('quote_verbs')}\b")
