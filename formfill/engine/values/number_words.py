"""Numbers written in words: "twenty-five", "einundzwanzig", "one and a half"."""

import re
from collections.abc import Iterable, Iterator
from decimal import Decimal

from formfill.engine.values.language import Language, per_language
from formfill.engine.values.numerals import plain
from formfill.engine.values.patterns import WORD_END, any_of, ending_at
from formfill.engine.values.reading import Passage, Tags
from formfill.engine.values.searching import WordSearch

_MULTIPLIERS = (12, 100, 1000, 10**6, 10**9)


class NumberWords:
    def __init__(self, language: Language) -> None:
        self.values = {word: Decimal(value) for word, value in language.meanings("numbers").items()}
        self.ordinals = {word: Decimal(value) for word, value in language.meanings("ordinals").items()}
        self.dozens = language.words("dozen")
        self.values |= dict.fromkeys(self.dozens, Decimal(12))
        word = any_of(self.values)
        self.word = re.compile(word)
        joiner = rf"[ -]?(?:{language.pattern('number_joiners')}[ -]?)??"
        self.phrase = WordSearch(
            rf"\b(?:{any_of(self.ordinals)}{WORD_END}|{word}(?:{joiner}{word}){{0,8}}{WORD_END})",
            [*self.ordinals, *self.values],
            compounds=True,
        )
        # "No" is a number only before the few things that forms count and people often have none of.
        counted = language.words("often_none")
        self.often_none = WordSearch(rf"\b{any_of(counted)}{WORD_END}", counted)
        self.none_before = re.compile(rf"\b{language.pattern('none')}(?= ?\Z)")

    def find(self, passage: Passage) -> Iterator[tuple[int, int, Decimal, Tags]]:
        for match in self.phrase.finditer(passage):
            yield from self.in_phrase(passage.folded, *match.span())
        for match in self.often_none.finditer(passage):
            if none := ending_at(self.none_before, passage.folded, match.start(), 12):
                yield none.start(), none.end(), Decimal(0), ("word",)

    def in_phrase(self, text: str, start: int, end: int) -> Iterable[tuple[int, int, Decimal, Tags]]:
        """The numbers in a match of `phrase`."""
        phrase = text[start:end]
        if phrase in self.values:
            return [(start, end, self.values[phrase], ("word",))]
        if phrase in self.ordinals:
            return [(start, end, self.ordinals[phrase], ("word", "ordinal"))]
        return self._compounds(text, start, end)

    def _compounds(self, text: str, start: int, limit: int) -> Iterator[tuple[int, int, Decimal, Tags]]:
        """Add up the words, starting again where one cannot continue the number: "two three"."""
        total, end = Decimal(0), start
        for match in self.word.finditer(text, start, limit):
            value = self.values[match[0]]
            multiplies = value in _MULTIPLIERS and (value != 12 or match[0] in self.dozens)
            if multiplies and total % value:
                total += total % value * (value - 1)
            elif end == start or _continues(total, value, text[end : match.start()]):
                total += value
            else:
                yield start, end, plain(total), ("word",)
                start, total = match.start(), value
            end = match.end()
        yield start, end, plain(total), ("word",)


def _continues(total: Decimal, value: Decimal, gap: str) -> bool:
    if gap.isalpha():  # German puts the units first: "einundzwanzig".
        return True
    if total % 100 in (60, 80) and value < 20:  # French: "soixante-douze".
        return True
    return total > value and any(value < place and not total % place for place in (1, 10, 100, 1000, 10**6))


get_number_words = per_language(NumberWords)
