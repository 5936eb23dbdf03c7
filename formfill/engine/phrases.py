"""Finding known phrases in a run of words: exactly, or by softTF-IDF (iForm, section 4.3)."""

import math
from collections import defaultdict
from collections.abc import Container, Iterable, Sequence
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

    def may_open(self, word: str) -> bool:
        return word in self._table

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


class Matcher:
    """Finds the spellings of some targets, also in part, abbreviated or misspelled."""

    def __init__(
        self, spellings: Sequence[Words], targets: Sequence[int], stop_words: Container[str]
    ) -> None:
        self._targets, self._stop_words = targets, stop_words
        self._exact = Phrases(((words, index) for index, words in enumerate(spellings)), split_anywhere=True)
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

    def may_open(self, word: str) -> bool:
        return self._exact.may_open(word) or bool(self._terms.near(word))

    def find(self, tokens: Tokens, starts: Sequence[int]) -> list[Match]:
        if not starts:
            return []
        targets, words, near = self._targets, tokens.words, self._near
        matches, covered = [], set()
        for start, end, spellings in self._exact.find(tokens, starts):
            for spelling in spellings:
                matches.append(Match(start, end, spelling, 1.0, False))
                for index in range(start, end):
                    covered.add((index, targets[spelling]))
        for start in starts:
            if not (terms := near[words[start]]):
                continue
            best: dict[int, Match] = {}
            for term, _ in terms:
                for spelling in self._holders.get(term, ()):
                    if (start, target := targets[spelling]) not in covered:
                        match = self._soft(tokens, start, spelling)
                        if match.score > (best[target].score if target in best else LEAST_SOFT_SCORE):
                            best[target] = match
            for target, match in best.items():
                matches.append(match)
                covered.update([(index, target) for index in range(match.start, match.end)])
        return matches

    def _soft(self, tokens: Tokens, start: int, spelling: int) -> Match:
        """soft(A, B), where A runs from `start` for as long as its words are close to terms of B."""
        weights = self._weights[spelling].copy()
        total, matched, end, misspelled = 0.0, 0, start, False
        for index in range(start, start + len(weights) + 2):
            if index > start and tokens.break_list[index] >= Break.COMMA:
                break
            word = tokens.words[index]
            if close := [(similarity, term) for term, similarity in self._near[word] if term in weights]:
                similarity, term = max(close)
                total += weights.pop(term) * similarity
                matched, end, misspelled = matched + 1, index + 1, misspelled or similarity < 1
            elif word not in self._stop_words:
                break
        score = total / (math.sqrt(matched) * self._norms[spelling])
        return Match(start, end, spelling, min(score, 0.99), misspelled)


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
        close = {}
        for term in (*self._by_head.get(word[:2], ()), *self._by_tail.get(word[-2:], ())):
            similarity = JaroWinkler.similarity(word, term)
            if similarity >= LEAST_ABBREVIATION_SCORE and _may_stand_for(word, term, similarity):
                close[term] = similarity
        if not close or word in self._stop_words:
            return ()
        return tuple(sorted(close.items(), key=lambda pair: self._places[pair[0]]))


def _may_stand_for(word: str, term: str, similarity: float) -> bool:
    if term.startswith(word):
        return True
    # A prefix is no slip of the pen: "unfurnished" is not "furnished".
    if word[2:].endswith(term) or term[2:].endswith(word):
        return False
    # Jaro-Winkler alone is content with a shared beginning, as of "condominio" and "condicionado".
    shorter = min(len(word), len(term))
    return (
        round(similarity, 6) > THETA
        and shorter >= SHORTEST_MISSPELLING
        and OSA.distance(word, term) <= 1 + shorter // 6
    )
