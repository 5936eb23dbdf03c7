"""Choosing among the ways in which a text might divide, by what the model finds in the parts.

A part is worth the number of its values, raised to a power above one. So pieces with different fields are worth
more together, pieces with the same fields are worth more apart, and no form needs a threshold of its own.
"""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from formfill.engine.arrays import Floats
from formfill.engine.knobs import knob
from formfill.engine.records.reading import Reader
from formfill.engine.records.surroundings import without_surroundings
from formfill.engine.results import MAX_RECORDS, TooManyRecordsError
from formfill.engine.text.offsets import Range
from formfill.engine.text.records import Split, candidate_splits, wrapped_lines

POWER = knob("rpower", 1.7)
# A split is judged by this many of its parts.
SAMPLE = 60
# How far the layout alone speaks for each kind of split.
TRUST = {"whole": 1.0, "lines": 1.0, "blocks": 1.2, "items": 1.3, "repeats": 1.3, "rows": 1.3}
# Boundaries that the layout does not show must be this much better than those it does.
UNMARKED = knob("unmarked", 1.25)
MOST_PIECES = 12
MOST_SURROUNDINGS = 20


def find_records(reader: Reader) -> Sequence[Range]:
    splits = candidate_splits(reader.document)
    if not reader.text(splits[0].parts[0]):
        return []
    if certain := next((split for split in splits if split.certain), None):
        return certain.parts
    parts = _best(reader, splits)
    check_count(len(parts) - MOST_SURROUNDINGS)
    return without_surroundings(reader, parts)


def check_count(count: float) -> None:
    if count > MAX_RECORDS:
        raise TooManyRecordsError(f"The text has more than {MAX_RECORDS} records. Paste fewer at a time.")


def _best(reader: Reader, splits: Sequence[Split]) -> Sequence[Range]:
    reader.read([part for split in splits for part in _sample(split.parts)])
    worths = [_worth(reader, _sample(split.parts)) * _scale(split) * TRUST[split.kind] for split in splits]
    chosen = splits[int(np.argmax(worths))]

    # Records of several lines, or of several blocks, may follow each other with nothing to mark where.
    loose = [split for split in splits if split.kind in ("lines", "blocks")]
    groups = [_grouped(reader, _sample(split.parts)) for split in loose]
    reader.read([part for parts in groups for part in parts])
    regrouped = [_worth(reader, parts) * _scale(split) for split, parts in zip(loose, groups, strict=True)]
    if loose and max(regrouped) > max(worths) * UNMARKED:
        best = int(np.argmax(regrouped))
        # The sample shows soon enough that a text is far too long.
        check_count(len(groups[best]) * _scale(loose[best]) / 2)
        return _grouped(reader, loose[best].parts)
    return _unwrapped(reader, chosen.parts) if chosen.kind == "lines" else chosen.parts


def _sample(parts: Sequence[Range]) -> Sequence[Range]:
    first = max(len(parts) - SAMPLE, 0) // 2
    return parts[first : first + SAMPLE]


def _scale(split: Split) -> float:
    return max(len(split.parts) / SAMPLE, 1)


def _worth(reader: Reader, parts: Sequence[Range]) -> float:
    return float((reader.values(parts) ** POWER).sum())


def _grouped(reader: Reader, pieces: Sequence[Range]) -> list[Range]:
    """The best runs of pieces, by dynamic programming. A run is taken to have the best value of each field."""
    fields = reader.read(pieces).fields
    best: Floats = np.zeros(len(pieces) + 1)
    opening = [0]
    for end in range(1, len(best)):
        runs = np.maximum.accumulate(fields[max(end - MOST_PIECES, 0) : end][::-1]).sum(axis=1) ** POWER
        totals = best[end - 1 - np.arange(len(runs))] + runs
        best[end] = totals.max()
        opening.append(end - 1 - int(totals.argmax()))
    cuts = [len(pieces)]
    while cuts[-1]:
        cuts.append(opening[cuts[-1]])
    return [(pieces[first][0], pieces[stop - 1][1]) for first, stop in pairwise(reversed(cuts))]


def _unwrapped(reader: Reader, lines: Sequence[Range]) -> Sequence[Range]:
    """A line that may be the rest of the one above joins it, if the two are worth more together."""
    wrapped = wrapped_lines(reader.document.text, lines)
    check_count(len(lines) - len(wrapped) - MOST_SURROUNDINGS)
    pairs = [(lines[index - 1][0], lines[index][1]) for index in wrapped]
    reader.read([*pairs, *(lines[index - step] for index in wrapped for step in (0, 1))])
    parts: list[Range] = []
    for index, line in enumerate(lines):
        if index in wrapped and _worth(reader, [(parts[-1][0], line[1])]) > _worth(reader, [parts[-1], line]):
            parts[-1] = parts[-1][0], line[1]
        else:
            parts.append(line)
    return parts
