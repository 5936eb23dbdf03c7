"""Choosing among the ways in which a text might divide, by what the model finds in the parts.

A part is worth the number of its values, raised to a power above one. So pieces with different fields are
worth more together, pieces with the same fields are worth more apart, and no form needs its own threshold.
"""

from collections.abc import Callable, Mapping, Sequence
from itertools import pairwise, takewhile

import numpy as np

from formfill.engine.records.listing import list_odds
from formfill.engine.records.reading import SAMPLE, Reader, sample
from formfill.engine.records.surroundings import MOST_SURROUNDINGS, is_header, without_surroundings
from formfill.engine.results import MAX_RECORDS, TooManyRecordsError
from formfill.engine.text.offsets import Range
from formfill.engine.text.records import Split, candidate_splits, wrapped_lines

Arrangement = Callable[[Reader, Sequence[Range]], Sequence[Range]]

POWER = 1.7
# How far the layout alone speaks for each kind of split.
TRUST = {"whole": 1.0, "lines": 1.0, "blocks": 1.2, "items": 1.3, "repeats": 1.3, "rows": 1.3}
# And for boundaries that it does not show, and for each one in the midst of what looks like a wrapped line.
UNMARKED, CUT_SHORT = 0.8, 0.7
MOST_PIECES, MOST_WRAPPED = 12, 6
# A person can merge what was split, but would not see the records that were missed.
LEAST_ODDS = -1.5


def find_records(reader: Reader) -> Sequence[Range]:
    splits = candidate_splits(reader.document)
    whole = reader.text(splits[0].parts[0])
    if not whole or is_header(reader, whole):
        return []
    if certain := next((split for split in splits if split.certain), None):
        return certain.parts
    parts = _best(reader, splits)
    check_count(len(parts) - MOST_SURROUNDINGS)
    parts = without_surroundings(reader, parts)
    return parts if len(parts) > 1 and list_odds(reader, parts) > LEAST_ODDS else splits[0].parts


def check_count(count: float) -> None:
    if count > MAX_RECORDS:
        raise TooManyRecordsError(f"The text has more than {MAX_RECORDS} records. Paste fewer at a time.")


def _best(reader: Reader, splits: Sequence[Split]) -> Sequence[Range]:
    """A sample of each split is tried as it is, and with its parts grouped. The best way is taken for all."""
    reader.read([part for split in splits for part in sample(split.parts)])
    trials: list[tuple[Split, Arrangement, float]] = [
        (split, _unwrapped if split.kind == "lines" else _as_given, TRUST[split.kind]) for split in splits
    ]
    trials += [(split, _grouped, UNMARKED) for split in splits if split.kind in ("lines", "blocks")]
    samples = [arrange(reader, sample(split.parts)) for split, arrange, _ in trials]
    reader.read([part for parts in samples for part in parts])
    scales = [max(len(split.parts) / SAMPLE, 1) for split, _, _ in trials]
    worths = [(reader.values(parts) ** POWER).sum() for parts in samples]
    best = int(np.argmax(np.prod([worths, scales, [trust for _, _, trust in trials]], axis=0)))
    # The sample shows soon enough that a text has far too many.
    check_count(len(samples[best]) * scales[best] / 2)
    split, arrange, _ = trials[best]
    return arrange(reader, split.parts)


def _as_given(reader: Reader, parts: Sequence[Range]) -> Sequence[Range]:
    return parts


def _grouped(reader: Reader, pieces: Sequence[Range]) -> Sequence[Range]:
    """Records that follow each other with nothing to mark where. There are too many runs of pieces to decode,
    so a run is taken to have the best value of each field among its pieces."""
    fields = reader.read(pieces).fields
    worths: dict[tuple[int, int], float] = {}
    for first in range(len(pieces)):
        values = np.maximum.accumulate(fields[first : first + MOST_PIECES]).sum(axis=1)
        worths |= {(first, stop): value**POWER for stop, value in enumerate(values.tolist(), first + 1)}
    return _best_runs(pieces, worths)


def _unwrapped(reader: Reader, lines: Sequence[Range]) -> Sequence[Range]:
    """A line that looks like the rest of the one above joins it, unless the two are worth much more apart."""
    wrapped = wrapped_lines(reader.document.text, lines)
    if not wrapped:
        return lines
    runs = [
        (first, stop)
        for first in range(len(lines))
        for stop in [
            first + 1,
            *takewhile(lambda stop: stop - 1 in wrapped, range(first + 2, first + MOST_WRAPPED + 1)),
        ]
    ]
    values = reader.values([(lines[first][0], lines[stop - 1][1]) for first, stop in runs])
    worths = {
        (first, stop): value**POWER * CUT_SHORT ** ((first in wrapped) + (stop in wrapped))
        for (first, stop), value in zip(runs, values.tolist(), strict=True)
    }
    return _best_runs(lines, worths)


def _best_runs(pieces: Sequence[Range], worths: Mapping[Range, float]) -> list[Range]:
    """The runs of pieces that are worth most together, by dynamic programming. Runs come in order."""
    best = {0: (0.0, 0)}
    for (first, stop), worth in worths.items():
        best[stop] = max(best.get(stop, (0.0, first)), (best[first][0] + worth, first))
    cuts = [len(pieces)]
    while cuts[-1]:
        cuts.append(best[cuts[-1]][1])
    return [(pieces[first][0], pieces[stop - 1][1]) for first, stop in pairwise(reversed(cuts))]
