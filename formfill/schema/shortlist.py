"""Which rows of a large table a text may mean, misspellings included."""

import time
from array import array
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import Any

import numpy as np
from django.db.models import Model, Q, QuerySet
from scipy import sparse

from formfill.engine.tokens import folded_words
from formfill.schema.choices import Menu

FRESH_SECONDS = 3600
SHORTEST_MISSPELT, LONGEST_MISSPELT = 4, 24
MISSPELT_WEIGHT = 0.8
# Less than this share of a label, by the rarity of its words, is not a mention.
LEAST_SHARE = 0.3
SHORTLIST, LONGEST_SHORTLIST, CHARACTERS_FOR_ONE_MORE = 30, 1000, 40
NEWEST = 100


class Index:
    """The words of every option, as hashes.

    Two words are near if they are equal once at most one letter is dropped from each (symmetric
    deletion), which covers a wrong, missing, extra or swapped letter with no search.
    """

    def __init__(self, queryset: "QuerySet[Any]", menu_of: Callable[[Iterable[Model]], Menu]) -> None:
        vocabulary: dict[str, int] = {}
        keys: list[bytes] = []
        words, bounds = array("i"), array("i", [0])
        rows = queryset.order_by().iterator(chunk_size=2000)
        while options := menu_of(islice(rows, 2000)).options:
            for option in options:
                for name in (option.label, *option.synonyms):
                    words.extend({vocabulary.setdefault(word, len(vocabulary)) for word in _words(name)})
                    bounds.append(len(words))
                    keys.append(option.key.encode())
        rarity = np.log1p(len(keys) / np.bincount(words, minlength=len(vocabulary))).astype(np.float32)
        self._names = sparse.csr_array((rarity[words], words, bounds), shape=(len(keys), len(vocabulary)))
        self._totals = np.maximum(self._names.sum(axis=1), 1e-6)
        self._keys = np.array(keys)
        self._highest = max(map(int, keys)) if keys and all(map(bytes.isdigit, keys)) else None
        self._exact = _Lookup((hash(word), number) for word, number in vocabulary.items())
        self._near = _Lookup((key, number) for word, number in vocabulary.items() for key in _near(word))
        self._stale_after = time.monotonic() + FRESH_SECONDS
        arrays = (self._names.data, self._names.indices, self._names.indptr, self._totals, self._keys)
        self.nbytes = sum(part.nbytes for part in (*arrays, self._exact.pairs, self._near.pairs))

    @property
    def is_fresh(self) -> bool:
        return time.monotonic() < self._stale_after

    def shortlist(self, queryset: "QuerySet[Any]", text: str, also: Iterable[str]) -> list[Model]:
        """The likeliest rows and those with the given keys, read from the queryset itself, so that none is
        stale or out of bounds."""
        words = set(_words(text))
        mentioned = np.zeros(self._names.shape[1], dtype=np.float32)
        mentioned[self._near.find(key for word in words for key in _near(word))] = MISSPELT_WEIGHT
        mentioned[self._exact.find(map(hash, words))] = 1
        found = self._names @ mentioned
        share = found / self._totals
        names = np.flatnonzero(share >= LEAST_SHARE)
        size = min(SHORTLIST + len(text) // CHARACTERS_FOR_ONE_MORE, LONGEST_SHORTLIST)
        best = names[np.argsort(-found[names] * share[names] ** 2, kind="stable")[:size]]
        wanted = Q(pk__in=[*(key.decode() for key in self._keys[best]), *also])
        if self._highest is not None:
            # Rows added since the index was built.
            newest = queryset.filter(pk__gt=self._highest).order_by("-pk").values_list("pk", flat=True)
            wanted |= Q(pk__in=list(newest[:NEWEST]))
        return list(queryset.filter(wanted).order_by("pk"))


class _Lookup:
    """From hashes to the numbers of words."""

    def __init__(self, pairs: Iterable[tuple[int, int]]) -> None:
        unsorted = np.fromiter(pairs, dtype=np.dtype((np.int64, 2)))
        self.pairs = np.ascontiguousarray(unsorted[unsorted[:, 0].argsort()].T)

    def find(self, hashes: Iterable[int]) -> list[int]:
        keys, numbers = self.pairs
        wanted = np.unique(np.fromiter(hashes, dtype=np.int64))
        starts, ends = keys.searchsorted(wanted), keys.searchsorted(wanted, side="right")
        return [number for at in np.flatnonzero(ends > starts) for number in numbers[starts[at] : ends[at]]]


def _words(text: str) -> Iterator[str]:
    return (word for word in folded_words(text) if word[:1].isalnum())


def _near(word: str) -> set[int]:
    if not SHORTEST_MISSPELT <= len(word) <= LONGEST_MISSPELT or word.isdigit():
        return set()
    return {hash(word[:at] + word[at + 1 :]) for at in range(len(word) + 1)}
