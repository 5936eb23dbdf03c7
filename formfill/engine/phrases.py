"""Finding known phrases in a run of words: exactly, or by softTF-IDF (iForm, section 4.3)."""

import math
from collections import defaultdict
from collections.abc import Container, Iterable, Iterator, Sequence
from itertools import accumulate
from typing import Generic, NamedTuple, TypeVar

from rapidfuzz import process
from rapidfuzz.distance import OSA, JaroWinkler

from formfill.engine.tokens import Break, Tokens

T = TypeVar("T")
Words = tuple[str, ...]

THETA = 0.9
LEAST_SOFT_SCORE = 0.45
SHORTEST_MISSPELLING = 4
SHORTEST_ABBREVIATION = 3
# A term that many phrases share does not tell which one is meant.
MOST_HOLDERS = 12
MOST_REMEMBERED = 20_000


class Phrases(Generic[T]):
    """Spacing and punctuation are ignored: "fulltime" is "full-time"."""

    def __init__(self, entries: Iterable[tuple[Words, T]], split_anywhere: bool = False) -> None:
        self._table: dict[str, list[T]] = {}
        for words, payload in entries:
            joined = "".join(words)
            for prefix in accumulate(joined if split_anywhere else words):
                self._table.setdefault(prefix, [])
            if joined:
                self._table[joined].append(payload)

    def find(self, tokens: Tokens) -> Iterator[tuple[int, int, list[T]]]:
        table, words, breaks = self._table, tokens.words, tokens.break_list
        for start in [index for index, word in enumerate(words) if word in table]:
            joined, end = words[start], start + 1
            while (payloads := table.get(joined)) is not None:
                if payloads:
                    yield start, end, payloads
                if breaks[end] >= Break.COLON:
                    break
                joined += words[end]
                end += 1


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
        self._terms = list(holders)
        self._near: dict[str, dict[str, float]] = {}

    def find(self, tokens: Tokens) -> list[Match]:
        if not self._targets:
            return []
        matches, covered = [], set()
        for start, end, spellings in self._exact.find(tokens):
            for spelling in spellings:
                matches.append(Match(start, end, spelling, 1.0, False))
                covered.update([(index, self._targets[spelling]) for index in range(start, end)])
        near = self._near_terms(tokens.words)
        for start in [index for index, word in enumerate(tokens.words) if near[word]]:
            best: dict[int, Match] = {}
            for term in near[tokens.words[start]]:
                for spelling in self._holders.get(term, ()):
                    if (start, target := self._targets[spelling]) not in covered:
                        match = self._soft(tokens, start, spelling, near)
                        if match.score > (best[target].score if target in best else LEAST_SOFT_SCORE):
                            best[target] = match
            for target, match in best.items():
                matches.append(match)
                covered.update([(index, target) for index in range(match.start, match.end)])
        return matches

    def _soft(self, tokens: Tokens, start: int, spelling: int, near: dict[str, dict[str, float]]) -> Match:
        """soft(A, B), where A runs from `start` for as long as its words are close to terms of B."""
        weights = self._weights[spelling].copy()
        total, matched, end, misspelled = 0.0, 0, start, False
        for index in range(start, start + len(weights) + 2):
            word = tokens.words[index]
            if index > start and tokens.break_list[index] >= Break.COMMA:
                break
            if close := [(similarity, term) for term, similarity in near[word].items() if term in weights]:
                similarity, term = max(close)
                total += weights.pop(term) * similarity
                matched, end, misspelled = matched + 1, index + 1, misspelled or similarity < 1
            elif word not in self._stop_words:
                break
        score = total / (math.sqrt(matched) * self._norms[spelling])
        return Match(start, end, spelling, min(score, 0.99), misspelled)

    def _near_terms(self, words: Words) -> dict[str, dict[str, float]]:
        """close(θ): for each word, the terms that it may stand for."""
        if len(self._near) > MOST_REMEMBERED:
            self._near = {}
        near = self._near
        new: dict[str, dict[str, float]] = {word: {} for word in set(words).difference(near)}
        if asked := [word for word in new if word not in self._stop_words and len(word) < 40]:
            scores = process.cdist(
                asked, self._terms, scorer=JaroWinkler.normalized_similarity, score_cutoff=0.8
            )
            for row, column in zip(*(axis.tolist() for axis in scores.nonzero()), strict=True):
                word, term, score = asked[row], self._terms[column], float(scores[row, column])
                if word == term or (word.isalpha() and _may_stand_for(word, term, score)):
                    new[word][term] = score
        near.update(new)
        return near


def _may_stand_for(word: str, term: str, similarity: float) -> bool:
    if len(word) >= SHORTEST_ABBREVIATION and term.startswith(word):
        return True
    # Jaro-Winkler alone is content with a shared beginning, as of "condominio" and "condicionado".
    shorter = min(len(word), len(term))
    return (
        similarity > THETA
        and shorter >= SHORTEST_MISSPELLING
        and OSA.distance(word, term) <= 1 + shorter // 6
    )
