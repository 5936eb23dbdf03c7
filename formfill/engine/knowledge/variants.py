"""Other spellings of the labels of options and check boxes."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import regex

from formfill.engine.knowledge.files import Phrase, phrases, read_derived, read_toml, split
from formfill.engine.knowledge.folding import fold, words
from formfill.engine.values.language import Language

_ALTERNATIVE = regex.compile(r"[/(),]| - ")
_LONGEST_CODE = 2
# "Unless" and "inside" deny nothing.
_SHORTEST_STEM = 5
# "Per cent" and "two hundred" do not hold a 100.
_LEAST_MULTIPLIER = 100


class _Group(NamedTuple):
    equal: Sequence[str]
    # Words that imply the group but are not implied by it: dogs are pets, but pets need not be dogs.
    narrower: Sequence[str] = ()


def _parse(line: str) -> _Group:
    equal, _, narrower = line.partition(";")
    return _Group(split(equal), split(narrower))


class Variants:
    """Groups of spellings. Groups that begin alike are one, which is how languages are joined."""

    def __init__(self, folders: Iterable[str], language: Language) -> None:
        self._ands = language.words("and") | {"&"}
        # Both ways: "2" for "two", and "two" for "2".
        self._numerals: dict[str, list[str]] = {}
        for word, digits in language.meanings("numbers").items():
            if digits.isdigit() and int(digits) < _LEAST_MULTIPLIER:
                self._numerals[word] = [digits]
                self._numerals.setdefault(digits, []).append(word)
        self._padding: set[Phrase] = set()
        self._privatives: list[list[str]] = []
        self._contraries: set[str] = set()
        self._spellings: dict[str, list[str]] = {}
        self._index: dict[Phrase, list[tuple[str, str]]] = {}
        for folder in folders:
            written = read_toml(f"{folder}/variants.toml")
            self._padding.update(phrases(written["padding"]))
            self._privatives += [fold(pattern).split("*") for pattern in split(written["privatives"])]
            self._contraries.update(map(fold, split(written["contraries"])))
            for topic in written["groups"].values():
                self._add(map(_parse, topic.splitlines()))
            self._add(map(_Group, read_derived(f"{folder}/variants.tsv.gz")))

    def _add(self, groups: Iterable[_Group]) -> None:
        for equal, narrower in groups:
            self._spellings.setdefault(equal[0], []).extend([*equal, *narrower])
            for spelling in equal:
                self._index.setdefault(words(spelling), []).append((spelling, equal[0]))

    def of(self, label: str) -> tuple[str, ...]:
        core = " ".join(word for word in label.split() if (fold(word),) not in self._padding)
        found = (
            self._look_up(label)
            or self._look_up(core)
            or [
                spelling for part in _ALTERNATIVE.split(label) if part[1:] for spelling in self._look_up(part)
            ]
        )
        distinct: dict[Phrase, str] = {}
        for spelling in [*found, *self._respellings(words(label))]:
            distinct.setdefault(words(spelling), spelling)
        distinct.pop(words(label), None)
        return tuple(distinct.values())

    def _respellings(self, label: Phrase) -> Iterator[str]:
        """Such as "2 day" for "Two-day", and "H&S" for "Health and safety"."""
        if len(label) == 3 and label[1] in self._ands and label[0].isalpha() and label[2].isalpha():
            yield f"{label[0][0]}&{label[2][0]}".upper()
        numbers = [place for place, word in enumerate(label) if word in self._numerals]
        # A number alone would match every count in a text.
        if len(numbers) == 1 < len(label):
            place = numbers[0]
            for numeral in self._numerals[label[place]]:
                yield " ".join((*label[:place], numeral, *label[place + 1 :]))

    def opposite(self, label: str) -> str:
        spelling = " ".join(words(label))
        for before, after in self._privatives:
            absent = spelling.removeprefix(before).removesuffix(after)
            if before + absent + after == spelling and len(absent) > _LONGEST_CODE + 1:
                return absent
        return ""

    def contraries(self, label: str) -> frozenset[str]:
        own = words(label)
        stems = [word for word in own if len(word) >= _SHORTEST_STEM]
        return frozenset(
            pattern.replace("*", stem) for pattern in self._contraries for stem in stems
        ).difference(own)

    def _look_up(self, label: str) -> list[str]:
        # A code is known only as it is written: "NO" may be Norway, but "No" is not.
        return [
            variant
            for spelling, group in self._index.get(words(label), ())
            if len(spelling) > _LONGEST_CODE or spelling == label.strip()
            for variant in self._spellings[group]
        ]
