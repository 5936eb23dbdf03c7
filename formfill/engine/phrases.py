"""Finding known phrases in a run of words: exactly, or by softTF-IDF (iForm, section 4.3)."""

import math
from collections import defaultdict
from collections.abc import Container, Iterable, Sequence, Set
from itertools import accumulate
from typing import Generic, NamedTuple, TypeVar

from rapidfuzz.distance import OSA, JaroWinkler

from formfill.engine.memo import LONGEST_KEPT, Memo
from formfill.engine.tokens import Break, Tokens

T = TypeVar("T")
Words = tuple[str, ...]
# The terms that a word may stand for, each with its similarity.
Near = tuple[tuple[str, float], ...]

THETA = 0.9
LEAST_ABBREVIATION_SCORE = 0.8
LEAST_SOFT_SCORE = 0.45
SHORTEST_MISSPELLING = 4
SHORTEST_ABBREVIATION = 3
# A term that many phrases share does not tell which one is meant.
MOST_HOLDERS = 12
# Stop words within a match.
MOST_SKIPPED = 2
MOST_REMEMBERED = 2**12


class Phrases(Generic[T]):
    """Spacing and punctuation are ignored: "fulltime" is "full-time"."""

    def __init__(self, entries: Iterable[tuple[Sequence[str], T]], split_anywhere: bool = False) -> None:
        # The beginning of a phrase is there too, with no payload.
        self._table: dict[str, tuple[T, ...]] = {}
        for words, payload in entries:
            joined = "".join(words)
            for prefix in accumulate(joined if split_anywhere else words):
                self._table.setdefault(prefix, ())
            if joined:
                self._table[joined] += (payload,)

    def openers(self) -> Set[str]:
        """The phrases and their beginnings."""
        return self._table.keys()

    def of(self, word: str) -> tuple[T, ...]:
        """The payloads of the phrases that the word spells by itself."""
        return self._table.get(word, ())

    def find(self, tokens: Tokens, starts: Iterable[int]) -> list[tuple[int, int, tuple[T, ...]]]:
        table, words, breaks = self._table, tokens.words, tokens.break_list
        found = []
        for start in starts:
            joined, end = words[start], start + 1
            while (payloads := table.get(joined)) is not None:
                if payloads:
                    found.append((start, end, payloads))
                if breaks[end] >= Break.COLON:
                    break
                joined += words[end]
                end += 1
        return found


class Match(NamedTuple):
    start: int
    end: int
    spelling: int
    # 1.0 when it is exact.
    score: float
    misspelled: bool


class _Likeness(NamedTuple):
    """How the first `length` words of a run match a spelling."""

    length: int
    spelling: int
    score: float
    misspelled: bool


