"""The phrases in a text that name fields: "Tel.", "asking", "bedrooms"."""

from array import array
from collections.abc import Iterable, Sequence
from functools import cache, partial
from itertools import compress, count
from operator import itemgetter
from typing import NamedTuple

import numpy as np

from formfill.engine.arrays import Ints, Keys
from formfill.engine.lexicon import Lexicon
from formfill.engine.memo import Memo
from formfill.engine.phrases import Match, Phrases
from formfill.engine.tokens import Tokens

NEARLY_SCORE = 0.75
MOST_REMEMBERED = 1024

# What a phrase says: the number of a built-in meaning; or a field, and how plainly that is its own label.
Sense = tuple[int, int, int]
NO_SENSE = (0, 0, 0)
# Its number of words, whether it is a word like "at", the senses of all of it, and those of its parts.
Cue = tuple[int, bool, tuple[Sense, ...], tuple[Sense, ...]]
EMPTY_CUE: Cue = (1, False, (), ())


class Naming:
    """How plainly a phrase in the text names a field."""

    NONE = 0
    PARTIAL = 1
    COMPOSITE = 2  # "Address", for the city
    SHARED = 3  # "Name", for one of several concepts
    CONCEPT = 4
    NEARLY = 5
    LABEL = 6


class Cues(NamedTuple):
    """Sorted by position, with an empty cue at either end so that every word has one before and after it."""

    starts: Ints
    ends: Ints
    meaning_keys: Keys
    # For each cue and field.
    namings: Ints
    # The naming, whether the cue names another field as well or better, and whether it is a word like "at".
    # Zero is left for "no cue".
    relations: Ints


class CueReader:
    """Reads the phrases of one list, and a form's own labels, as cues for the form's fields."""

    def __init__(
        self, lexicon: Lexicon, concepts: Sequence[str], label_fields: Sequence[int], phrases: Phrases[int]
    ) -> None:
        self._phrases, self._weak_words = phrases, lexicon.stop_words
        self._label_fields, self._size = label_fields, len(concepts)
        namings = list(zip(*(_namings(lexicon, concept) for concept in concepts), strict=True))
        self._rows = Memo(partial(_row, namings, lexicon.meaning_keys), MOST_REMEMBERED)

    def row_of(self, word: str) -> bytes:
        """The row of the cue that a word is by itself; empty if it is none."""
        meanings = self._phrases.of(word)
        return self._rows[1, word in self._weak_words, ((meanings[0], 0, 0),), ()] if meanings else b""

    def read(
        self, tokens: Tokens, lone_rows: Sequence[bytes], joints: Sequence[int], labels: Iterable[Match]
    ) -> Cues:
        """`lone_rows` has each word's `row_of`; phrases of more words open only at `joints`."""
        rows = list(lone_rows)
        rows[0] = rows[-1] = self._rows[EMPTY_CUE]
        hits = [
            (start, end, (meanings[0], 0, 0)) for start, end, meanings in self._phrases.find(tokens, joints)
        ]
        for start, end, spelling, score, _ in labels:
            hits.append((start, end, (0, self._label_fields[spelling], _label_naming(score))))
        if hits:
            # A word within any of these is no cue by itself, but adds its sense.
            for index in {index for start, end, _ in hits for index in range(start, end) if rows[index]}:
                rows[index] = b""
                hits.append((index, index + 1, (self._phrases.of(tokens.words[index])[0], 0, 0)))
            for start, cue in self._longest(tokens, hits).items():
                rows[start] = self._rows[cue]
        starts = np.array(list(compress(count(), rows)))
        table = np.frombuffer(b"".join(rows), np.int64).reshape(len(starts), -1)
        namings, relations = table[:, 2 : 2 + self._size], table[:, 2 + self._size :]
        return Cues(starts, starts + table[:, 0], table[:, 1].view(np.uint64), namings, relations)

    def _longest(self, tokens: Tokens, hits: list[tuple[int, int, Sense]]) -> dict[int, Cue]:
        """Cues by their starts. The longest phrase decides: in "due date", "date" is only part of a name."""
        hits.sort(key=itemgetter(1), reverse=True)
        hits.sort(key=itemgetter(0))
        cues: dict[int, Cue] = {}
        opening = closing = 0
        for start, end, sense in hits:
            if end > closing:
                opening, closing = start, end
                weak = end - start == 1 and tokens.words[start] in self._weak_words
                cues[start] = end - start, weak, (sense,), ()
                continue
            length, weak, whole, parts = cues[opening]
            if end - start == length:
                cues[opening] = length, weak, (*whole, sense), parts
            else:
                cues[opening] = length, weak, whole, (*parts, sense)
        return cues


def _label_naming(score: float) -> int:
    if score == 1:
        return Naming.LABEL
    return Naming.NEARLY if score >= NEARLY_SCORE else Naming.PARTIAL


def _row(by_meaning: Sequence[Sequence[int]], meaning_keys: Sequence[int], cue: Cue) -> bytes:
    """The cue's number of words, the key of its meaning, its namings and its relations."""
    length, weak, whole, parts = cue
    namings = [Naming.NONE] * len(by_meaning[0])
    for senses, most in (parts, Naming.PARTIAL), (whole, Naming.LABEL):
        for meaning, field, naming in senses:
            namings[field] = max(namings[field], min(naming, most))
            if meaning:
                namings = [
                    max(old, min(new, most)) for old, new in zip(namings, by_meaning[meaning], strict=True)
                ]
    best = max(namings)
    shared = best > Naming.NONE and namings.count(best) > 1
    relations = [(naming * 3 + (shared if naming == best else 2)) * 2 + weak + 1 for naming in namings]
    return array("Q", [length, meaning_keys[max(whole, default=NO_SENSE)[0]], *namings, *relations]).tobytes()


@cache
def _namings(words: Lexicon, concept: str) -> list[int]:
    """How each meaning of a built-in cue names a field of this concept."""

    def naming(meaning: frozenset[str]) -> int:
        if concept in meaning:
            return Naming.CONCEPT if len(meaning) <= 2 else Naming.SHARED
        if any(concept in words.known.parts.get(whole, ()) for whole in meaning):
            return Naming.COMPOSITE
        return Naming.PARTIAL if meaning & words.known.parts.get(concept, frozenset()) else Naming.NONE

    return list(map(naming, words.meanings))
