"""Everything that follows from a form's schema alone, worked out once."""

from collections.abc import Iterator, Set
from functools import cached_property, lru_cache

import numpy as np
import regex

from formfill.engine.arrays import Bools
from formfill.engine.hashing import keys
from formfill.engine.knowledge import LANGUAGES, without_asides, without_humps
from formfill.engine.lexicon import lexicon
from formfill.engine.phrases import Matcher, Words
from formfill.engine.schema import Field, Kind, Schema
from formfill.engine.spotting import Spotter
from formfill.engine.ties import Tie
from formfill.engine.tokens import folded_words
from formfill.engine.values import unit_named

WRITTEN = (Kind.TEXT, Kind.LONG_TEXT, Kind.SLUG)
CLOSED = (Kind.CHOICE, Kind.BOOLEAN)
NUMERIC = (Kind.INTEGER, Kind.DECIMAL)
MOMENTS = (Kind.DATE, Kind.TIME, Kind.DATETIME)
SORTS = {
    Kind.INTEGER: "number",
    Kind.DECIMAL: "number",
    Kind.DATE: "date",
    Kind.TIME: "time",
    Kind.DATETIME: "datetime",
    Kind.DURATION: "duration",
    Kind.EMAIL: "email",
    Kind.URL: "url",
}
# These are marked in every text, since their parts are easily taken for other values.
LANDMARKS = ("time", "date", "phone", "url", "email")
ALTERNATIVES = regex.compile(r" ?/ ?|, | or | oder | ou | o ")
LONGEST_HELP = 6
LONGEST_CODE = 3
NO_GROUP = ""


def identity(field: Field) -> str:
    """What was learned for a field holds while its name and its kind stay the same."""
    return f"{field.name}:{field.kind}"


