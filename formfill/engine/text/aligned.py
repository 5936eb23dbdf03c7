"""Tables whose columns only spaces part, as copied from a PDF. They get tabs, like any other table."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import pairwise

from formfill.engine.text.cells import line_end
from formfill.engine.text.headers import IsLabel
from formfill.engine.text.offsets import Range, Rewrite, Writer
from formfill.engine.text.vocabulary import pattern_of, phrases

# A line of words above one with a digit or a wide gap. The text is searched with a line break before it.
_HEADER = re.compile(r"\n(?=[^\n ]*+ )([^\n0-9:,;|@\t]{7,200}+)(?=\n[^\n0-9:\t]*?(?:[0-9]|  ))")
_WIDE_CELL = re.compile(r"[^ ]++(?>(?: [^ ]++)*)")
_WORD = re.compile(r"[^ ]++")
_DIGIT = re.compile("[0-9]")
_TWO_NUMBERS = re.compile(r"[^0-9]*+[^ ]++[^0-9]++[0-9]")
_DATE = re.compile(r"[0-9][-./][0-9]+[-./][0-9]|[0-9].*[^\W\d]{3}.*[0-9]|[^\W\d]{3}.* [0-9]+,? [0-9]{4}")
_LONGEST_LABEL = 4


def align_columns(text: str, is_label: IsLabel) -> Rewrite | None:
    if "\n" not in text:
        return None
    writer = Writer(text)
    for match in _HEADER.finditer(f"\n{text}"):
        header = match.start(), match.end() - 1
        if header[0] < writer.position:
            continue
        for row in _wide_table(text, header, is_label) or _narrow_table(text, header, is_label):
            for (_, end), (start, _) in pairwise(row):
                writer.keep_to(end)
                writer.replace_to(start, "\t")
    return writer.finish()


def _wide_table(text: str, header: Range, is_label: IsLabel) -> list[list[Range]]:
    """Several spaces part the columns, and each row fills them all."""
    if text.find("  ", *header) < 0:
        return []
    titles = _spans(_WIDE_CELL, text, header)
    known = sum(_is_title(text[start:end], is_label) for start, end in titles)
    if known < 2 or 2 * known < len(titles):
        return []
    rows = [titles]
    for line in _lines_below(text, header):
        cells = _spans(_WIDE_CELL, text, line)
        if len(cells) != len(titles) or _is_title(text[slice(*cells[0])].rstrip(":"), is_label):
            break
        rows.append(cells)
    return rows if len(rows) > 1 else []


def _narrow_table(text: str, header: Range, is_label: IsLabel) -> list[list[Range]]:
    """With single spaces, every title must be known, and the line below must have a value for each."""
    below = next(_lines_below(text, header))
    if not _TWO_NUMBERS.match(text, *below):
        return []
    values = _spans(_value(), text, below)
    numeric = sum(bool(_DIGIT.search(text, *value)) for value in values)
    if numeric < 2 or 2 * numeric < len(values):
        return []
    titles = _titles(text, _spans(_WORD, text, header), is_label)
    if len(titles) != len(values):
        return []
    for (start, end), value in zip(titles, values, strict=True):
        if not phrases("date_words").isdisjoint(text[start:end].lower().split()) and not _DATE.search(
            text, *value
        ):
            return []
    return [titles, values]


def _titles(text: str, words: Sequence[Range], is_label: IsLabel) -> list[Range]:
    """The words as the longest known titles, or nothing if one is left over."""
    titles = []
    while words:
        for size in range(min(_LONGEST_LABEL, len(words)), 0, -1):
            start, end = words[0][0], words[size - 1][1]
            # A sign such as "#" ends a title, and never begins one.
            if text[start].isalpha() and _is_title(text[start:end], is_label):
                break
        else:
            return []
        titles.append((start, end))
        words = words[size:]
    return titles


def _is_title(title: str, is_label: IsLabel) -> bool:
    return title.lower().rstrip(". #") in phrases("column_titles") or is_label(title)


def _spans(pattern: re.Pattern[str], text: str, line: Range) -> list[Range]:
    return [match.span() for match in pattern.finditer(text, *line)]


def _lines_below(text: str, line: Range) -> Iterator[Range]:
    end = line[1]
    while end < len(text):
        start, end = end + 1, line_end(text, end + 1)
        yield start, end


@cache
def _value() -> re.Pattern[str]:
    """A word, or the few words of a date, an amount or terms of payment."""
    month = r"[^\W\d]{3,10}\.?"
    year = "(?:19|20)[0-9]{2}"
    currency = "(?:R?[$€£]|USD|EUR|GBP|CHF)"
    amount = "[0-9][0-9.,]{0,20}+"
    several = (
        rf"[0-9]{{1,2}}(?:\.|st|nd|rd|th)? (?:de )?{month} (?:de )?{year}|{month} [0-9]{{1,2}}, {year}"
        rf"|{currency} {amount}|{amount} {currency}(?! {amount}(?![^ ]))"
        rf"|(?i:net [0-9]{{1,3}}|[0-9]{{1,3}} {pattern_of('day_words')}|{pattern_of('terms')})"
    )
    return re.compile(rf"(?:{several})(?![^ ])|[^ ]++")
