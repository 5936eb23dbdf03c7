"""Texts as arrays of words. Punctuation and space are not tokens: they describe the gap before a word."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
import regex

from formfill.engine.arrays import Ints, Keys, running_sum
from formfill.engine.hashing import Rolling, key
from formfill.engine.knowledge import fold

UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}"
WORD = regex.compile(
    rf"""( [0-9]++
    | [A-Z]?[a-z]{{3,}}+(?=[A-Z][a-z])  # text copied from a page runs words together: "DrivePart"
    | [A-Za-z]++(?![^\x00-\x7f])
    | [{UNSPACED}]\p{{M}}*+
    | [[\p{{L}}\p{{M}}]--[{UNSPACED}]]++
    | [\p{{Sc}}\p{{So}}\p{{N}}\#%&+@] )""",
    regex.VERBOSE | regex.V1,
)
# Empty tokens stand between texts, so that no window of neighbours reaches from one into the next.
PAD = 5
CELL_MARKS = regex.compile(r"[\t|•·]| [-–—/*] |   ")


class Break:
    """How strongly a gap parts two words. Plain numbers, since NumPy is five times slower with an enum."""

    GLUED = 0
    JOINED = 1
    SPACE = 2
    MARK = 3
    COMMA = 4
    COLON = 5
    CELL = 6
    LINE = 7
    BLOCK = 8
    EDGE = 9


class Shape:
    NONE = 0
    LOWER = 1
    TITLE = 2
    UPPER = 3
    MIXED = 4
    INITIAL = 5
    LETTER = 6
    CASELESS = 7
    SYMBOL = 8
    DIGITS = 9  # and upward, one for each further digit


MOST_DIGITS = 11
SHAPES = Shape.DIGITS + MOST_DIGITS


def shape_of(word: str) -> int:
    if word.isdigit():
        return Shape.DIGITS + min(len(word), MOST_DIGITS) - 1
    if word.islower():
        return Shape.LOWER if len(word) > 1 else Shape.LETTER
    if word.isupper():
        return Shape.UPPER if len(word) > 1 else Shape.INITIAL
    if word.istitle():
        return Shape.TITLE
    if word.lower() != word:
        return Shape.MIXED
    return Shape.CASELESS if word[0].isalpha() else Shape.SYMBOL


def break_of(gap: str) -> int:
    if "\n" in gap:
        return Break.BLOCK if gap.count("\n") > 1 else Break.LINE
    if " " not in gap and "\t" not in gap and "|" not in gap:
        return Break.JOINED if gap else Break.GLUED
    if ":" in gap or "=" in gap:
        return Break.COLON
    if CELL_MARKS.search(gap):
        return Break.CELL
    if "," in gap or ";" in gap:
        return Break.COMMA
    return Break.MARK if gap.strip() else Break.SPACE


@lru_cache(maxsize=2**15)
def _word(word: str) -> tuple[str, int]:
    return (fold(word) or word, shape_of(word)) if word else ("", 0)


@lru_cache(maxsize=2**12)
def _gap(gap: str) -> int:
    """The gap's key, with its break in the lowest four bits and whether it has a colon in the fifth."""
    level = Break.EDGE if "\0" in gap else break_of(gap)
    marks = "".join(fold(gap).split())
    if len(marks) > 2:
        marks = marks[0] + marks[-1]
    return key(marks) >> 5 << 5 | (":" in gap) << 4 | level


def folded_words(text: str) -> tuple[str, ...]:
    return tuple(_word(word)[0] for word in WORD.findall(text))


class Tokens:
    """A batch of texts, end to end. A single text is a batch of one."""

    def __init__(self, texts: Sequence[str], pad: int = PAD) -> None:
        padding = ["\0", ""] * pad
        parts = padding.copy()
        sizes = []
        for text in texts:
            # Gaps and words alternate; a text's last gap stands before the first empty token.
            split = WORD.split(text)
            sizes.append(len(split) // 2)
            split[0] = "\0" + split[0]
            split[-1] += "\0"
            parts += split
            parts += padding[1:]
        self.text = "".join(parts)
        self.gaps, self.spelled = parts[::2], parts[1::2]
        self.size = len(self.spelled)
        offsets = np.fromiter(map(len, parts), np.intp, len(parts)).cumsum()
        self.starts, self.ends = offsets.reshape(-1, 2).T.copy()
        self.lengths = np.array(sizes, dtype=np.intp)
        self.last = (self.lengths + pad).cumsum()
        self.first = self.last - self.lengths
        # Where each text begins in `text`, which marks both its ends with a NUL.
        self.origins = self.ends[self.first - 1] + 1
        self.document = self.first[1:].searchsorted(np.arange(self.size), side="right")

        self.words: tuple[str, ...]
        self.words, shapes = zip(*map(_word, self.spelled), strict=True)
        self.shapes = np.array(shapes, dtype=np.intp)
        self.gap_keys = np.fromiter(map(_gap, self.gaps), np.uint64, self.size)
        low = self.gap_keys.view(np.int64) & 31
        self.breaks, self.colons = low & 15, low >> 4
        self.break_list: list[int] = self.breaks.tolist()

        self.letters = "".join(self.words)
        self.letter_at: Ints = running_sum(np.fromiter(map(len, self.words), np.intp, self.size), np.intp)
        self.letter_keys = Rolling(np.frombuffer(self.letters.encode("utf-32-le"), np.uint32))
        self.keys = self.letter_keys(self.letter_at[:-1], self.letter_at[1:])

    def content(self, starts: Ints, ends: Ints) -> Keys:
        """A key for each span that ignores case, accents, spacing and punctuation."""
        return self.letter_keys(self.letter_at[starts], self.letter_at[ends])

    def covering(self, starts: Ints, ends: Ints) -> tuple[Ints, Ints]:
        """The token spans that cover stretches of `text`."""
        return self.ends.searchsorted(starts, side="right"), self.starts.searchsorted(ends)
