"""Telling titles, headers and footers from the records between them."""

import re
from collections.abc import Sequence
from itertools import pairwise
from statistics import median_low

import numpy as np

from formfill.engine.records.reading import Reader
from formfill.engine.text.offsets import Range

# Shares of the values of the paste's usual record. Below the first, mere words are no record; below the
# second, a part is none if it is also laid out unlike the rest.
BLANK, THIN = 0.08, 0.5
CELLS = re.compile(r"[\t|,;]")


def without_surroundings(reader: Reader, parts: Sequence[Range]) -> Sequence[Range]:
    """Only headings and parts at either end are left out: one in the midst is a record, however poor."""
    if len(parts) < 2:
        return parts
    values = reader.values(parts)
    usual = np.quantile(values, 0.7)
    texts = list(map(reader.text, parts))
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
    if text.endswith((":", "：")):
        return thin or not any(map(str.isdigit, text))
    cells = [cell for cell in CELLS.split(text) if cell.strip()]
    return bool(cells) and all(map(reader.profile.is_label, cells))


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
