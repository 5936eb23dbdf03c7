"""Finding all that a form and its language know in a text, with one look-up for each word."""

from collections.abc import Sequence
from itertools import compress, count
from operator import contains
from typing import NamedTuple

from formfill.engine.cues import CueReader, Cues
from formfill.engine.lexicon import Lexicon
from formfill.engine.memo import Memo
from formfill.engine.phrases import Match, Matcher, Words
from formfill.engine.tokens import Tokens

# What a word says by itself: its classes; its rows as a cue and as a unit; whether it may match a label, or
# an option; and the words that may follow it in a phrase of any sort.
Entry = tuple[int, bytes, bytes, bool, bool, frozenset[str]]
NO_FOLLOWERS = frozenset[str]()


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
        self._phrases = lexicon.class_phrases, lexicon.cues, lexicon.units, self._labels.exact, options.exact
        self._entries = Memo(self._entry, 2**15)

    def find(self, tokens: Tokens) -> Spotted:
        own, cues, units, labels, options, followers = zip(*self._entries.each(tokens.words), strict=True)
        # Few words make a phrase with the next, and only those need be searched from.
        joints = list(compress(count(), map(contains, followers, tokens.words[1:])))
        classes = list(own)
        for start, end, bits in self._lexicon.class_phrases.find(tokens, joints):
            for index in range(start, end):
                classes[index] |= bits[0]
        named = self._labels.find(tokens, sorted({*compress(count(), labels), *joints}))
        return Spotted(
            classes,
            self._cues.read(tokens, cues, joints, named),
            self._units.read(tokens, units, joints, ()),
            self._options.find(tokens, sorted({*compress(count(), options), *joints})),
        )

    def _entry(self, word: str) -> Entry:
        followers = [each for phrases in self._phrases if word in phrases for each in phrases.followers(word)]
        return (
            self._lexicon.word_bits(word),
            self._cues.row_of(word),
            self._units.row_of(word),
            self._labels.may_match(word),
            self._options.may_match(word),
            frozenset(followers) if followers else NO_FOLLOWERS,
        )
