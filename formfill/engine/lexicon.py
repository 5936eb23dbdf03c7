"""A language's built-in words, arranged for looking up whole texts."""

from enum import IntFlag, auto
from functools import cache

from formfill.engine.hashing import key
from formfill.engine.knowledge import Knowledge, knowledge
from formfill.engine.phrases import Phrases


class WordClass(IntFlag):
    """The most telling classes come first: a word's features name its first two."""

    LEGAL_FORM = auto()
    HONORIFIC = auto()
    STREET_WORD = auto()
    UNIT_WORD = auto()
    PO_BOX_WORD = auto()
    JOB_WORD = auto()
    SENIORITY = auto()
    DEPARTMENT_WORD = auto()
    COMPANY_WORD = auto()
    VENUE_WORD = auto()
    NEIGHBOURHOOD_WORD = auto()
    NEGATION_BEFORE = auto()
    OUTDATED = auto()
    CONJUNCTION = auto()
    MONTH = auto()
    WEEKDAY = auto()
    CURRENCY = auto()
    GREETING = auto()
    CLOSING = auto()
    FUNCTION_WORD = auto()
    COUNTRY = auto()
    REGION = auto()
    DIRECTION = auto()
    REGION_CODE = auto()
    NAME_SUFFIX = auto()
    MEASURE_UNIT = auto()
    BRAND = auto()
    COLOUR = auto()
    COMMON_FIRST_NAME = auto()
    BIG_CITY = auto()
    COMMON_LAST_NAME = auto()
    NAME_PARTICLE = auto()
    MINIMUM_WORD = auto()
    MAXIMUM_WORD = auto()
    CURRENT = auto()
    AFFIRMATION = auto()
    CONTRAST = auto()
    NEGATION_AFTER = auto()
    YES = auto()
    NO = auto()
    FIRST_NAME = auto()
    CITY = auto()
    LAST_NAME = auto()
    VERY_FREQUENT_WORD = auto()
    FREQUENT_WORD = auto()
    COMMON_WORD = auto()


FREQUENCY = int(WordClass.VERY_FREQUENT_WORD | WordClass.FREQUENT_WORD | WordClass.COMMON_WORD)
# Words that are not taken apart as compounds.
LISTED = FREQUENCY | int(WordClass.CITY | WordClass.COMMON_LAST_NAME)
STANCES = int(
    WordClass.NEGATION_BEFORE | WordClass.NEGATION_AFTER | WordClass.NO | WordClass.YES | WordClass.OUTDATED
)
SHORTEST_ENDING = 3
NO_CLASSES = frozenset[str]()


@cache
def _bits(names: frozenset[str]) -> int:
    return sum(int(WordClass[name.upper()]) for name in names)


class Lexicon:
    def __init__(self, known: Knowledge) -> None:
        self.known = known
        # By their last letters, so that a word is compared with few of them.
        self._endings: dict[str, list[tuple[str, int]]] = {}
        for sort, endings in (
            (WordClass.STREET_WORD, known.street_endings),
            (WordClass.JOB_WORD, known.job_endings),
        ):
            for ending in endings:
                self._endings.setdefault(ending[-SHORTEST_ENDING:], []).append((ending, int(sort)))
        self.class_phrases = Phrases(
            (phrase.split(), _bits(names)) for phrase, names in known.classes.items() if " " in phrase
        )
        self.stop_words = frozenset(
            phrase.split()[0] for phrase, names in known.classes.items() if "function_word" in names
        )
        # Cues are numbered by the set of concepts that they stand for.
        self.meanings = list(dict.fromkeys([frozenset[str](), *known.cues.values(), *known.units.values()]))
        numbers = {meaning: number for number, meaning in enumerate(self.meanings)}
        self.meaning_keys = [key(" ".join(sorted(meaning))) if meaning else 0 for meaning in self.meanings]
        self.cues = Phrases((words, numbers[meaning]) for words, meaning in known.cues.items())
        self.units = Phrases((words, numbers[meaning]) for words, meaning in known.units.items())
        self.openers = self.class_phrases.openers() | self.cues.openers() | self.units.openers()

    def word_bits(self, word: str) -> int:
        bits = _bits(self.known.classes.get(word, NO_CLASSES))
        if not bits & LISTED:
            for ending, sort in self._endings.get(word[-SHORTEST_ENDING:], ()):
                if word.endswith(ending):
                    bits |= sort
                    break
        # "Newyork" is the phrase "New York".
        if joined := self.class_phrases.of(word):
            bits |= joined[0]
        return bits & ~STANCES if word in self.known.false_friends else bits


def lexicon(language: str) -> Lexicon:
    return _lexicon(knowledge(language))


_lexicon = cache(Lexicon)
