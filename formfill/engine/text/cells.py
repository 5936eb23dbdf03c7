"""Reading delimited lines into cells. The csv module gives no offsets."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from formfill.engine.text.offsets import Writer, trim
from formfill.engine.text.values import write_value

_CELLS = {
    delimiter: re.compile(rf' *+"((?>(?:[^"]++|"")*))" *+(?![^{delimiter}\n])|[^{delimiter}\n]*+')
    for delimiter in "\t;,"
} | {"|": re.compile(r"(?>(?:[^|\n\\]++|\\\|?)*)")}
_QUOTED = re.compile(r'"[^"]*+"')
_QUOTED_ESCAPE = re.compile(r'""|[\n\t]\s*+')
_PIPE_ESCAPE = re.compile(r"\\\|")
# With the characters that draw boxes.
_RULE = re.compile(r"[ |+:]*+[-=─-╿][-=+|: ─-╿]*+(?![^\n])")
_BLANK_LINES = re.compile(r"(?>(?:[ \t;,]*+\n)*)")


class Cell(NamedTuple):
    start: int
    end: int
    text: str
    quoted: bool

    def write(self, writer: Writer) -> None:
        escapes = _QUOTED_ESCAPE if self.quoted else _PIPE_ESCAPE
        write_value(writer, self.start, self.end, escapes, lambda text: text if text.isspace() else text[-1])


@dataclass(frozen=True, slots=True)
class Line:
    """One row of cells. A quoted cell may carry it over several lines of the text."""

    start: int
    end: int
    delimiter: str
    cells: list[Cell]
    filled: list[Cell]
    # Delimited as a program writes it, and not as prose is punctuated.
    tight: bool
    # A Markdown rule follows it.
    ruled: bool


def line_end(text: str, start: int) -> int:
    end = text.find("\n", start)
    return len(text) if end < 0 else end


def likely_delimiter(line: str) -> str:
    if '"' in line:
        line = _QUOTED.sub("", line)
    if "\t" in line:
        return "\t"
    # Where semicolons delimit, commas are common inside the cells.
    commas = line.count(",")
    for delimiter in "|;":
        if delimiter in line and (2 * line.count(delimiter) >= commas or line[0] == delimiter):
            return delimiter
    return "," if commas else ""


def read_line(text: str, start: int, delimiter: str) -> Line:
    cells, position, spaced = [], start, False
    while match := _CELLS[delimiter].match(text, position):
        quoted = match.lastindex is not None
        low, high = trim(text, *match.span(1 if quoted else 0))
        cells.append(Cell(low, high, text[low:high], quoted))
        spaced |= position > start and match[0].startswith(" ")
        position = match.end()
        if not text.startswith(delimiter, position):
            break
        position += 1
    ruled = delimiter == "|" and bool(_RULE.match(text, position + 1))
    if delimiter == "|":
        tight = not spaced or ruled
        if len(cells) > 2 and not cells[0].text and not cells[-1].text:
            cells, tight = cells[1:-1], True
    else:
        tight = delimiter == "\t" or not spaced
    return Line(start, position, delimiter, cells, [cell for cell in cells if cell.text], tight, ruled)


def lines_after(text: str, line: Line) -> Iterator[tuple[Line, bool]]:
    """The delimited lines below, each with whether a blank line comes before it."""
    position = line.end + 1
    while position < len(text):
        blank = _BLANK_LINES.match(text, position)
        start = blank.end() if blank else position
        if line.delimiter == "|" and (rule := _RULE.match(text, start)):
            position = rule.end() + 1
            continue
        below = read_line(text, start, line.delimiter)
        if len(below.cells) < 2:
            return
        yield below, start > position
        position = below.end + 1


def end_with_rule(text: str, line: Line) -> int:
    return line_end(text, line.end + 1) if line.ruled else line.end