class Profile:
    def __init__(self, schema: Schema) -> None:
        self.fields, self.language, links = schema
        self.size = len(self.fields)
        self.index = {field.name: index for index, field in enumerate(self.fields)}
        self.ties = [Tie.of(link, self.fields, self.index) for link in links]
        self.identities = tuple(map(identity, self.fields))
        self.places = {name: index for index, name in enumerate(self.identities)}
        self.field_keys = keys(*self.identities)
        self.lexicon = lexicon(self.language)
        self.concepts = self.lexicon.known.concepts(self.fields)
        self.many = np.array([field.many for field in self.fields], dtype=bool)
        self.written = np.flatnonzero([field.kind in WRITTEN for field in self.fields])
        self.closed = np.array([field.kind in CLOSED for field in self.fields], dtype=bool)
        self.ticks = np.array([field.kind is Kind.BOOLEAN for field in self.fields], dtype=bool)
        self.long = np.array([field.kind is Kind.LONG_TEXT for field in self.fields], dtype=bool)
        self.units = list(map(self._unit, self.fields, self.concepts))
        # The sorts of value that a text is read for, each with the fields that take it.
        self.typed: dict[str, list[int]] = {sort: [] for sort in LANDMARKS}
        for index, field in enumerate(self.fields):
            if field.kind in SORTS:
                self.typed.setdefault(SORTS[field.kind], []).append(index)
        # What the built-in weights know of a concept, they know only in their own languages.
        self.foreign = self.language[:2].lower() not in LANGUAGES
        # English writes the day first or the month, by country, so plain "en" leaves that open.
        self.open_order = self.language.lower() == "en"
        unknown = (
            np.array([self.foreign or not concept for concept in self.concepts], dtype=bool) & ~self.closed
        )
        written = [field.kind in WRITTEN for field in self.fields]
        self.traits = np.array([unknown, written, self.closed, self.ticks, self.many], float)
        self.lineages = tuple(map(self._lineage, self.fields, self.concepts, self._twins()))

        labels = [(words, index) for index, field in enumerate(self.fields) for words in self._labels(field)]
        self._label_words = {words for words, _ in labels}
        # For each spelling of an option: its field, the value that it stands for, and its sort.
        self.spellings: list[tuple[int, str | bool, str]] = []
        self.contraries = [
            self.lexicon.known.contraries(field.label if field.kind is Kind.BOOLEAN else "")
            for field in self.fields
        ]
        self.spotter = Spotter(self.lexicon, self.concepts, labels, self._index_options())

    def chained(self, holders: Set[str]) -> Bools:
        """The fields that compete for words. A description does not, nor do others that hold values."""
        chained = ~self.long
        for name in holders & self.places.keys():
            chained[self.places[name]] = False
        return chained

    @cached_property
    def option_labels(self) -> list[dict[str, str]]:
        return [{option.key: option.label for option in field.options} for field in self.fields]

    def is_label(self, text: str) -> bool:
        words = folded_words(text)
        if words in self._label_words:
            return True
        meaning = self.lexicon.known.cues.get(words, ())
        return (
            any(concept in meaning for concept in self.concepts) and words[0] not in self.lexicon.stop_words
        )

    def _unit(self, field: Field, concept: str) -> str | None:
        if field.kind not in NUMERIC:
            return None
        # An "amount" may be one of flour.
        is_price = self.lexicon.known.family(concept) == "money" and concept != "total"
        return unit_named(field.label or field.name, self.language) or ("money" if is_price else None)

    def _twins(self) -> Iterator[str]:
        """Their order tells "E-mail" from "Other e-mail", which would otherwise tie for every address.
        A second e-mail is seldom given, but a second date or time mostly is."""
        asks = [
            field.kind if field.kind is Kind.LONG_TEXT else "" if field.kind in CLOSED else concept
            for field, concept in zip(self.fields, self.concepts, strict=True)
        ]
        for index, ask in enumerate(asks):
            if not ask or asks.count(ask) == 1:
                yield NO_GROUP
            else:
                sort = "moment" if self.fields[index].kind in MOMENTS else "twin"
                yield f"{'first' if asks.index(ask) == index else 'later'} {sort}"

    def _lineage(self, field: Field, concept: str, twin: str) -> tuple[str, ...]:
        """The groups of built-in weights that a field draws on, from the most general."""
        kind = {Kind.INTEGER: "number", Kind.DECIMAL: "number", Kind.SLUG: "text"}.get(
            field.kind, str(field.kind)
        )
        family = self.lexicon.known.family(concept)
        own = f"{kind}/{family}/{concept or field.kind}"
        return "any", kind, f"{kind}/{family}{'*' * field.many}", own, twin

    def _labels(self, field: Field) -> list[Words]:
        label = without_asides(field.label)
        spellings = [field.label, label, without_humps(field.name), *field.synonyms]
        spellings += [part for part in ALTERNATIVES.split(label) if len(part) > LONGEST_CODE]
        if len(field.help_text.split()) <= LONGEST_HELP and field.kind is not Kind.BOOLEAN:
            spellings.append(field.help_text)
        return list(dict.fromkeys(filter(None, map(folded_words, spellings))))

    def _index_options(self) -> Matcher:
        phrases: list[Words] = []
        targets: list[int] = []
        known = self.lexicon.known
        for index, field in enumerate(self.fields):
            named: list[tuple[str | bool, list[str]]] = [
                (o.key, [o.label, *o.synonyms]) for o in field.options
            ]
            if field.kind is Kind.BOOLEAN:
                named = [(True, [field.label, field.name, *field.synonyms])]
            taken = {folded_words(names[0]) for _, names in named}
            for value, names in named:
                plain = without_asides(names[0]).strip()
                parts = [part for part in [plain, *ALTERNATIVES.split(plain)] if len(part) > 2]
                sorts = dict.fromkeys(names, "label")
                sorts |= {part: "part" for part in parts if part not in sorts}
                sorts |= {
                    other: "variant" for name in sorts for other in known.variants(name) if other not in sorts
                }
                if value is True and (absent := known.opposite(plain)):
                    sorts[absent] = "opposite"
                seen, target = set(), len(phrases)
                for spelling, sort in sorts.items():
                    words = folded_words(spelling)
                    if words and words not in seen and (sort == "label" or words not in taken):
                        seen.add(words)
                        is_code = len(spelling) <= LONGEST_CODE and spelling.isupper() and spelling.isalpha()
                        self.spellings.append((index, value, f"{sort}-code" if is_code else sort))
                        phrases.append(words)
                        targets.append(target)
        return Matcher(phrases, targets, self.lexicon.stop_words)


profile_of = lru_cache(maxsize=64)(Profile)
