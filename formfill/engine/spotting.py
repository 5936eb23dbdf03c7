"""Finding all that a form and its language know in a text, with one look-up for each word."""

from collections.abc import Sequence
from itertools import compress, count
from typing import NamedTuple

from formfill.engine.cues import CueReader, Cues
from formfill.engine.lexicon import Lexicon
from formfill.engine.memo import Memo
from formfill.engine.phrases import Match, Matcher, Words
from formfill.engine.tokens import Tokens

# What a word says by itself: its classes; its rows as a cue and as a unit; whether it stands for a term of a
# label, or of an option; whether it spells either whole; and whether it may open a phrase of any sort.
Entry = tuple[int, bytes, bytes, bool, bool, bool, bool]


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
        self._cues = CueReader(lexicon, concepts, fields, lexicon.cues)
        self._units = CueReader(lexicon, concepts, fields, lexicon.units)
        self._openers = self._labels.exact.openers() | options.exact.openers()
        self._entries = Memo(self._entry, 2**15)

    def find(self, tokens: Tokens) -> Spotted:
        words, built_in, of_form = tokens.words, self._lexicon.openers, self._openers
        own, cues, units, labels, options, spelled, opens = zip(*self._entries.each(words), strict=True)
        # Few words make a phrase with the next, and only those need be searched from.
        joints = [
            index
            for index in compress(count(), opens)
            if (pair := words[index] + words[index + 1]) in built_in or pair in of_form
        ]
        classes = list(own)
        for start, end, bits in self._lexicon.class_phrases.find(tokens, joints):
            for index in range(start, end):
                classes[index] |= bits[0]
        openings = sorted({*compress(count(), spelled), *joints})
        named = self._labels.find(tokens, openings, compress(count(), labels))
        return Spotted(
            classes,
            self._cues.read(tokens, cues, joints, named),
            self._units.read(tokens, units, joints, ()),
            self._options.find(tokens, openings, compress(count(), options)),
        )

    def _entry(self, word: str) -> Entry:
        bits = self._lexicon.word_bits(word)
        label, option = self._labels.is_near(word), self._options.is_near(word)
        if word not in self._lexicon.openers and word not in self._openers:
            return bits, b"", b"", label, option, False, False
        spelled = bool(self._labels.exact.of(word) or self._options.exact.of(word))
        return bits, self._cues.row_of(word), self._units.row_of(word), label, option, spelled, True
