"""A prepared text, and the way back to what was pasted."""

from bisect import bisect_left, bisect_right
from collections import Counter
from dataclasses import dataclass, field, replace
from functools import cached_property
from operator import attrgetter

from formfill.engine.conventions import UNKNOWN, Conventions
from formfill.engine.results import Span
from formfill.engine.text.offsets import Range, Rewrite, Row
from formfill.engine.text.zones import Zone, find_zones


@dataclass(frozen=True, eq=False)
class Document:
    text: str = field(repr=False)
    # The blocks that table rows, cards and JSON objects were unwrapped to, in order.
    rows: tuple[Row, ...] = ()
    # Whether it was unwrapped from a table with a header, JSON, XML, vCard or iCalendar.
    structured: bool = False
    rewrites: tuple[Rewrite, ...] = field(default=(), repr=False)
    # Where a part begins in the whole prepared text.
    offset: int = 0
    conventions: Conventions = UNKNOWN

    @cached_property
    def zones(self) -> tuple[Zone, ...]:
        return find_zones(self.text)

    @cached_property
    def tables(self) -> tuple[Range, ...]:
        """The blocks of the tables that have several rows."""
        sizes = Counter(row.table for row in self.rows)
        return tuple((row.start, row.end) for row in self.rows if sizes[row.table] > 1)

    def to_source(self, start: int, end: int) -> Span:
        """Where `text[start:end]` is in the raw text. An added label gives an empty span."""
        start, end = start + self.offset, end + self.offset
        for rewrite in reversed(self.rewrites):
            start, end = rewrite.to_source(start, end)
        return Span(start, end)

    def from_source(self, span: Range) -> Range | None:
        """Where a span of the raw text is in `text`, or None if nothing of it is."""
        start, end = span
        for rewrite in self.rewrites:
            start, end = rewrite.from_source(start, end)
        start, end = max(0, start - self.offset), min(len(self.text), end - self.offset)
        return (start, end) if start < end else None

    def part(self, start: int, end: int) -> "Document":
        """`text[start:end]` as if pasted alone, with zones of its own, but offsets in the whole raw text."""
        first = bisect_left(self.rows, start, key=attrgetter("start"))
        stop = bisect_right(self.rows, end, key=attrgetter("end"))
        rows = tuple(Row(row.start - start, row.end - start, row.table) for row in self.rows[first:stop])
        return replace(self, text=self.text[start:end], rows=rows, offset=self.offset + start)
