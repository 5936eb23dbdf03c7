"""Finding many keys at once, in constant time for each."""

import numpy as np

from formfill.engine.arrays import Bools, Ints, Keys, distinct
from formfill.engine.hashing import BASE, MULTIPLIER

# Evenly spread keys need up to about 150.
MOST_TRIES = 400


class Index:
    """A perfect hash table, built by "hash and displace".

    Keys are dealt into buckets, and each bucket has a factor that sends its keys to slots of their own.
    So a search is the same few array operations for every key, and never a loop.
    """

    def __init__(self, keys: Keys) -> None:
        bits = (len(keys) * 3 // 2 + 4).bit_length()
        self._to_slot, self._to_bucket = np.array(64 - bits, np.uint64), np.array(66 - bits, np.uint64)
        self._factors = np.ones(2 ** (bits - 2), np.uint64)
        self._dealer = MULTIPLIER.copy()
        # No factor suits a crowded bucket, or moves the key 0 from a slot that is taken. Another deal does.
        while not self._place_all(keys, np.zeros(2**bits, bool)):
            self._dealer *= MULTIPLIER
        # A slot holds a key XOR its place. XOR with that key leaves the place, and with another hash a number
        # far too large for one. Spare slots repeat others, so that no key has to stand for "empty".
        entries = keys ^ np.arange(len(keys), dtype=np.uint64)
        self._entries = np.resize(entries, 2**bits)
        self._entries[self._slots(keys)] = entries
        self._missing = np.array(len(keys), np.uint64)

    def find(self, keys: Keys) -> Ints:
        """Each key's place, or the place after the last if it is not there."""
        found = self._entries.take(self._slots(keys))
        found ^= keys
        return np.minimum(found, self._missing, out=found).view(np.int64)

    def _buckets(self, keys: Keys) -> Ints:
        buckets = keys * self._dealer
        buckets >>= self._to_bucket
        return buckets.view(np.int64)

    def _slots(self, keys: Keys) -> Ints:
        slots = self._factors.take(self._buckets(keys))
        slots *= keys
        slots >>= self._to_slot
        return slots.view(np.int64)

    def _place_all(self, keys: Keys, taken: Bools) -> bool:
        buckets = self._buckets(keys)
        sizes = np.bincount(buckets)[buckets]
        # Large buckets are the hardest to place, so they go while the table is empty.
        return all(self._place(keys[sizes == size], taken) for size in distinct(sizes)[::-1])

    def _place(self, keys: Keys, taken: Bools) -> bool:
        """Try one factor after another for these keys' buckets, until all have slots that are not `taken`."""
        claims, factor = np.empty(len(taken), np.uint64), 1
        for _ in range(MOST_TRIES):
            buckets, factor = self._buckets(keys), factor * BASE % 2**64
            self._factors[buckets] = factor
            slots = self._slots(keys)
            claims[slots] = keys
            self._factors[buckets[taken[slots] | (claims[slots] != keys)]] = 0
            failed = self._factors[buckets] == 0
            taken[slots[~failed]] = True
            if not len(keys := keys[failed]):
                return True
        return False
