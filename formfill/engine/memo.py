"""Working out once what follows from a word, so that a text costs one look-up for each of its words."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from typing import TypeVar

import numpy as np

from formfill.engine.arrays import Ints

K = TypeVar("K", bound=Hashable)
V = TypeVar("V")

LONGEST_KEPT = 40


class Memo(dict[K, V]):
    """A function's results. It is quicker than `lru_cache`, and keeps no long string.

    Threads share one with no lock: at worst, a result is worked out twice.
    """

    def __init__(self, function: Callable[[K], V], most: int) -> None:
        self._function, self._most = function, most

    def __missing__(self, key: K) -> V:
        value = self._function(key)
        if not isinstance(key, str) or len(key) <= LONGEST_KEPT:
            if len(self) >= self._most:
                self.clear()
            self[key] = value
        return value

    def each(self, keys: Iterable[K]) -> Iterator[V]:
        return map(self.__getitem__, keys)


def unpack(rows: Iterable[bytes], width: int) -> Ints:
    """Packed rows of 64-bit numbers, as a table with a row for each of their columns."""
    return np.frombuffer(b"".join(rows), np.int64).reshape(-1, width).T.copy()
