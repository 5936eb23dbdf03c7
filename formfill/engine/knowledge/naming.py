"""Which concept a field asks for, from what the form calls it."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from typing import Any, NamedTuple

import regex

from formfill.engine.knowledge.concepts import catalogue
from formfill.engine.knowledge.files import Phrase, phrases
from formfill.engine.knowledge.folding import words
from formfill.engine.schema import Field, Kind

_CAMEL_HUMP = regex.compile(r"(?<=\p{Ll})(?=\p{Lu})")
_ASIDE = regex.compile(r"\([^()]*\)|\[[^\[\]]*\]")
_ALTERNATIVE = regex.compile(r"[/,|]")
_LONGEST_NAME = 5
_LONGEST_LABEL = 200
_SHORTEST_COMPOUND_PART = 3
# "Company size" may be any text, but a number or a date called "Price asked" is a price.
_OPEN_KINDS = {Kind.TEXT, Kind.LONG_TEXT, Kind.CHOICE, Kind.SLUG}
# Heads that take their meaning from the word beside them, if it is of one of these families.
_NAMED = {"person", "organisation", "role", "address", "place", "title", "product", "category"}
_LIGHT_HEADS = {
    "any_name": _NAMED,
    "any_given_name": _NAMED,
    "any_number": {"identifier", "phone", "count"},
}


class _Term(NamedTuple):
    """A stretch of a label, with the concept or the ambiguous name that it stands for, if any."""

    phrase: Phrase
    meaning: str


class Namer:
    """Reads labels with the [names] and the [grammar] of some languages, the form's own first."""

    def __init__(self, vocabularies: Sequence[Mapping[str, Any]]) -> None:
        self._catalogue = catalogue()
        self._names: dict[Phrase, list[str]] = {}
        self._head_first: set[Phrase] = set()
        self._fillers: set[Phrase] = set()
        self._links: set[Phrase] = set()
        self._compounds = any(vocabulary["grammar"]["compounds"] for vocabulary in vocabularies)
        for vocabulary in vocabularies:
            grammar = vocabulary["grammar"]
            self._fillers.update(phrases(grammar["fillers"]))
            self._links.update(phrases(grammar["links"]))
            for meaning, listing in vocabulary["names"].items():
                for phrase in phrases(listing):
                    self._names.setdefault(phrase, []).append(meaning)
                    if grammar["head_first"]:
                        self._head_first.add(phrase)
                    else:
                        # "contact_email" is English, though its words are French too.
                        self._head_first.discard(phrase)

    def concepts(self, fields: Sequence[Field]) -> tuple[str, ...]:
        meanings = [self._meaning(field) for field in fields]
        present = set(meanings)
        concepts = []
        for field, meaning in zip(fields, meanings, strict=True):
            concept = self._settle(meaning, field.kind, present)
            present.add(concept)
            concepts.append(concept)
        return tuple(concepts)

    def _settle(self, meaning: str, kind: Kind, present: set[str]) -> str:
        """The first reading that the other fields call for, unless one of them has taken it."""
        if meaning not in self._catalogue.readings:
            return meaning
        possible = [
            concept
            for concept, beside in self._catalogue.readings[meaning]
            if kind in self._catalogue.concepts[concept].kinds and (not beside or beside & present)
        ]
        return next(
            (concept for concept in possible if concept not in present), possible[-1] if possible else ""
        )

    def _meaning(self, field: Field) -> str:
        for token in field.autocomplete.lower().split():
            concept = self._catalogue.by_autocomplete.get(token)
            if concept and self._fit(concept, field.kind) is not None:
                return concept
        labels = (field.label, _CAMEL_HUMP.sub(" ", field.name), *field.synonyms)
        found = [meaning for label in labels if (meaning := self._read(label, field.kind))]
        # The label "Name" says less than the name "company_name".
        for meaning in found:
            if meaning not in self._catalogue.readings and (
                meaning == found[0]
                or meaning in self._catalogue.meanings(found[0])
                or found[0] in _LIGHT_HEADS
            ):
                return meaning
        if found:
            return found[0]
        return self._read(field.help_text, field.kind) or self._catalogue.by_kind.get(field.kind, "")

    def _read(self, label: str, kind: Kind) -> str:
        label = label[:_LONGEST_LABEL]
        plain = _ASIDE.sub(" ", label)
        bare = tuple(word for word in words(plain) if (word,) not in self._fillers)
        for phrase in (words(label), words(plain), bare, self._reordered(bare)):
            if meaning := self._look_up(phrase, kind):
                return meaning
        readings = (self._head(words(part), kind) for part in _ALTERNATIVE.split(plain))
        return next(filter(None, readings), "")

    def _reordered(self, label: Phrase) -> Phrase:
        """The label "date of delivery" as "delivery date"."""
        link = next((place for place, word in enumerate(label) if (word,) in self._links), None)
        return label if link is None else label[link + 1 :] + label[:link]

    def _head(self, label: Phrase, kind: Kind) -> str:
        """The meaning of the label's head word: "phone" in "Company phone" and in "Phone of the company"."""
        terms = list(self._terms(label, kind))
        head_first = any(term.phrase in self._head_first for term in terms)
        groups = [
            list(group) for link, group in groupby(terms, lambda t: t.phrase in self._links) if not link
        ]
        ordered = [term for group in groups for term in (group if head_first else reversed(group))]
        meanings = [term.meaning for term in ordered if term.meaning or kind in _OPEN_KINDS]
        if not meanings:
            return ""
        head, *modifiers = meanings
        if head not in _LIGHT_HEADS or not modifiers:
            return head
        modifier = self._settle(modifiers[0], kind, set())
        if modifier and self._catalogue.concepts[modifier].family in _LIGHT_HEADS[head]:
            return modifier
        return self._settle(head, kind, set()) if head == "any_number" else "title"

    def _terms(self, label: Phrase, kind: Kind) -> Iterator[_Term]:
        """The label cut into its longest known phrases and its other words, without the fillers."""
        start = 0
        while start < len(label):
            stretches = (label[start : start + size] for size in range(_LONGEST_NAME, 0, -1))
            phrase = next((s for s in stretches if self._look_up(s, kind)), label[start : start + 1])
            start += len(phrase)
            if phrase in self._fillers or not phrase[0].isalpha():
                continue
            if meaning := self._look_up(phrase, kind):
                yield _Term(phrase, meaning)
            else:
                yield from self._compound(phrase[0], kind)

    def _compound(self, word: str, kind: Kind) -> list[_Term]:
        """The parts of a word like "Firmentelefon"; any other word as itself, with no meaning."""
        if self._compounds:
            if genitive := word.endswith("s") and self._look_up((word[:-1],), kind):
                return [_Term((word,), genitive)]
            for cut in range(_SHORTEST_COMPOUND_PART, len(word) - _SHORTEST_COMPOUND_PART):
                first, last = word[:cut], word[cut:]
                if head := self._look_up((last,), kind):
                    # The first part may end in a linking letter: Kunde-n-name.
                    modifier = self._look_up((first,), kind) or self._look_up((first[:-1],), kind)
                    return [_Term((first,), modifier), _Term((last,), head)]
        return [_Term((word,), "")]

    def _look_up(self, phrase: Phrase, kind: Kind) -> str:
        """Of the phrase's meanings, the one most usual for this kind: "Start" is a date or a time."""
        fits = {
            meaning: fit
            for meaning in self._names.get(phrase, ())
            if (fit := self._fit(meaning, kind)) is not None
        }
        return min(fits, key=fits.__getitem__, default="")

    def _fit(self, meaning: str, kind: Kind) -> int | None:
        """How unusual the kind is for the meaning; None if it is impossible."""
        allowed = (self._catalogue.concepts[concept].kinds for concept in self._catalogue.meanings(meaning))
        return min((kinds.index(kind) for kinds in allowed if kind in kinds), default=None)
