"""The CRF's transitions: which field follows which, and across what gap."""

from typing import NamedTuple

import numpy as np

from formfill.engine.arrays import Ints, Keys
from formfill.engine.candidates import Candidates
from formfill.engine.hashing import mix
from formfill.engine.page import Page

# Side by side, by the break between them; then near on one line, on the next line, and far apart.
ADJACENT = np.array([0, 0, 0, 0, 1, 1, 2, 2, 2, 2])
NEAR, NEXT_LINE, FAR = 3, 4, 5
GAP_OF_WORDS = np.array([NEAR, NEAR, NEAR, NEAR, NEXT_LINE])
GAP_OF_LINES = np.array([NEAR, NEXT_LINE, FAR])
# Each again for a step from a field to itself.
GAPS = 2 * (FAR + 1)
# As `Places`: the text's beginning is on its first line, and its end is far below the last.
TEXT_EDGE = (-1, 0, 0, 0, 1 << 20, 0, 0)


class Places(NamedTuple):
    """Where candidates stand in their texts."""

    field: Ints
    start: Ints
    end: Ints
    words_after: Ints
    line: Ints
    last_line: Ints
    adjacent: Ints

    @classmethod
    def of(cls, page: Page, candidates: Candidates) -> "Places":
        field, start, end, _ = candidates
        tokens = page.tokens
        document = tokens.document[start]
        first = tokens.first[document]
        top = page.line[first]
        lines = page.line[start] - top, page.line[end - 1] - top
        return cls(
            field,
            start - first,
            end - first,
            tokens.last[document] - end,
            *lines,
            ADJACENT[tokens.breaks[start]],
        )

    def take(self, chosen: Ints) -> "Places":
        return Places(*(array[chosen] for array in self))

    def steps(self, columns: Ints, count: int, before: Ints, after: Ints) -> Ints:
        """The kind of each step. `columns` numbers the candidates' fields; `count` is the text's edge."""
        table = np.empty((len(self) + 1, len(columns) + 1), np.int32)
        table[:, :-1] = (*self, columns)
        table[:, -1] = (*TEXT_EDGE, count)
        field, start, end, words_after, line, last_line, adjacent, column = table
        words = np.where(after < 0, words_after[before], start[after] - end[before])
        gap = np.maximum(
            GAP_OF_WORDS.take(words, mode="clip"),
            GAP_OF_LINES.take(line[after] - last_line[before], mode="clip"),
        )
        np.putmask(gap, words == 0, adjacent[after])
        gap += (field[before] == field[after]) * (FAR + 1)
        column *= GAPS
        kinds: Ints = (column * (count + 1))[before] + column[after] + gap
        return kinds


def step_features(groups: Keys, kinds: Ints) -> Keys:
    """A row for each kind of step. `groups` has a row for each column, and a last one for the text's edge."""
    pairs, gap = np.divmod(kinds, GAPS)
    before, after = np.divmod(pairs, len(groups))
    both = mix(groups[before], groups[after])
    return np.hstack([mix(both, gap[:, None]), mix(both, GAPS + gap[:, None] // (FAR + 1))])
