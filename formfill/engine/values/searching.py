"""Trying a pattern only where it may match. `re` skips ahead quickly only to a known first character."""

import re
from collections.abc import Iterable, Iterator

from formfill.engine.values.patterns import any_of, only_letters
from formfill.engine.values.reading import Passage


def matches_at(pattern: re.Pattern[str], text: str, starts: Iterable[int]) -> Iterator[re.Match[str]]:
    """What `finditer` gives, if every match begins at one of the ascending `starts`."""
    end = 0
    for start in starts:
        if start >= end and (match := pattern.match(text, start)):
            end = match.end()
            yield match


def hinted(pattern: re.Pattern[str], hint: re.Pattern[str], text: str) -> Iterable[re.Match[str]]:
    """The matches of a pattern that can only begin where a quicker one does."""
    starts = [match.start() for match in hint.finditer(text)]
    return matches_at(pattern, text, starts) if starts else ()


class WordSearch:
    """A pattern over folded text whose every match begins with one of some phrases, at the start of a word.

    With `compounds`, more letters may follow the phrase.
    """

    def __init__(self, pattern: str, phrases: Iterable[str], *, compounds: bool = False) -> None:
        self.pattern = re.compile(pattern)
        # Empty for a phrase in another script, which any text may hold.
        self._firsts = frozenset(only_letters(phrase).partition(b" ")[0] for phrase in phrases)
        self._prefix = (
            re.compile(f" ({any_of(map(bytes.decode, self._firsts))})".encode()) if compounds else None
        )

    def openers(self, passage: Passage) -> set[bytes]:
        """The words of the passage, or their beginnings, where a match may start."""
        if self._prefix:
            return set(self._prefix.findall(b" " + b" ".join(passage.words)))
        return passage.words & self._firsts

    def finditer(self, passage: Passage) -> Iterable[re.Match[str]]:
        openers = self.openers(passage)
        if not openers:
            return ()
        if b"" in openers:
            return self.pattern.finditer(passage.folded)
        starts = []
        for word in openers:
            start = passage.letters.find(b" " + word)
            while start >= 0:
                starts.append(start)
                start = passage.letters.find(b" " + word, start + 1)
        return matches_at(self.pattern, passage.folded, sorted(starts))
