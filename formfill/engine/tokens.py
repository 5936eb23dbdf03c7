"""Texts as arrays of words. Punctuation and space are not tokens: they describe the gap before a word."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from struct import Struct
from typing import Any

import numpy as np
import regex

from formfill.engine.arrays import Ints, Keys, running_sum
from formfill.engine.hashing import Rolling, key
from formfill.engine.knowledge import fold
from formfill.engine.memo import Memo, unpack

# Scripts that put no spaces between words, or, as Korean, before a particle. Each letter is a token.
UNSPACED = r"\p{Han}\p{Hangul}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}"


@cache
def _word_pattern(only_ascii: bool) -> re.Pattern[str]:
    """Only `regex` knows scripts and categories, but `re` splits three times as fast."""
    # Listing all scripts takes 50 ms, which a text in ASCII need not wait for.
    codes = np.arange(0x400 if only_ascii else 0x20000, dtype="<u4")
    alphabet = codes.tobytes().decode("utf-32-le", "surrogatepass")

    def ranges(members: str) -> str:
        return "".join(f"{run[0]}-{run[-1]}" for run in regex.findall(f"(?V1)[{members}]+", alphabet))

    marks, symbols = ranges(r"\p{M}"), ranges(r"\p{Sc}\p{So}\p{N}")
    letters = ranges(rf"[\p{{L}}\p{{M}}]--[{UNSPACED}]")
    return re.compile(
        rf"""(?![\0-"'-*,-/:-?\[-`])  # a quick way past spaces and punctuation
        ( (?:[Oo]['’]|D['’](?=[A-Z][a-z]))(?!clock|CLOCK|s\b)[{letters}]++  # "O'Brien" has no initial
        | [A-Za-z][a-z]*+(?=[\0-@]) | [A-Z]++(?=[\0-@])  # a quick way through most words
        | [0-9]++
        | [A-Z]?+[a-z]{{3,}}+(?=[A-Z][a-z])  # text copied from a page runs words together: "DrivePart"
        | [{ranges(UNSPACED)}\U00020000-\U0003ffff][{marks}]*+
        | [{letters}]++
        | [{symbols}#%&+@] )""",
        re.VERBOSE,
    )


# Empty tokens stand between texts, so that no window of neighbours reaches from one into the next.
PAD = 5
CELL_MARKS = re.compile(r"[\t|•·]| [-–—/*] |   ")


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


WORD_ROW, GAP_ROW = Struct("3q"), Struct("Q3q")
# Words share their rows, which keeps those in the processor's cache.
_word_row = lru_cache(maxsize=1024)(WORD_ROW.pack)


def _word(spelled: str) -> tuple[str, bytes]:
    """The folded word; and its shape, its width in the text and its number of letters."""
    word = fold(spelled).replace("'", "").replace("’", "") or spelled
    row = _word_row(shape_of(spelled) if spelled else Shape.NONE, len(spelled), len(word))
    return spelled if word == spelled else word, row


def _gap(gap: str) -> bytes:
    """The gap's key, its break, whether it has a colon, and its width."""
    level, colon = Break.EDGE if "\0" in gap else break_of(gap), ":" in gap
    marks = "".join(fold(gap).split())
    if len(marks) > 2:
        marks = marks[0] + marks[-1]
    return GAP_ROW.pack(key(marks) >> 5 << 5 | colon << 4 | level, level, colon, len(gap))


_WORDS, _GAPS = Memo(_word, 2**15), Memo(_gap, 2**12)


def folded_words(text: str) -> tuple[str, ...]:
    return tuple(word for word, _ in _WORDS.each(_word_pattern(text.isascii()).findall(text)))


class Tokens:
    """A batch of texts, end to end. A single text is a batch of one."""

    def __init__(self, texts: Sequence[str], pad: int = PAD) -> None:
        padding = ["\0", ""] * pad
        parts, places, origin = padding.copy(), [], pad + 1
        for text in texts:
            # Gaps and words alternate; a text's last gap stands before the first empty token.
            split = _word_pattern(text.isascii()).split(text)
            first, length = len(parts) // 2, len(split) // 2
            places.append((first, first + length, length, origin))
            origin += len(text) + pad + 1
            split[0] = "\0" + split[0]
            split[-1] += "\0"
            parts += split
            parts += padding[1:]
        # `origins` is where each text begins in `text`, which marks both its ends with a NUL.
        self.first, self.last, self.lengths, self.origins = np.array(places, np.intp).reshape(-1, 4).T.copy()
        self.text = ("\0" * (pad + 1)).join(["", *texts, ""])[:-1]
        self.gaps = parts[::2]
        self.size = len(self.gaps)
        self.document = self.first[1:].searchsorted(np.arange(self.size), side="right")

        self.words: tuple[str, ...]
        self.words, rows = zip(*_WORDS.each(parts[1::2]), strict=True)
        self.shapes, widths, letters = unpack(rows, 3)
        gap_keys, self.breaks, self.colons, gap_widths = unpack(_GAPS.each(self.gaps), 4)
        self.gap_keys: Keys = gap_keys.view(np.uint64)
        self.break_list: list[int] = self.breaks.tolist()
        self.ends: Ints = np.add.accumulate(gap_widths + widths)
        self.starts: Ints = self.ends - widths

        self.letters = "".join(self.words)
        self.letter_at: Ints = running_sum(letters, np.intp)
        self.letter_keys = Rolling(np.frombuffer(self.letters.encode("utf-32-le"), np.uint32))
        self.keys = self.letter_keys(self.letter_at[:-1], self.letter_at[1:])

    def content(self, starts: Ints, ends: Ints) -> Keys:
        """A key for each span that ignores case, accents, spacing and punctuation."""
        return self.letter_keys(self.letter_at[starts], self.letter_at[ends])

    def covering(self, document: int, stretches: Iterable[Sequence[Any]]) -> list[tuple[int, int]]:
        """The spans of words that cover some stretches of one text, each a tuple `(start, end, ...)`."""
        origin, starts, ends = self.origins.item(document), self.starts.data, self.ends.data
        low, high = self.first.item(document), self.last.item(document)
        return [
            (
                bisect_right(ends, origin + each[0], low, high),
                bisect_left(starts, origin + each[1], low, high),
            )
            for each in stretches
        ]
