"""Features of single words, and the roles in which a candidate sees them.

These are the 2004 paper's families (the word, its capitalisation, patterns, character n-grams and lexicons,
in a window of offsets), with iForm's evidence as one more.
"""

from typing import NamedTuple

import numpy as np

from formfill.engine.arrays import Keys
from formfill.engine.hashing import keys, mix
from formfill.engine.lexicon import FREQUENCY
from formfill.engine.page import Page
from formfill.engine.tokens import SHAPES, Shape

ATTRIBUTES = (
    "word", "shape", "prefix", "suffix", "ending", "classes", "class", "second", "frequency", "evidence",
    "landmark", "echo", "cue", "gap", "next_gap", "pair", "shapes",
)  # fmt: skip
SALTS = keys(*ATTRIBUTES)[:, None]
ROW = {name: row for row, name in enumerate(ATTRIBUTES)}
START, END = 0, 1


class Role(NamedTuple):
    """The words from one bound up to another; a bound is an offset from the candidate's start or its end."""

    low: tuple[int, int]
    high: tuple[int, int]
    attributes: list[int]


def _role(low: tuple[int, int], high: tuple[int, int], names: str) -> Role:
    return Role(low, high, [ROW[name] for name in names.split()])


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


# Where the prefix, the suffix and the ending begin, from a word's end; and where they end, from its start.
_WHOLE = 2**32
AFFIX_STARTS, AFFIX_ENDS = np.array([[[-_WHOLE], [-3], [-2]], [[4], [_WHOLE], [_WHOLE]]])
# For each casing of a text and each shape of a word. In "case", all numbers are alike.
SHAPE_CODES = np.arange(3 * SHAPES)
CASES = np.where(SHAPE_CODES % SHAPES >= Shape.DIGITS, Shape.DIGITS, SHAPE_CODES)


def word_features(page: Page) -> Keys:
    """A row for each of the `ATTRIBUTES` and a column for each word."""
    tokens, recall, cues, classes = page.tokens, page.recall, page.cues, page.classes
    shape = tokens.shapes + (SHAPES * page.casing)[tokens.document]
    case = CASES[shape]
    starts, ends = tokens.letter_at[:-1], tokens.letter_at[1:]
    prefix, suffix, ending = tokens.letter_keys(
        np.maximum(ends + AFFIX_STARTS, starts), np.minimum(starts + AFFIX_ENDS, ends)
    )
    frequency = classes & FREQUENCY
    telling = classes ^ frequency
    first = telling & -telling
    rest = telling ^ first
    places = np.arange(tokens.size)
    cue = cues.starts[1:].searchsorted(places, "right")
    rows = {
        "word": tokens.keys,
        "shape": shape,
        "prefix": prefix,
        "suffix": suffix,
        "ending": ending,
        "classes": classes,
        "class": first * 64 + case,
        "second": rest & -rest,
        "frequency": frequency + case + case + np.sign(telling),
        "evidence": recall.word_leanings,
        "landmark": page.landmarks,
        "echo": page.echoes << np.sign(frequency),
        "cue": cues.meaning_keys[cue] * (places < cues.ends[cue]),
        "gap": tokens.gap_keys,
        "pair": recall.styles.words[1],
    }
    table = np.zeros((len(ATTRIBUTES), tokens.size), dtype=np.uint64)
    for name, row in rows.items():
        table[ROW[name]] = row
    table[ROW["next_gap"], :-1] = tokens.gap_keys[1:]
    table[ROW["shapes"], 1:] = case[:-1] * 1024 + case[1:] * 16 + tokens.breaks[1:]
    return mix(SALTS, table)
