"""Words, values and features as 64-bit keys, which arrays hold and stored models keep in place of text."""

from hashlib import blake2b
from typing import Any

import numpy as np
from numpy.typing import NDArray

from formfill.engine.arrays import Ints, Keys, running_sum
from formfill.engine.memo import Memo

BASE = 0x9E3779B97F4A7C15
INVERSE = pow(BASE, -1, 2**64)
MULTIPLIER = np.array(0xBF58476D1CE4E5B9, np.uint64)


def _key(text: str) -> int:
    """The same in every process, unlike `hash`."""
    return int.from_bytes(blake2b(text.encode(errors="surrogatepass"), digest_size=8).digest())


# Not `lru_cache`, which would keep a paste's long addresses.
key = Memo(_key, 2**14).__getitem__


def keys(*texts: str) -> Keys:
    return np.array([key(text) for text in texts], dtype=np.uint64)


def mix(first: Keys, second: NDArray[Any]) -> Keys:
    """One key for each pair; the order matters."""
    mixed: Keys = (first * MULTIPLIER + second.astype(np.uint64, copy=False)) * MULTIPLIER
    return mixed


def scramble(bits: Keys) -> Keys:
    """Keys for bits that may differ only at the top. Unlike those of `mix`, their sums differ too."""
    return mix(bits ^ bits >> np.uint64(32), bits)


def powers(base: int, count: int) -> Keys:
    return np.full(count, base, dtype=np.uint64).cumprod()


SHORT = 4096
POWERS, INVERSE_POWERS = powers(BASE, SHORT), powers(INVERSE, SHORT)


class Rolling:
    """The key of any stretch of a sequence, in constant time, wherever the stretch stands."""

    def __init__(self, symbols: NDArray[Any]) -> None:
        size = len(symbols)
        self._sums: Keys = running_sum(
            symbols * (POWERS[:size] if size < SHORT else powers(BASE, size)), np.uint64
        )
        self._inverse = INVERSE_POWERS if size < SHORT else powers(INVERSE, size + 1)

    def __call__(self, starts: Ints, ends: Ints) -> Keys:
        return (self._sums[ends] - self._sums[starts]) * self._inverse[starts]
