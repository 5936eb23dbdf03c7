"""Telling titles, headers and footers from the records between them."""

import re
from collections.abc import Sequence
from itertools import pairwise
from statistics import median_low

import numpy as np

from formfill.engine.records.reading import Reader, sample
from formfill.engine.text.offsets import Range

# Shares of the values of the paste's usual record. Below the first, mere words are no record; below the
# second, a part is none if it is also laid out unlike the rest.
BLANK, THIN = 0.08, 0.5
MOST_SURROUNDINGS = 20
COLONS = ":", "："
CELLS = re.compile(r"[\t|,;]|  +")
# In a header, this share of the titles may be unknown to the form, if none looks like a value.
UNNAMED = 0.25
DATA = re.compile(r"@|\d\d")


def without_surroundings(reader: Reader, parts: Sequence[Range]) -> Sequence[Range]:
    """Only headings and parts at either end are left out: one in the midst is a record, however poor."""
    if len(parts) < 2:
        return parts
    texts = list(map(reader.text, parts))
    usual = np.quantile(reader.values(sample(parts)), 0.7)
    # The others are records whatever they hold, so a long list is not decoded for this.
    doubtful = [
        index
        for index, text in enumerate(texts)
        if not MOST_SURROUNDINGS <= index < len(parts) - MOST_SURROUNDINGS or text.endswith(COLONS)
    ]
    values = np.full(len(parts), usual)
    values[doubtful] = reader.values([parts[index] for index in doubtful])
    thin = values < THIN * usual
    headings = [_is_heading(reader, text, is_thin) for text, is_thin in zip(texts, thin, strict=True)]
    blank = (values < BLANK * usual) & [not any(map(str.isdigit, text)) for text in texts]
    odd = blank | headings | thin & _unlike(reader, parts, texts, (~thin).tolist())
    records = np.flatnonzero(~odd)
    if not len(records):
        return parts
    return [parts[index] for index in range(records[0], records[-1] + 1) if not headings[index]]


def _is_heading(reader: Reader, text: str, thin: bool) -> bool:
    if "\n" in text:
        return False
    if text.endswith(COLONS):
        return thin or not any(map(str.isdigit, text))
    return reader.profile.is_label(text) or is_header(reader, text)


def is_header(reader: Reader, text: str) -> bool:
    """Whether the text is one line of the titles of several columns."""
    cells = [cell for cell in CELLS.split(text) if cell.strip()]
    if len(cells) < 2 < len(words := text.split()):
        cells = words
    if "\n" in text or len(cells) < 2:
        return False
    others = [cell for cell in cells if not reader.profile.is_label(cell)]
    return len(others) <= UNNAMED * len(cells) and not any(map(DATA.search, others))


def _unlike(reader: Reader, parts: Sequence[Range], texts: Sequence[str], full: Sequence[bool]) -> list[bool]:
    """Whether each part is set off from the full records, or differs from them in having lines or cells."""
    document = reader.document
    first, *_, last = np.flatnonzero(full).repeat(2).tolist()
    gaps = [document.text.count("\n", above[1], below[0]) for above, below in pairwise(parts)]
    usual_gap = median_low(gaps[first:last] or gaps)
    shapes = [("\n" in text, "\t" in text) for text in texts]
    usual_shapes = {shape for shape, is_full in zip(shapes, full, strict=True) if is_full}
    wide = [index for index, gap in enumerate(gaps) if gap > usual_gap]
    top = max((index for index in wide if index < first), default=-1)
    bottom = min((index for index in wide if index >= last), default=len(parts))
    return [shape not in usual_shapes or not top < index <= bottom for index, shape in enumerate(shapes)]
