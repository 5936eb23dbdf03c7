"""What the engine knows before a site has saved anything: concepts, their words, and word classes.

The words are in data/, a folder for each language. They are evidence for the model, not rules.
"""

from collections.abc import Mapping, Sequence
from functools import cache

from formfill.engine.knowledge.concepts import catalogue
from formfill.engine.knowledge.files import (
    Phrase,
    PhraseTable,
    phrases,
    read_derived,
    read_toml,
    split,
    tag,
    tag_listings,
)
from formfill.engine.knowledge.folding import fold, without_asides, without_humps, words
from formfill.engine.knowledge.naming import Namer
from formfill.engine.knowledge.variants import Variants
from formfill.engine.schema import Field
from formfill.engine.values.language import get_language

__all__ = [
    "LANGUAGES",
    "Knowledge",
    "Phrase",
    "fold",
    "knowledge",
    "without_asides",
    "without_humps",
    "words",
]

LANGUAGES = ("en", "de", "fr", "es", "pt")


class Knowledge:
    """The words of one language, of English, and of none. Tables are keyed by `words(phrase)`."""

    # The concepts that a phrase labels or introduces: "tel", "apply by".
    cues: Mapping[Phrase, frozenset[str]]
    # The concepts whose value a phrase follows: "miles", "per month".
    units: Mapping[Phrase, frozenset[str]]
    # The concepts that a labelled value may contain: an address has a street.
    parts: Mapping[str, frozenset[str]]
    # Word classes: "first_name", "street_word", "common_word". Being many, phrases are joined by spaces.
    classes: Mapping[str, frozenset[str]]
    # Words that affirm or deny in English, but not in this language: Portuguese "no" is "in the".
    false_friends: frozenset[str]
    # Folded endings of streets that are written as one word: "strasse".
    street_endings: tuple[str, ...]
    # Likewise of job titles: "leiterin".
    job_endings: tuple[str, ...]

    def __init__(self, language: str) -> None:
        languages = list(dict.fromkeys([language, "en"]))
        vocabularies = [read_toml(f"{code}/labels.toml") for code in languages]
        neutral = read_toml("neutral/labels.toml")
        cues: PhraseTable = {}
        units: PhraseTable = {}
        for vocabulary in vocabularies:
            for name, listing in vocabulary["names"].items():
                tag(cues, phrases(listing), catalogue().meanings(name))
        for vocabulary in [*vocabularies, neutral]:
            tag_listings(cues, vocabulary["cues"])
            tag_listings(units, vocabulary["units"])
        self.cues = cues
        self.units = units
        self.parts = catalogue().parts
        self.classes = _classes(language)
        self.false_friends = frozenset(split(vocabularies[0]["grammar"]["false_friends"]))
        self.street_endings = tuple(map(fold, split(neutral["street_endings"])))
        self.job_endings = tuple(map(fold, split(neutral["job_endings"])))
        self._namer = Namer(vocabularies)
        self._variants = Variants([*languages, "neutral"], get_language(language))

    def concepts(self, fields: Sequence[Field]) -> tuple[str, ...]:
        """What each field asks for, or "". The other fields settle labels such as "Title" and "Name"."""
        return self._namer.concepts(fields)

    def family(self, concept: str) -> str:
        """The coarse group of a concept, such as "person" or "money"; "" for no concept."""
        known = catalogue().concepts.get(concept)
        return known.family if known else ""

    def variants(self, label: str) -> tuple[str, ...]:
        """Other spellings of an option's or a check box's label. Codes such as "IN" are in capitals."""
        return self._variants.of(label)

    def opposite(self, label: str) -> str:
        """What a label says is absent, if anything: "gluten" for "Gluten-free"."""
        return self._variants.opposite(label)

    def contraries(self, label: str) -> frozenset[str]:
        """The words that would deny a word of the label: "unfriendly" for "Family friendly"."""
        return self._variants.contraries(label)


def knowledge(language: str) -> Knowledge:
    """The knowledge for a language code such as "pt-br". A language without words gets English."""
    code = language.lower().replace("_", "-").partition("-")[0]
    return _load(code if code in LANGUAGES else "en")


@cache
def _load(language: str) -> Knowledge:
    return Knowledge(language)


@cache
def _classes(language: str) -> dict[str, frozenset[str]]:
    # A copy of the English table shares its keys and sets.
    table = {} if language == "en" else _classes("en").copy()
    for folder in ["neutral", "en"] if language == "en" else [language]:
        for names, *entries in read_derived(f"{folder}/classes.tsv.gz"):
            tag(table, entries, names.split())
        for name, listing in read_toml(f"{folder}/classes.toml").items():
            tag(table, map(" ".join, phrases(listing)), [name])
    return table
