"""Telling labels from data: a table's header, or the keys down its first column."""

import re
from collections.abc import Callable, Sequence

from formfill.engine.text.cells import Cell, Line
from formfill.engine.text.values import MAX_LABEL, label_words
from formfill.engine.text.vocabulary import phrases

IsLabel = Callable[[str], bool]

MAX_COLUMNS = 300
_MAX_WORDS = 12
_NOT_IN_LABEL = re.compile(r"@|://|\d{3}|: +\S|^\d+\W*$")
_DATA = re.compile(r"[\d@]|://|www\.")
_UNIT = re.compile(r"\D{1,12}|\W?[^\W\d]{1,3}[23]\W?")
_NUMBER = re.compile(r"[-+−]?\d[\d.,:/' -]*")
_LETTER = re.compile(r"[^\W\d]|[#%]")


def looks_like_label(cell: Cell) -> bool:
    text = cell.text
    return (
        len(text) <= MAX_LABEL
        and text.count(" ") < _MAX_WORDS
        and not _NOT_IN_LABEL.search(text)
        and bool(_LETTER.search(text))
    )


def names_field(cell: Cell, is_label: IsLabel) -> bool:
    return looks_like_label(cell) and is_label(label_words(cell.text))


def could_be_header(line: Line) -> bool:
    if not 2 <= len(line.filled) <= MAX_COLUMNS:
        return False
    odd = sum(not looks_like_label(cell) for cell in line.filled)
    return odd <= len(line.filled) // (2 if line.ruled else 5)


def is_header(line: Line, below: Sequence[Line], is_label: IsLabel, *, opens: bool) -> bool:
    """Whether `line` heads the rows `below`. `opens` says that no row like it comes just before."""
    named = sum(names_field(cell, is_label) for cell in line.filled)
    count = len(line.filled)
    if count == 2 and _holds_pairs(line, below, is_label, named):
        return False
    if line.ruled:
        return True
    if any(cell.text.endswith(":") for cell in line.filled[:1]) and not line.filled[-1].text.endswith(":"):
        return False
    if not line.tight:
        return named >= 2 and 3 * named >= 2 * count
    contrasts = _count_contrasts(line, below)
    if named >= 2 and (2 * named >= count or (opens and contrasts)):
        # "Name, Tom, City, Leeds" alternates; so do the rows below it.
        return named == count or not _alternates(line, below, is_label)
    if not opens or len(below[0].cells) != len(line.cells) or any(_DATA.search(c.text) for c in line.filled):
        return False
    return contrasts + named >= 2 and contrasts >= 1 and (count >= 3 or len(below) >= 2)


def heads_header(line: Line, below: Line, is_label: IsLabel) -> bool:
    """Whether it only groups the columns, which the line below it names."""
    return len(below.filled) > len(line.filled) and all(names_field(cell, is_label) for cell in below.filled)


def is_units(line: Line, below: Sequence[Line]) -> bool:
    """Whether it has words only above columns of numbers, as the "kg" and "EUR" under a header."""
    words = [
        (index, cell.text)
        for index, cell in enumerate(line.cells)
        if cell.text.strip("-–—[]() ") and cell.text.lower().rstrip(":") not in phrases("units_captions")
    ]
    return bool(words) and all(
        _UNIT.fullmatch(text) and _holds_numbers(index, below) for index, text in words
    )


def _holds_numbers(index: int, rows: Sequence[Line]) -> bool:
    column = [text for row in rows if index < len(row.cells) and (text := row.cells[index].text)]
    return bool(column) and all(map(_NUMBER.fullmatch, column))


def is_caption(line: Line) -> bool:
    """Whether it is the "Field | Value" above a table of pairs."""
    return bool(line.filled) and line.filled[-1].text.lower() in phrases("value_columns")


def is_total(line: Line, header: Line) -> bool:
    """Whether it is a sum below the items, as "Subtotal 120.00"."""
    if not 2 <= len(line.filled) < len(header.filled):
        return False
    return line.filled[0].text.lower().split("(")[0].rstrip("0123456789.,%:@ ") in phrases("totals")


def _holds_pairs(line: Line, below: Sequence[Line], is_label: IsLabel, named: int) -> bool:
    keys = sum(names_field(row.filled[0], is_label) for row in below if len(row.filled) == 2)
    if named == 2:
        return 2 * keys > len(below) and (keys > 1 or (line.ruled and is_caption(line)))
    return keys > 0 or (is_caption(line) and line.ruled)


def _alternates(line: Line, below: Sequence[Line], is_label: IsLabel) -> bool:
    return not any(names_field(cell, is_label) for cell in line.filled[1::2]) and all(
        row.filled and names_field(row.filled[0], is_label) for row in below
    )


def _count_contrasts(line: Line, below: Sequence[Line]) -> int:
    """How many columns have a word on top, and only numbers or addresses beneath."""
    count = 0
    for index, cell in enumerate(line.cells):
        if cell.text and not _DATA.search(cell.text):
            column = [row.cells[index].text for row in below if index < len(row.cells)]
            count += any(column) and all(_DATA.search(text) for text in column if text)
    return count
