"""A sequence that is worked out when it is first read."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import Any, TypeVar

T = TypeVar("T")


class Deferred(Sequence[T]):
    """Stands for `tuple(produce(*arguments))`, and is compared, copied and pickled as that tuple."""

    def __init__(self, produce: Callable[..., Iterable[T]], *arguments: object) -> None:
        self._state: tuple[T, ...] | Callable[[], Iterable[T]] = partial(produce, *arguments)

    @property
    def _items(self) -> tuple[T, ...]:
        # One attribute, so that threads need no lock, and what made the items is let go once they are read.
        if not isinstance(state := self._state, tuple):
            state = self._state = tuple(state())
        return state

    def __getitem__(self, index: Any) -> Any:
        return self._items[index]

    def __iter__(self) -> Iterator[T]:
        return iter(self._items)

    def __len__(self) -> int:
        return len(self._items)

    def __eq__(self, other: object) -> bool:
        return self._items == other

    def __hash__(self) -> int:
        return hash(self._items)

    def __repr__(self) -> str:
        return repr(self._items)

    def __reduce__(self) -> tuple[Any, ...]:
        return tuple, (self._items,)
