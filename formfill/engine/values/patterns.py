"""Folded text, and the pieces that patterns over it are built from."""

import re
import unicodedata
from collections.abc import Iterable
from itertools import groupby
from string import ascii_lowercase

# Scripts written without spaces, from Thai on, do not count: a value may touch their letters.
LETTER = "[a-zß-öø-\u0dff]"
WORD_START = f"(?<!{LETTER})"
WORD_END = f"(?!{LETTER})"

_PLAIN = {
    letter: base
    for letter in map(chr, range(0xE0, 0x250))
    if (base := unicodedata.normalize("NFD", letter)[0]).isascii()
} | dict(zip("‐‑‒–—−’‘′″”⁄：／％", "------'''\"\"/:/%", strict=True))
_FANCY = re.compile(f"[{''.join(_PLAIN)}]")
_ONLY_LETTERS = bytes(code if chr(code) in ascii_lowercase else ord(" ") for code in range(256))


def fold(text: str) -> str:
    """Lower case, without accents, with plain dashes and quotes, and of the same length."""
    if text.isascii():
        return text.lower()
    # The only letter whose lower case is longer.
    return _FANCY.sub(lambda match: _PLAIN[match[0]], text.replace("İ", "I").lower())


def only_letters(folded: str) -> bytes:
    """With a space for every character but a to z."""
    return folded.encode("ascii", "replace").translate(_ONLY_LETTERS)


def any_of(words: Iterable[str]) -> str:
    """A pattern for the longest of the words, as a trie: `re` tries plain alternatives one by one."""
    ordered = sorted(set(words))
    if not ordered:
        return "(?!)"
    branches = [
        re.escape(first) + any_of(word[1:] for word in group)
        for first, group in groupby(filter(None, ordered), key=lambda word: word[0])
    ]
    if ordered[0]:
        return branches[0] if len(branches) == 1 else f"(?:{'|'.join(branches)})"
    return f"(?:{'|'.join(branches)})?" if branches else ""


def ending_at(pattern: re.Pattern[str], text: str, position: int, reach: int) -> re.Match[str] | None:
    """Look behind a position with a pattern that ends in `\\Z`."""
    return pattern.search(text, max(0, position - reach), position)
