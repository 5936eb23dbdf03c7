"""Finding the line items in a longer document, such as an invoice."""

from collections.abc import Sequence
from itertools import groupby

import numpy as np

from formfill.engine.records.reading import Reader
from formfill.engine.text.offsets import Range
from formfill.engine.text.records import candidate_splits, written_lines


def find_line_items(reader: Reader) -> list[Range]:
    splits = [split.parts for split in candidate_splits(reader.document) if split.kind in ("rows", "items")]
    return list(max(splits, key=lambda parts: reader.values(parts[:60]).sum(), default=()))
