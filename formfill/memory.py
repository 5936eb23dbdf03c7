"""What a process keeps between fills, under the one cap of `FORMFILL["CACHE_MB"]`."""

import threading
from collections import OrderedDict
from collections.abc import Hashable
from typing import Any

from formfill.conf import config

ENTRY_BYTES = 1000


class Memory:
    """Drops what was used least recently. The newest entry stays, however large it is."""

    def __init__(self) -> None:
        self._entries: OrderedDict[Hashable, tuple[Any, int]] = OrderedDict()
        self._lock = threading.RLock()
        self.nbytes = 0

    def get(self, key: Hashable) -> Any:
        with self._lock:
            if key not in self._entries:
                return None
            self._entries.move_to_end(key)
            return self._entries[key][0]

    def put(self, key: Hashable, value: object, nbytes: int) -> None:
        with self._lock:
            self.drop(key)
            self._entries[key] = value, nbytes + ENTRY_BYTES
            self.nbytes += nbytes + ENTRY_BYTES
            while self.nbytes > config().CACHE_MB * 1e6 and len(self._entries) > 1:
                self.drop(next(iter(self._entries)))

    def drop(self, key: Hashable) -> None:
        with self._lock:
            self.nbytes -= self._entries.pop(key, (None, 0))[1]

    def clear(self) -> None:
        with self._lock:
            self._entries.clear()
            self.nbytes = 0


memory = Memory()
