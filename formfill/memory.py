"""What a process keeps between fills, under the one cap of `FORMFILL["CACHE_MB"]`."""

import threading
from collections import OrderedDict
from collections.abc import Hashable
from typing import Any, Protocol

from formfill.conf import config

ENTRY_BYTES = 1000


class Measured(Protocol):
    @property
    def nbytes(self) -> int: ...


class Memory:
    """Drops what was used least recently. The newest entry stays, however large it is."""

    def __init__(self) -> None:
        self._entries: OrderedDict[Hashable, Measured] = OrderedDict()
        self._lock = threading.RLock()

    @property
    def nbytes(self) -> int:
        # Measured afresh, since a model grows when it is first used.
        with self._lock:
            return sum(entry.nbytes + ENTRY_BYTES for entry in self._entries.values())

    def get(self, key: Hashable) -> Any:
        with self._lock:
            if key in self._entries:
                self._entries.move_to_end(key)
            return self._entries.get(key)

    def put(self, key: Hashable, entry: Measured) -> None:
        with self._lock:
            self.drop(key)
            self._entries[key] = entry
            excess = self.nbytes - config().CACHE_MB * 1e6
            while excess > 0 and len(self._entries) > 1:
                excess -= self._entries.popitem(last=False)[1].nbytes + ENTRY_BYTES

    def drop(self, key: Hashable) -> None:
        with self._lock:
            self._entries.pop(key, None)

    def clear(self) -> None:
        with self._lock:
            self._entries.clear()


memory = Memory()
