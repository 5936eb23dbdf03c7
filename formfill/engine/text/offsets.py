"""Rewriting a text while keeping the way back to its source."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from operator import itemgetter
from typing import NamedTuple

Range = tuple[int, int]
# A stretch of the new text, then the stretch of the source that it stands for.
Link = tuple[int, int, int, int]
_NEW, _SOURCE = 0, 2

MAX_GROWTH = 4
FREE_GROWTH = 20_000


class OvergrownError(Exception):
    """The new text would be many times as long as its source."""


class Row(NamedTuple):
    """The block of lines that one record was unwrapped to. Rows of one table share its number."""

    start: int
    end: int
    table: int


@dataclass(frozen=True, slots=True)
class Rewrite:
    """A new text. Links are in order on both sides; what was added or dropped has none."""

    text: str
    links: Sequence[Link]
    rows: Sequence[Row]
    row_links: Sequence[Link]

    def to_source(self, start: int, end: int) -> Range:
        return self._project(start, end, _NEW, _SOURCE)

    def from_source(self, start: int, end: int) -> Range:
        return self._project(start, end, _SOURCE, _NEW)

    def _project(self, start: int, end: int, here: int, there: int) -> Range:
        low, high = _follow(self.links, start, end, here, there)
        # A whole row takes its labels, quotes and borders with it, which its values alone do not.
        first = bisect_left(self.row_links, start, key=itemgetter(here))
        last = bisect_right(self.row_links, end, key=itemgetter(here + 1)) - 1
        if first <= last:
            return min(low, self.row_links[first][there]), max(high, self.row_links[last][there + 1])
        return low, high


# Gives None where it has nothing to change.
Step = Callable[[str], Rewrite | None]


def _follow(links: Sequence[Link], start: int, end: int, here: int, there: int) -> Range:
    first = bisect_right(links, start, key=itemgetter(here + 1))
    if first == len(links):
        edge = links[-1][there + 1] if links else 0
        return edge, edge
    head = links[first]
    low = head[there] + (max(0, start - head[here]) if _is_even(head) else 0)
    last = bisect_left(links, end, key=itemgetter(here)) - 1
    if last < first or end <= start:
        return low, low
    tail = links[last]
    return low, tail[there + 1] - (max(0, tail[here + 1] - end) if _is_even(tail) else 0)


def _is_even(link: Link) -> bool:
    """Whether it goes character by character. Any other link is taken whole."""
    return link[1] - link[0] == link[3] - link[2]


class Writer:
    """Builds a `Rewrite`, reading the source from left to right."""

    def __init__(self, source: str) -> None:
        self.source = source
        self.position = 0
        self._pieces: list[str] = []
        self._length = 0
        self._limit = MAX_GROWTH * len(source) + FREE_GROWTH
        self._links: list[Link] = []
        self._rows: list[Row] = []
        self._row_links: list[Link] = []

    def add(self, text: str) -> None:
        """Write text that the source does not have."""
        if text:
            self._pieces.append(text)
            self._length += len(text)
        if self._length > self._limit:
            raise OvergrownError

    def skip_to(self, end: int) -> None:
        self.position = max(self.position, end)

    def replace_to(self, end: int, text: str) -> None:
        if text and end > self.position:
            self._links.append((self._length, self._length + len(text), self.position, end))
        self.add(text)
        self.skip_to(end)

    def keep_to(self, end: int) -> None:
        self.replace_to(end, self.source[self.position : end])

    def substitute_to(
        self, end: int, pattern: re.Pattern[str], replace: Callable[[re.Match[str]], str]
    ) -> None:
        for match in pattern.finditer(self.source, self.position, end):
            if (text := replace(match)) != match[0]:
                self.keep_to(match.start())
                self.replace_to(match.end(), text)
        self.keep_to(end)

    def break_lines(self, count: int = 1) -> None:
        """Make what is written so far, if anything, end with `count` line ends."""
        if tail := "".join(piece[-count:] for piece in self._pieces[-count:]):
            self.add("\n" * (count - len(tail) + len(tail.rstrip("\n"))))

    def start_line(self, label: str) -> None:
        self.break_lines()
        self.add(f"{label}: " if label else "")

    @contextmanager
    def row(self, start: int, end: int, table: int) -> Iterator[None]:
        """Mark what is written inside as the block of the record at `start:end` of the source."""
        self.break_lines(2)
        begin = self._length
        yield
        if self._length > begin:
            self._rows.append(Row(begin, self._length, table))
            # A block that is one bare value must map to that value.
            if self._links and self._links[-1][0] != begin:
                self._row_links.append((begin, self._length, start, end))
        self.skip_to(end)

    def resume(self, lines: int = 1) -> None:
        """Part what was unwrapped from the ordinary text that follows it."""
        start = self.position
        while self.source[start : start + 1] in ("\n", " "):
            start += 1
        if start < len(self.source):
            self.break_lines(max(lines, min(2, self.source.count("\n", self.position, start))))
        self.skip_to(start)

    def finish(self) -> Rewrite | None:
        """The new text, or None if nothing changed."""
        if not (self.position or self._pieces):
            return None
        self.keep_to(len(self.source))
        text = "".join(self._pieces)
        return None if text == self.source else Rewrite(text, self._links, self._rows, self._row_links)


def substitute(
    text: str, pattern: re.Pattern[str], replace: Callable[[re.Match[str]], str]
) -> Rewrite | None:
    if not pattern.search(text):
        return None
    writer = Writer(text)
    writer.substitute_to(len(text), pattern, replace)
    return writer.finish()


def trim(text: str, start: int, end: int) -> Range:
    """The range without the white space around it."""
    piece = text[start:end].lstrip()
    start = end - len(piece)
    return start, start + len(piece.rstrip())


def line_ranges(text: str) -> list[Range]:
    ranges, start = [], 0
    for line in text.split("\n"):
        ranges.append((start, start + len(line)))
        start += len(line) + 1
    return ranges
