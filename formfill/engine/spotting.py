"""Finding all that a form and its language know in a text, with one look-up for each word."""

from collections.abc import Sequence
from functools import partial
from itertools import compress
from struct import Struct
from typing import NamedTuple

from formfill.engine.cues import CueReader, Cues
from formfill.engine.lexicon import Lexicon
from formfill.engine.memo import Memo
from formfill.engine.phrases import Match, Matcher, Phrases, Words
from formfill.engine.tokens import Tokens

SEARCHES = 5
# A word's classes, and for each search whether a match may open with it.
ROW = Struct(f"q{SEARCHES}?0q")
SEARCH_BYTES = range(8, 8 + SEARCHES)


class Spotted(NamedTuple):
    # Each word's classes as bits, with those of the phrases that it is part of.
    classes: list[int]
    cues: Cues
    units: Cues
    options: list[Match]


class Spotter:
    def __init__(
        self, lexicon: Lexicon, concepts: Sequence[str], labels: Sequence[tuple[Words, int]], options: Matcher
    ) -> None:
        """Each of the `labels` comes with its field."""
        fields = [field for _, field in labels]
        self._lexicon, self._options = lexicon, options
        self._labels = Matcher([words for words, _ in labels], fields, lexicon.stop_words)
        self._cues = CueReader(lexicon, concepts, fields)
        searches = lexicon.class_phrases, lexicon.cues, lexicon.units, self._labels, options
        self._rows = Memo(partial(_row, lexicon, searches), 2**15)

    def find(self, tokens: Tokens) -> Spotted:
        lexicon, rows = self._lexicon, b"".join(self._rows.each(tokens.words))
        classes = memoryview(rows).cast("q")[:: ROW.size // 8].tolist()
        places = list(range(tokens.size))
        phrases, cues, units, labels, options = [
            list(compress(places, rows[byte :: ROW.size])) for byte in SEARCH_BYTES
        ]
        for start, end, bits in lexicon.class_phrases.find(tokens, phrases):
            for index in range(start, end):
                classes[index] |= bits[0]
        return Spotted(
            classes,
            self._cues.read(lexicon.cues.find(tokens, cues), self._labels.find(tokens, labels), classes),
            self._cues.read(lexicon.units.find(tokens, units), (), classes),
            self._options.find(tokens, options),
        )


def _row(lexicon: Lexicon, searches: Sequence[Phrases[int] | Matcher], word: str) -> bytes:
    return ROW.pack(lexicon.word_bits(word), *[search.may_open(word) for search in searches])
