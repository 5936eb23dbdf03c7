"""What a process keeps between fills, under the one cap of `FORMFILL["CACHE_MB"]`."""

import threading
from collections import OrderedDict
from collections.abc import Hashable
from typing import Any, Protocol

from formfill.conf import config

ENTRY_BYTES = 1000
# The rest of the cap is for the gaps that dropped entries leave in the heap, and for building the next one.
USABLE_SHARE = 0.85


class Measured(Protocol):
    @property
    def nbytes(self) -> int: ...


class Memory:
    """Drops what was used least recently. The newest entry stays, however large it is."""

    def __init__(self) -> None:
        self.nbytes = 0
        self._entries: OrderedDict[Hashable, tuple[Measured, int]] = OrderedDict()
        self._lock = threading.RLock()

    def get(self, key: Hashable) -> Any:
        with self._lock:
            if (held := self._entries.get(key)) is None:
                return None
            self._entries.move_to_end(key)
            return held[0]

    def put(self, key: Hashable, entry: Measured) -> None:
        size = entry.nbytes + ENTRY_BYTES
        with self._lock:
            self.drop(key)
            self._entries[key] = entry, size
            self.nbytes += size
            while self.nbytes > config().CACHE_MB * 1e6 * USABLE_SHARE and len(self._entries) > 1:
                self.drop(next(iter(self._entries)))

    def remeasure(self, key: Hashable) -> None:
        """Call it after using an entry that grows with use."""
        held = self._entries.get(key)
        if held and held[0].nbytes + ENTRY_BYTES != held[1]:
            with self._lock:
                if self._entries.get(key) is held:
                    self.put(key, held[0])

    def drop(self, key: Hashable) -> None:
        with self._lock:
            if held := self._entries.pop(key, None):
                self.nbytes -= held[1]

    def clear(self) -> None:
        with self._lock:
            self._entries.clear()
            self.nbytes = 0


memory = Memory()
