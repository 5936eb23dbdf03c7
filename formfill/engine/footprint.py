"""How much memory an object holds, whatever it is made of."""

import gc
import sys
from functools import cache, cached_property
from types import FunctionType, ModuleType

import numpy as np


def footprint(root: object, shared: tuple[type, ...] = ()) -> int:
    """The bytes of all that `root` refers to, but for instances of the `shared` classes.

    Cached properties are built first, so that the figure does not grow later.
    """
    seen: dict[int, object] = {}
    waiting, total = [root], 0
    while waiting:
        part = waiting.pop()
        if id(part) in seen or isinstance(part, (type, FunctionType, ModuleType, *shared)):
            continue
        seen[id(part)] = part
        cls: type = type(part)
        for name in _cached_properties(cls):
            getattr(part, name)
        total += sys.getsizeof(part)
        # An array's size includes its data only if it owns them, and the collector does not see their owner.
        waiting += [part.base] if isinstance(part, np.ndarray) else gc.get_referents(part)
    return total


@cache
def _cached_properties(cls: type) -> list[str]:
    members = (member for base in cls.__mro__ for member in vars(base).items())
    return [name for name, member in members if isinstance(member, cached_property)]
