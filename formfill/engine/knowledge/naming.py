"""Which concept a field asks for, from what the form calls it."""

from collections.abc import Iterator, Mapping, Sequence, Set
from itertools import groupby, pairwise, takewhile
from typing import Any, NamedTuple

import regex

from formfill.engine.knowledge.concepts import catalogue
from formfill.engine.knowledge.files import Phrase, phrases, split
from formfill.engine.knowledge.folding import without_asides, without_humps, words
from formfill.engine.schema import Field, Kind

_ALTERNATIVE = regex.compile(r"[/,|]")
_LONGEST_NAME = 5
_LONGEST_LABEL = 200
_SHORTEST_COMPOUND_PART = 3
# "Company size" may be any text, but a number or a date called "Price asked" is a price.
_OPEN_KINDS = {Kind.TEXT, Kind.LONG_TEXT, Kind.CHOICE, Kind.SLUG}
_NAMES = {"any_name", "any_given_name"}
# "groesse" is "Größe", as a name in code spells it.
_SPELLED_UMLAUT = regex.compile(r"(?<=[aou])e")
_PERIODS = (("start_date", "end_date", "date"), ("start_time", "end_time", "time"))


class _Term(NamedTuple):
    """A stretch of a label, with the concept or the ambiguous name that it stands for, if any."""

    phrase: Phrase
    meaning: str


def _label(field: Field) -> Phrase:
    return words((field.label or without_humps(field.name))[:_LONGEST_LABEL])


def _without(label: Phrase, phrase: Phrase) -> Phrase:
    for start in range(len(label) - len(phrase), -1, -1):
        if label[start : start + len(phrase)] == phrase:
            return label[:start] + label[start + len(phrase) :]
    return label