class Matcher:
    """Finds the spellings of some targets, also in part, abbreviated or misspelled."""

    def __init__(
        self, spellings: Sequence[Words], targets: Sequence[int], stop_words: Container[str]
    ) -> None:
        self._targets, self._stop_words = targets, stop_words
        self.exact = Phrases(((words, index) for index, words in enumerate(spellings)), split_anywhere=True)
        holders = defaultdict(list)
        for index, words in enumerate(spellings):
            for term in dict.fromkeys(words):
                if term not in stop_words:
                    holders[term].append(index)
        self._weights: list[dict[str, float]] = [{} for _ in spellings]
        for term, indices in holders.items():
            # The paper's N / freq, whose N cancels out.
            weight = 1 / len({targets[index] for index in indices})
            for index in indices:
                self._weights[index][term] = weight
        self._norms = [math.hypot(*weights.values()) for weights in self._weights]
        self._holders = {
            term: indices
            for term, indices in holders.items()
            if len(indices) <= MOST_HOLDERS and len(term) >= SHORTEST_ABBREVIATION and term.isalpha()
        }
        self._terms = _Terms(holders, stop_words)
        self._near = Memo(self._terms.near, MOST_REMEMBERED)
        # A run has only stop words and the form's own terms, so the same few come again and again.
        self._likest = Memo(self._find_likest, MOST_REMEMBERED)
        self._reach = max(map(len, self._weights), default=0) + MOST_SKIPPED

    def is_near(self, word: str) -> bool:
        """Whether the word stands for a term of some spelling."""
        return bool(self._terms.near(word))

    def find(self, tokens: Tokens, exact_starts: Iterable[int], near_words: Iterable[int]) -> list[Match]:
        """Exact matches are sought from `exact_starts`, and others from the words that are `is_near`."""
        targets = self._targets
        matches, covered = [], set()
        for start, end, spellings in self.exact.find(tokens, exact_starts):
            for spelling in spellings:
                matches.append(Match(start, end, spelling, 1.0, False))
                for index in range(start, end):
                    covered.add((index, targets[spelling]))
        for start in near_words:
            likest = self._likest[self._run(tokens, start)]
            for target, (length, spelling, score, misspelled) in likest.items():
                if (start, target) not in covered:
                    matches.append(Match(start, start + length, spelling, score, misspelled))
                    for index in range(start + 1, start + length):
                        covered.add((index, target))
        return matches

    def _run(self, tokens: Tokens, start: int) -> Words:
        """The words for as long as they stand for terms, with only stop words between them."""
        words, end = tokens.words, start + 1
        for index in range(end, start + self._reach):
            if tokens.break_list[index] >= Break.COMMA:
                break
            if words[index] not in self._stop_words:
                if not self._near[words[index]]:
                    break
                end = index + 1
        return words[start:end]

    def _find_likest(self, run: Words) -> dict[int, _Likeness]:
        """For each target, the spelling that the run's beginning is most like, if any is like enough."""
        best: dict[int, _Likeness] = {}
        for term, _ in self._near[run[0]]:
            for spelling in self._holders.get(term, ()):
                likeness, target = self._soft(run, spelling), self._targets[spelling]
                if likeness.score > (best[target].score if target in best else LEAST_SOFT_SCORE):
                    best[target] = likeness
        return best

    def _soft(self, run: Words, spelling: int) -> _Likeness:
        """soft(A, B), where A is the run for as long as its words are close to terms of B."""
        weights = self._weights[spelling].copy()
        total, matched, length, misspelled = 0.0, 0, 0, False
        for count, word in enumerate(run[: len(weights) + MOST_SKIPPED], 1):
            if close := [(similarity, term) for term, similarity in self._near[word] if term in weights]:
                similarity, term = max(close)
                total += weights.pop(term) * similarity
                matched, length, misspelled = matched + 1, count, misspelled or similarity < 1
            elif word not in self._stop_words:
                break
        score = total / (math.sqrt(matched) * self._norms[spelling])
        return _Likeness(length, spelling, min(score, 0.99), misspelled)


class _Terms:
    """A misspelling keeps the first two letters or the last two, so few terms need to be compared."""

    def __init__(self, terms: Iterable[str], stop_words: Container[str]) -> None:
        self._stop_words = stop_words
        self._places = {term: place for place, term in enumerate(terms)}
        self._by_head: dict[str, list[str]] = {}
        self._by_tail: dict[str, list[str]] = {}
        for term in self._places:
            self._by_head.setdefault(term[:2], []).append(term)
            self._by_tail.setdefault(term[-2:], []).append(term)

    def near(self, word: str) -> Near:
        """close(θ)."""
        if len(word) < SHORTEST_ABBREVIATION or len(word) > LONGEST_KEPT or not word.isalpha():
            return ((word, 1.0),) if word in self._places else ()
        alike = self._by_head.get(word[:2], []) + self._by_tail.get(word[-2:], [])
        if not alike or word in self._stop_words:
            return ()
        close = {term: similarity for term in alike if (similarity := _similarity(word, term))}
        return tuple(sorted(close.items(), key=lambda pair: self._places[pair[0]])) if close else ()


def _similarity(word: str, term: str) -> float:
    """Jaro-Winkler's, if the word may be the term cut short or misspelled; or else zero."""
    if term.startswith(word):
        similarity = JaroWinkler.similarity(word, term)
        return similarity if similarity >= LEAST_ABBREVIATION_SCORE else 0
    # Jaro-Winkler alone is content with a shared beginning, as of "condominio" and "condicionado".
    shorter = min(len(word), len(term))
    slips = 1 + shorter // 6
    if shorter < SHORTEST_MISSPELLING or OSA.distance(word, term) > slips:
        return 0
    # A prefix is no slip of the pen: "unfurnished" is not "furnished".
    if word[2:].endswith(term) or term[2:].endswith(word):
        return 0
    similarity = JaroWinkler.similarity(word, term)
    return similarity if round(similarity, 6) > THETA else 0
