"""Features of single words, and the roles in which a candidate sees them.

These are the 2004 paper's families (the word, its capitalisation, patterns, character n-grams and lexicons,
in a window of offsets), with iForm's evidence as one more.
"""

from typing import NamedTuple

import numpy as np

from formfill.engine.arrays import Keys, ranges
from formfill.engine.hashing import keys, mix
from formfill.engine.lexicon import FREQUENCY
from formfill.engine.page import Page
from formfill.engine.tokens import SHAPES, Shape

ATTRIBUTES = (
    "word", "shape", "prefix", "suffix", "ending", "classes", "class", "second", "frequency", "evidence",
    "landmark", "echo", "cue", "gap", "next_gap", "pair", "shapes",
)  # fmt: skip
SALTS = keys(*ATTRIBUTES)[:, None]
START, END = 0, 1
COUNT_BINS = np.array([0.5, 2.5, 10])


class Role(NamedTuple):
    """The words from one bound up to another; a bound is an offset from the candidate's start or its end."""

    low: tuple[int, int]
    high: tuple[int, int]
    attributes: list[int]


def _role(low: tuple[int, int], high: tuple[int, int], names: str) -> Role:
    return Role(low, high, [ATTRIBUTES.index(name) for name in names.split()])


_OWN = "word shape prefix suffix ending classes class second frequency evidence landmark echo"
_NEIGHBOUR = "word shape class second frequency evidence landmark cue pair"
ROLES = (
    _role((START, 0), (END, 0), _OWN),
    _role((START, 1), (END, 0), "gap pair shapes"),
    _role((START, 0), (START, 1), f"{_OWN} cue gap pair shapes"),
    _role((END, -1), (END, 0), f"{_OWN} cue next_gap pair"),
    _role((START, -1), (START, 0), f"{_NEIGHBOUR} gap"),
    _role((END, 0), (END, 1), f"{_NEIGHBOUR} next_gap shapes"),
    _role((START, -2), (START, -1), "word shape class evidence landmark"),
    _role((END, 1), (END, 2), "word shape class evidence landmark pair"),
    _role((START, -5), (START, 0), "word class"),
    _role((END, 0), (END, 4), "word class"),
)


def word_features(page: Page) -> Keys:
    """A row for each attribute and a column for each word."""
    tokens, recall, cues = page.tokens, page.recall, page.cues
    shape = tokens.shapes + SHAPES * page.casing[tokens.document]
    case = np.where(tokens.shapes >= Shape.DIGITS, Shape.DIGITS, shape)
    letters, ends = tokens.letter_at[:-1], tokens.letter_at[1:]
    telling = page.classes & ~FREQUENCY
    first = telling & -telling
    rest = telling ^ first

    table = np.zeros((len(ATTRIBUTES), tokens.size), dtype=np.uint64)
    row = dict(zip(ATTRIBUTES, table, strict=True))
    row["word"][:] = tokens.keys
    row["shape"][:] = shape
    row["prefix"][:] = tokens.letter_keys(letters, np.minimum(letters + 4, ends))
    row["suffix"][:] = tokens.letter_keys(np.maximum(ends - 3, letters), ends)
    row["ending"][:] = tokens.letter_keys(np.maximum(ends - 2, letters), ends)
    row["classes"][:] = page.classes
    row["class"][:] = first * 64 + case
    row["second"][:] = rest & -rest
    row["frequency"][:] = (page.classes & FREQUENCY) + case * 2 + (telling > 0)
    if recall.items.any():
        top = recall.word_counts.argmax(axis=1)
        count = COUNT_BINS.searchsorted(recall.word_totals)
        strength = count * 2 + (recall.word_shares[np.arange(tokens.size), top] > 0.8)
        row["evidence"][:] = (page.profile.field_keys[top] + strength.astype(np.uint64)) * (count > 0)
    row["landmark"][:] = page.landmarks
    row["echo"][:] = page.echoes * (1 + (page.classes & FREQUENCY > 0))
    within, cue = ranges(cues.starts, cues.ends)
    row["cue"][within] = cues.meaning_keys[cue]
    row["gap"][:] = tokens.gap_keys
    row["next_gap"][:-1] = tokens.gap_keys[1:]
    row["pair"][:] = recall.styles.words[1]
    row["shapes"][1:] = (case[:-1] * 64 + case[1:]) * 16 + tokens.breaks[1:]
    return mix(SALTS, table)