class Namer:
    """Reads labels with the [names], [grammar] and [qualifiers] of some languages, the form's own first."""

    def __init__(self, vocabularies: Sequence[Mapping[str, Any]]) -> None:
        self._catalogue = catalogue()
        self._names: dict[Phrase, list[str]] = {}
        self._head_first: set[Phrase] = set()
        self._fillers: set[Phrase] = set()
        self._links: set[Phrase] = set()
        self._alone: set[Phrase] = set()
        # Keyed by the phrase, and by whether it must close the label.
        self._qualifiers: dict[tuple[Phrase, bool], str] = {}
        self._compounds = any(vocabulary["grammar"]["compounds"] for vocabulary in vocabularies)
        for vocabulary in vocabularies:
            grammar = vocabulary["grammar"]
            self._fillers.update(phrases(grammar["fillers"]))
            self._links.update(phrases(grammar["links"]))
            self._alone.update(phrases(grammar["alone"]))
            for qualifier, listing in vocabulary["qualifiers"].items():
                for entry in split(listing):
                    self._qualifiers.setdefault((words(entry), entry.endswith("…")), qualifier)
            for meaning, listing in vocabulary["names"].items():
                for phrase in phrases(listing):
                    self._names.setdefault(phrase, []).append(meaning)
                    if grammar["head_first"]:
                        self._head_first.add(phrase)
                    else:
                        # "contact_email" is English, though its words are French too.
                        self._head_first.discard(phrase)
        self._run_together = {"".join(phrase): phrase for phrase in self._names}

    def concepts(self, fields: Sequence[Field]) -> tuple[str, ...]:
        meanings = [self._meaning(field) for field in fields]
        present = set(meanings)
        concepts = []
        for field, meaning in zip(fields, meanings, strict=True):
            concept = self._settle(meaning, field.kind, present)
            present.add(concept)
            concepts.append(concept)
        return tuple(self._paired(fields, concepts))

    def _paired(self, fields: Sequence[Field], concepts: list[str]) -> list[str]:
        """Only their order tells which of "Date out" and "Date in" starts a period, and which ends it."""
        paired = concepts.copy()
        for period in _PERIODS:
            bounds = [
                (place, *self._qualifier(_label(field)))
                for place, field in enumerate(fields)
                if concepts[place] in period
            ]
            taken = None
            for (first, opening, one), (second, closing, other) in pairwise(bounds):
                in_order = opening in {"start", "turn"} and closing in {"turn", "end"}
                if in_order and one != other and first != taken:
                    paired[first], paired[second] = period[:2]
                    taken = second
        return paired

    def _qualifier(self, label: Phrase) -> tuple[str, Phrase]:
        """The label's last qualifier, and the words that say it."""
        for end in range(len(label), 0, -1):
            for start in range(max(end - _LONGEST_NAME, 0), end):
                phrase = label[start:end]
                for closes in (end == len(label), False):
                    if qualifier := self._qualifiers.get((phrase, closes)):
                        return qualifier, phrase
        return "", ()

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
            concept = self._catalogue.by_autocomplete.get(token, "")
            if self._if_possible(concept, field.kind):
                return concept
        labels = (field.label, without_humps(field.name), *field.synonyms)
        found = [
            meaning
            for label in labels
            if (meaning := self._read(label, field.kind) or self._read(self._respelled(label), field.kind))
        ]
        # The label "Name" says less than the name "company_name".
        for meaning in found:
            if meaning not in self._catalogue.readings and (
                meaning == found[0]
                or meaning in self._catalogue.meanings(found[0])
                or found[0] in {*_NAMES, "any_number"}
            ):
                return meaning
        if found:
            return found[0]
        return self._read_help(field) or self._catalogue.by_kind.get(field.kind, "")

    def _respelled(self, label: str) -> str:
        """The label with its unknown words as they are listed: "phonenumber", "groesse"."""
        respelled: list[str] = []
        for word in words(without_asides(label[:_LONGEST_LABEL])):
            spellings = word, _SPELLED_UMLAUT.sub("", word)
            listed = filter(None, map(self._run_together.get, spellings))
            respelled += (word,) if (word,) in self._names else next(listed, (word,))
        return " ".join(respelled)

    def _read_help(self, field: Field) -> str:
        """A help text is a sentence, whose words name the field only if they open it."""
        opening = words(field.help_text[:_LONGEST_LABEL])
        terms = list(takewhile(lambda term: term.phrase not in self._links, self._terms(opening, field.kind)))
        if not terms or not terms[0].meaning:
            return ""
        return self._head(terms, field.kind)

    def _read(self, label: str, kind: Kind) -> str:
        label = label[:_LONGEST_LABEL]
        whole = words(label)
        if meaning := self._look_up(whole, kind):
            return meaning
        qualifier, phrase = self._qualifier(whole)
        narrowed = self._catalogue.qualified.get(qualifier)
        if narrowed is None:
            return self._read_plain(label, kind, ())
        meaning = self._read_plain(label, kind, phrase) or self._catalogue.by_kind.get(kind, "")
        if meaning not in narrowed:
            # The words of "Deposit incl. VAT" must not make it a tax, while "end" may be part of a name.
            return self._read_plain(label, kind, phrase if "" in narrowed else ())
        return self._if_possible(narrowed[meaning], kind)

    def _read_plain(self, label: str, kind: Kind, qualifier: Phrase) -> str:
        """The meaning of a label without its asides and its qualifier."""
        parts = [_without(words(part), qualifier) for part in _ALTERNATIVE.split(without_asides(label))]
        plain = tuple(word for part in parts for word in part)
        bare = tuple(word for word in plain if not self._is_filler((word,), kind))
        for phrase in (plain, bare, self._reordered(bare, kind)):
            if meaning := self._look_up(phrase, kind):
                return meaning
        readings = (self._head(list(self._terms(part, kind)), kind) for part in parts)
        return next(filter(None, readings), "")

    def _is_filler(self, phrase: Phrase, kind: Kind) -> bool:
        """The word "shipping" says nothing of a city, but much of an amount."""
        return phrase in self._fillers and (kind in _OPEN_KINDS or not self._look_up(phrase, kind))

    def _reordered(self, label: Phrase, kind: Kind) -> Phrase:
        """The label "date of delivery" as "delivery date". But a "number in stock" is no stock number."""
        if kind is Kind.INTEGER and self._look_up(label[:1], kind) == "any_number":
            return label
        link = next((place for place, word in enumerate(label) if (word,) in self._links), None)
        return label if link is None else label[link + 1 :] + label[:link]

    def _head(self, terms: Sequence[_Term], kind: Kind) -> str:
        """The meaning of the label's head word: "phone" in "Company phone" and in "Phone of the company"."""
        head_first = any(term.phrase in self._head_first for term in terms)
        groups = [
            list(group) for link, group in groupby(terms, lambda t: t.phrase in self._links) if not link
        ]
        ordered = [term for group in groups for term in (group if head_first else reversed(group))]
        # "Number in stock" and "Número de cajas" count; "Número de socio" does not.
        numbered = terms[1:] if kind is Kind.INTEGER and terms and terms[0].meaning == "any_number" else ()
        if any(not head_first or term.phrase[-1].endswith("s") for term in numbered):
            counted = next((term.meaning for term in ordered if self._is_of(term.meaning, {"count"})), "")
            return counted or "quantity"
        meanings = [term.meaning for term in ordered if term.meaning or kind in _OPEN_KINDS]
        if not meanings:
            return ""
        head, *modifiers = meanings
        light = self._catalogue.heads.get(head)
        if light is None or len(ordered) == 1:
            return head
        modifier = self._settle(modifiers[0], kind, set()) if modifiers else ""
        if modifier == "species" and head in _NAMES:
            return "nickname"
        if self._is_of(modifier, light.yields_to):
            return modifier
        return self._if_possible(light.otherwise, kind)

    def _if_possible(self, meaning: str, kind: Kind) -> str:
        return meaning if meaning and self._fit(meaning, kind) is not None else ""

    def _is_of(self, meaning: str, groups: Set[str]) -> bool:
        """Whether it is one of these concepts, or of one of these families."""
        concept = self._catalogue.concepts.get(meaning)
        return concept is not None and (meaning in groups or concept.family in groups)

    def _terms(self, label: Phrase, kind: Kind) -> Iterator[_Term]:
        """The label cut into its longest known phrases and its other words, without the fillers."""
        start = 0
        while start < len(label):
            stretches = (label[start : start + size] for size in range(_LONGEST_NAME, 0, -1))
            phrase = next((s for s in stretches if self._look_up(s, kind)), label[start : start + 1])
            start += len(phrase)
            if self._is_filler(phrase, kind) or not phrase[0].isalpha():
                continue
            if phrase in self._alone and phrase != label:
                yield _Term(phrase, "")
            elif meaning := self._look_up(phrase, kind):
                yield _Term(phrase, meaning)
            else:
                yield from self._compound(phrase[0], kind)

    def _compound(self, word: str, kind: Kind) -> list[_Term]:
        """The parts of a word like "Firmentelefon"; any other word as itself, with no meaning."""
        if self._compounds:
            if genitive := word.endswith("s") and (
                self._look_up((word[:-1],), kind) or self._look_up((word.removesuffix("es"),), kind)
            ):
                return [_Term((word,), genitive)]
            for cut in range(_SHORTEST_COMPOUND_PART, len(word) - _SHORTEST_COMPOUND_PART):
                first, last = word[:cut], word[cut:]
                if (last,) not in self._alone and (head := self._look_up((last,), kind)):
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
