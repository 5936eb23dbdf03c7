"""The ways in which a text might divide into records. The model chooses between them."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, pairwise
from math import inf
from operator import attrgetter
from typing import Literal, NamedTuple

from formfill.engine.text.document import Document
from formfill.engine.text.offsets import Range, line_ranges, trim

SplitKind = Literal["whole", "rows", "items", "repeats", "blocks", "lines"]

_MAX_TITLE_LINES = 2
_MAX_TABLES = 4
_MIN_MARGIN, _MAX_MARGIN = 55, 120
_NEARLY_FULL = 0.9
_RULE = re.compile(r"(?>(?:[-=_*~#+—–─═] ?){3,})")
_NUMBER = re.compile(r"(?:\[\d{1,4}\]|\(\d{1,4}\)|#?\d{1,4}[.)])\s++")
_BULLET = re.compile(r"[-*+–—]\s++|[•·▪◦‣●■▢☐✓➤►]\s*+")
_LABEL = re.compile(r"([^\W\d][^:\n]{0,40}+):[ \t]++\S")
_DIGITS = re.compile(r"\d+")


class Split(NamedTuple):
    kind: SplitKind
    parts: tuple[Range, ...]
    # The format itself says that these are the records.
    certain: bool = False


def candidate_splits(document: Document) -> list[Split]:
    """Distinct splits, "whole" first. Titles and footers may be among the parts of an uncertain one."""
    text = document.text
    lines = written_lines(text)
    whole = Split("whole", (trim(text, 0, len(text)),))
    splits = [
        *_rows(document),
        Split("rows", _tabbed(text, lines)),
        Split("items", _items(text, lines, _NUMBER)),
        Split("items", _items(text, lines, _BULLET)),
        Split("repeats", _repeats(text, lines)),
        *(Split("blocks", parts) for parts in _blocks(text, lines)),
        Split("lines", () if document.rows else tuple(lines)),
        Split("items", () if document.rows else _hanging(text, lines)),
    ]
    distinct = {whole.parts: whole}
    for split in splits:
        if len(split.parts) > 1:
            distinct.setdefault(split.parts, split)
    return list(distinct.values())


def written_lines(text: str) -> list[Range]:
    """The lines that are neither blank nor rules, trimmed."""
    lines = (trim(text, *line) for line in line_ranges(text))
    return [line for line in lines if line[0] < line[1] and not _RULE.fullmatch(text, *line)]


def entries(document: Document) -> list[Range]:
    """What could be line items: rows, lines without their bullets, and runs of labelled lines."""
    text, found = document.text, [(row.start, row.end) for row in document.rows]
    starts = [start for start, _ in found]
    labels: set[str] = set()
    for start, end in written_lines(text):
        if (row := bisect_right(starts, start)) and start < found[row - 1][1]:
            labels = set()
            continue
        label = match[1].lower() if (match := _LABEL.match(text, start, end)) else None
        if label and labels and label not in labels and text.count("\n", found[-1][1], start) == 1:
            found[-1] = found[-1][0], end
            labels.add(label)
        else:
            mark = _NUMBER.match(text, start, end) or _BULLET.match(text, start, end)
            found.append((mark.end() if mark and mark.end() < end else start, end))
            labels = {label} if label else set()
    return sorted(found)


def wrapped_lines(text: str, lines: Sequence[Range]) -> set[int]:
    """The lines that look like the rest of the line above."""
    texts = [text[start:end] for start, end in lines]
    widths = sorted(map(len, texts))
    # A program that wraps leaves many lines nearly as long as the longest.
    longest, usual = widths[-1], widths[len(widths) * 3 // 4]
    margin = longest if max(longest * _NEARLY_FULL, _MIN_MARGIN) <= usual <= _MAX_MARGIN else inf
    return {
        index
        for index, (above, line) in enumerate(pairwise(texts), 1)
        if text.count("\n", lines[index - 1][1], lines[index][0]) == 1
        and (
            above.endswith((",", "-", "&", "(", ";"))
            or _indent(text, lines[index][0]) > _indent(text, lines[index - 1][0]) + 1
            or (line[0].islower() and not above.islower() and len(above) >= _MIN_MARGIN)
            or len(above) + len(line.split(None, 1)[0]) >= margin
        )
    }


def _rows(document: Document) -> Iterator[Split]:
    tables = [
        tuple((row.start, row.end) for row in rows) for _, rows in groupby(document.rows, attrgetter("table"))
    ]
    for parts in sorted(tables, key=len, reverse=True)[:_MAX_TABLES]:
        around = document.text[: parts[0][0]], document.text[parts[-1][1] :]
        between = any(document.text[above[1] : below[0]].strip() for above, below in pairwise(parts))
        yield Split("rows", parts, certain=not between and all(map(_is_title, around)))
    if len(tables) > 1:
        yield Split("rows", tuple(part for parts in tables for part in parts))


def _is_title(text: str) -> bool:
    """Whether it is too little to be a record whose line items the rows are."""
    lines = [line for line in text.split("\n") if line.strip()]
    return len(lines) <= _MAX_TITLE_LINES and not any(_LABEL.match(line) for line in lines)


def _tabbed(text: str, lines: list[Range]) -> tuple[Range, ...]:
    """The rows of a table without a header."""
    return tuple(line for line in lines if text.find("\t", *line) >= 0)


def _items(text: str, lines: list[Range], marker: re.Pattern[str]) -> tuple[Range, ...]:
    marks = {start: match for start, end in lines if (match := marker.match(text, start, end))}
    if len(marks) < 2:
        return ()
    margin = min(_indent(text, start) for start in marks)
    parts: list[Range] = []
    number, last_mark = None, max(marks)
    for start, end in lines:
        mark = marks.get(start)
        digits = mark and _DIGITS.search(mark[0])
        # A wrapped line may begin with a year and a full stop; numbers of items follow each other.
        follows = not digits or number is None or int(digits[0]) in (1, number, number + 1, number + 2)
        if mark and mark.end() < end and follows and (digits or _indent(text, start) <= margin + 1):
            parts.append((mark.end(), end))
            number = int(digits[0]) if digits else None
        elif parts and (start < last_mark or _continues(text, parts[-1][1], start, margin)):
            parts[-1] = (parts[-1][0], end)
        elif parts:
            break
    return tuple(parts)


def _hanging(text: str, lines: list[Range]) -> tuple[Range, ...]:
    """Records whose further lines are indented."""
    starts = [index for index, line in enumerate(lines) if not index or _indent(text, line[0]) < 2]
    return _join(lines, [*starts, len(lines)]) if lines else ()


def _continues(text: str, end: int, start: int, margin: int) -> bool:
    return text.count("\n", end, start) == 1 or _indent(text, start) > margin


def _indent(text: str, start: int) -> int:
    return start - text.rfind("\n", 0, start) - 1


def _repeats(text: str, lines: list[Range]) -> tuple[Range, ...]:
    """Records of "Label: value" lines, each begun by the first label that recurs."""
    labels = [match[1].lower() if (match := _LABEL.match(text, *line)) else "" for line in lines]
    counts = Counter(labels)
    opener = next((label for label in labels if label and counts[label] > 1), None)
    if opener is None:
        return ()
    starts = [index for index, label in enumerate(labels) if label == opener]
    stop = max(index for index, label in enumerate(labels) if label) + 1
    while stop < len(lines) and text.count("\n", lines[stop - 1][1], lines[stop][0]) == 1:
        stop += 1
    return _join(lines, [*starts, stop])


def _blocks(text: str, lines: list[Range]) -> Iterator[tuple[Range, ...]]:
    """Parted at every gap; and, for records with blank lines inside, only at rules or at wide gaps."""
    gaps = [text[above[1] : below[0]] for above, below in pairwise(lines)]
    for is_cut in (lambda gap: gap.count("\n") > 1, str.strip, lambda gap: gap.count("\n") > 2):
        if cuts := [index for index, gap in enumerate(gaps, 1) if is_cut(gap)]:
            yield _join(lines, [0, *cuts, len(lines)])


def _join(lines: list[Range], cuts: Iterable[int]) -> tuple[Range, ...]:
    return tuple((lines[first][0], lines[stop - 1][1]) for first, stop in pairwise(cuts))
