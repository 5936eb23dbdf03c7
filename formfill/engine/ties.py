"""A schema's links, by the places of their fields and the keys of their options."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple, Self

from formfill.engine.hashing import key
from formfill.engine.schema import Field, Link, Record


class Tie(NamedTuple):
    name: str
    child: int
    parent: int
    presumed: bool
    # The parent of each child that has one, which need not be among the form's options.
    parents: Mapping[int, int]
    # The options of the parent's field.
    offered: frozenset[int]
    # For each child that has a parent: all that have its label.
    namesakes: Mapping[int, Sequence[int]]
    # What the keys of both fields stand for.
    names: dict[int, str]

    @classmethod
    def of(cls, link: Link, fields: tuple[Field, ...], index: Mapping[str, int]) -> Self:
        child, parent = index[link.child], index[link.parent]
        names = {key(option.key): option.key for option in fields[parent].options}
        offered, parents, namesakes = frozenset(names), {}, {}
        by_label: dict[str, list[int]] = {}
        for option, own in zip(fields[child].options, link.parents, strict=True):
            if own is not None:
                value = key(option.key)
                names[value], parents[value] = option.key, key(own)
                namesakes[value] = by_label.setdefault(option.label.casefold(), [])
                namesakes[value].append(value)
        return cls(
            f"{link.child} {link.parent}", child, parent, link.presumed, parents, offered, namesakes, names
        )

    def kept(self, fields: tuple[Field, ...], records: Iterable[Record]) -> tuple[int, int]:
        """How many records hold their child's own parent, and how many could."""
        child, parent = fields[self.child].name, fields[self.parent].name
        held = [
            own == key(str(record[parent]))
            for record in records
            if parent in record and (own := self.parents.get(key(str(record.get(child)))))
        ]
        return sum(held), len(held)
