"""The phrases in a text that name fields: "Tel.", "asking", "bedrooms"."""

from array import array
from collections.abc import Iterable, Sequence
from functools import cache, partial
from operator import itemgetter
from typing import NamedTuple

import numpy as np

from formfill.engine.arrays import Ints, Keys
from formfill.engine.lexicon import Lexicon, WordClass
from formfill.engine.memo import Memo
from formfill.engine.phrases import Match

NEARLY_SCORE = 0.75
FUNCTION_WORD = int(WordClass.FUNCTION_WORD)
MOST_REMEMBERED = 1024

# What a phrase says: the number of a built-in meaning; or a field, and how plainly that is its own label.
Sense = tuple[int, int, int]
NO_SENSE = (0, 0, 0)
# Whether it is a word like "at", the senses of all of it, and those of its parts.
Cue = tuple[bool, tuple[Sense, ...], tuple[Sense, ...]]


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
    """Reads the phrases that were found in a text as cues for the fields of one form."""

    def __init__(self, lexicon: Lexicon, concepts: Sequence[str], label_fields: Sequence[int]) -> None:
        self._label_fields, self._size = label_fields, len(concepts)
        namings = list(zip(*(_namings(lexicon, concept) for concept in concepts), strict=True))
        self._rows = Memo(partial(_row, namings, lexicon.meaning_keys), MOST_REMEMBERED)

    def read(
        self,
        phrases: Iterable[tuple[int, int, Sequence[int]]],
        labels: Iterable[Match],
        classes: Sequence[int],
    ) -> Cues:
        hits = [(start, end, (meanings[0], 0, 0)) for start, end, meanings in phrases]
        for start, end, spelling, score, _ in labels:
            hits.append((start, end, (0, self._label_fields[spelling], _label_naming(score))))
        hits.append((len(classes) - 1, len(classes), NO_SENSE))
        # The longest phrase decides: in "due date", "date" is only part of a name.
        hits.sort(key=itemgetter(1), reverse=True)
        hits.sort(key=itemgetter(0))
        starts, ends = [0], [1]
        cues: list[Cue] = [(False, (), ())]
        for start, end, sense in hits:
            if end > ends[-1]:
                starts.append(start)
                ends.append(end)
                cues.append((end - start == 1 and classes[start] & FUNCTION_WORD > 0, (sense,), ()))
            else:
                weak, whole, parts = cues[-1]
                is_whole = start == starts[-1] and end == ends[-1]
                cues[-1] = (weak, (*whole, sense), parts) if is_whole else (weak, whole, (*parts, sense))
        table = np.frombuffer(b"".join(self._rows.each(cues)), np.int64).reshape(len(cues), -1)
        namings, relations = table[:, 1 : 1 + self._size], table[:, 1 + self._size :]
        return Cues(np.array(starts), np.array(ends), table[:, 0].view(np.uint64), namings, relations)


def _label_naming(score: float) -> int:
    if score == 1:
        return Naming.LABEL
    return Naming.NEARLY if score >= NEARLY_SCORE else Naming.PARTIAL


def _row(by_meaning: Sequence[Sequence[int]], meaning_keys: Sequence[int], cue: Cue) -> bytes:
    """The key of the cue's meaning, its namings and its relations."""
    weak, whole, parts = cue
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
    return array("Q", [meaning_keys[max(whole, default=NO_SENSE)[0]], *namings, *relations]).tobytes()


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
