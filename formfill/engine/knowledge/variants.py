"""Other spellings of the labels of options and check boxes."""

from collections.abc import Iterable, Sequence

import regex

from formfill.engine.knowledge.files import Phrase
from formfill.engine.knowledge.folding import words

_ALTERNATIVE = regex.compile(r"[/(),]| - ")
_LONGEST_CODE = 3


def _is_code(spelling: str) -> bool:
    return len(spelling) <= _LONGEST_CODE and spelling.isupper()


class Variants:
    """Groups of equal spellings. Groups that begin alike are one, which is how languages are joined."""

    def __init__(self, groups: Iterable[Sequence[str]], padding: Iterable[Phrase]) -> None:
        self._padding = {word for phrase in padding for word in phrase}
        self._groups: dict[str, list[str]] = {}
        self._index: dict[Phrase, list[tuple[str, str]]] = {}
        for group in groups:
            self._groups.setdefault(group[0], []).extend(group)
            for spelling in group:
                self._index.setdefault(words(spelling), []).append((spelling, group[0]))

    def of(self, label: str) -> tuple[str, ...]:
        core = " ".join(word for word in words(label) if word not in self._padding)
        found = (
            self._equals(label)
            or self._equals(core)
            or [spelling for part in _ALTERNATIVE.split(label) if part[1:] for spelling in self._equals(part)]
        )
        distinct = {words(spelling): spelling for spelling in reversed(found)}
        distinct.pop(words(label), None)
        return tuple(reversed(distinct.values()))

    def _equals(self, label: str) -> list[str]:
        # "NO" may be Norway, but "No" is not.
        return [
            equal
            for spelling, group in self._index.get(words(label), ())
            if label.isupper() or not _is_code(spelling)
            for equal in self._groups[group]
        ]
