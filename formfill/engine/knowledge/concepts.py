"""What forms ask for, whatever the language: data/concepts.toml."""

from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

from formfill.engine.knowledge.files import read_toml
from formfill.engine.schema import Kind


class Concept(NamedTuple):
    family: str
    # The kinds of field that can hold it, the most usual first.
    kinds: tuple[Kind, ...]


class Reading(NamedTuple):
    """What an ambiguous label means in a form that has one of the concepts `beside`, or in any if none."""

    concept: str
    beside: frozenset[str]


class Head(NamedTuple):
    """A word like "name", which says less than the word beside it."""

    # The families and concepts of the words that it leaves the meaning to.
    yields_to: frozenset[str]
    otherwise: str


class Catalogue(NamedTuple):
    concepts: Mapping[str, Concept]
    parts: Mapping[str, frozenset[str]]
    by_autocomplete: Mapping[str, str]
    by_kind: Mapping[str, str]
    readings: Mapping[str, tuple[Reading, ...]]
    qualified: Mapping[str, Mapping[str, str]]
    heads: Mapping[str, Head]

    def meanings(self, name: str) -> list[str]:
        """The concepts that a key of a language's [names] stands for."""
        if name in self.readings:
            return [reading.concept for reading in self.readings[name]]
        return [name]


@cache
def catalogue() -> Catalogue:
    data = read_toml("concepts.toml")
    concepts = {
        name: Concept(family, tuple(map(Kind, data["kinds"].get(name, entry["kinds"]).split())))
        for family, entry in data["families"].items()
        for name in entry["concepts"].split()
    }
    return Catalogue(
        concepts=concepts,
        parts={name: frozenset(parts.split()) for name, parts in data["parts"].items()},
        by_autocomplete={
            token: name for name, tokens in data["autocomplete"].items() for token in tokens.split()
        },
        by_kind=data["by_kind"],
        readings={
            name: tuple(Reading(concept, frozenset(beside.split())) for concept, beside in readings)
            for name, readings in data["ambiguous"].items()
        },
        qualified=data["qualified"],
        heads={
            name: Head(frozenset(yields_to.split()), otherwise)
            for name, (yields_to, otherwise) in data["heads"].items()
        },
    )
