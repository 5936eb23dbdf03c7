"""Saved rows written out as texts, so that there is something to train on before anyone has pasted."""

import datetime
from collections import Counter
from collections.abc import Sequence, Set
from functools import cache
from random import Random

import regex

from formfill.engine.evidence import FEW_ROWS
from formfill.engine.items import items_of
from formfill.engine.lexicon import Lexicon
from formfill.engine.profile import Profile
from formfill.engine.schema import Example, Field, Item, Kind, Record
from formfill.engine.tokens import UNSPACED, folded_words

SEPARATORS = (" ", " ", ", ", ", ", "\n", "\n", ". ", "\t", " - ")
# Shares of the texts: out of the form's order; as "Label: value" lines; amid other words.
SHUFFLED, LABELLED, IN_PROSE = 0.4, 0.1, 0.45
# The share of prose in which a list's items stand apart.
SCATTERED = 0.5
ONLY_HELD = 0.7
LONGEST_TEXT = 200
UNSPACED_LETTER = regex.compile(f"[{UNSPACED}]")


@cache
def _filler_words(lexicon: Lexicon) -> tuple[list[str], list[str], list[str]]:
    def named(name: str) -> list[str]:
        return sorted(phrase for phrase, names in lexicon.known.classes.items() if name in names)

    return sorted(lexicon.stop_words), named("very_frequent_word"), named("last_name")


def _unspaced_letters(profile: Profile, records: Sequence[Record]) -> list[str]:
    """The letters that many rows hold, if the rows are in a script without spaces; else none."""
    names = [field.name for field in profile.fields if field.kind is Kind.TEXT]
    texts = (" ".join(str(item) for name in names for item in items_of(row.get(name))) for row in records)
    rows = Counter(word for text in texts for word in dict.fromkeys(folded_words(text[:LONGEST_TEXT])))
    common = [word for word, count in rows.items() if count >= FEW_ROWS for _ in range(int(count**0.5))]
    letters = list(filter(UNSPACED_LETTER.match, common))
    return letters if len(letters) > len(common) / 2 else []


class Composer:
    def __init__(self, profile: Profile, records: Sequence[Record]) -> None:
        self._profile, self._chance = profile, Random(0)
        self._letters = _unspaced_letters(profile, records)

    def compose(self, record: Record, held: Set[str] = frozenset()) -> Example:
        """The values of the fields that are `held` stand in other values, and mostly only there."""
        chance = self._chance
        omitted = held if held and chance.random() < ONLY_HELD else ()
        cells = [
            (field, spelled)
            for field, labels in zip(self._profile.fields, self._profile.option_labels, strict=True)
            if field.name not in omitted
            and (
                spelled := [
                    spell(field, labels, item)
                    for item in items_of(record.get(field.name))
                    if item is not False and (item is not True or chance.random() < 0.5)
                ]
            )
        ]
        if chance.random() < SHUFFLED:
            chance.shuffle(cells)
        values = [", ".join(items) for _, items in cells]
        style = chance.random()
        if style < LABELLED:
            text = "\n".join(f"{field.label or field.name}: {', '.join(items)}" for field, items in cells)
        elif style < LABELLED + IN_PROSE:
            if any(field.many for field, _ in cells) and chance.random() < SCATTERED:
                values = [item for _, items in cells for item in items]
                chance.shuffle(values)
            text = self._unspaced_prose(values) if self._letters else self._prose(values)
        else:
            separator = chance.choice(SEPARATORS)
            text = "".join(
                value + (separator if chance.random() < 0.7 else chance.choice(SEPARATORS))
                for value in values
            )
        case = chance.random()
        return Example(text.lower() if case < 0.1 else text.upper() if case < 0.2 else text, record)

    def _prose(self, values: list[str]) -> str:
        ends = "", "", ",", ".", "\n"
        return (
            "".join(f"{self._filler()} {value}{self._chance.choice(ends)} " for value in values)
            + self._filler()
        )

    def _unspaced_prose(self, values: list[str]) -> str:
        """There are no built-in words for such scripts, so the filler is the rows' letters at random."""
        chance, ends = self._chance, ("", "", "", "", ",", " ")
        return "".join(
            "".join(chance.choices(self._letters, k=chance.choice((0, 0, 2, 2, 3, 4, 6, 8))))
            + value
            + chance.choice(ends)
            for value in [*values, ""]
        )

    def _filler(self) -> str:
        chance = self._chance
        small, ordinary, names = _filler_words(self._profile.lexicon)
        words = []
        for _ in range(chance.choice((0, 1, 2, 3, 5, 8))):
            draw = chance.random()
            if draw < 0.35:
                words.append(chance.choice(small))
            elif draw < 0.88:
                word = chance.choice(ordinary)
                words.append(word.capitalize() if draw > 0.75 else word)
            elif draw < 0.92:
                words.append(chance.choice(names).capitalize())
            else:
                words.append(str(int(10 ** (4 * chance.random()))))
        # A capitalised word beside a value would teach that a name's unfamiliar words are no part of it.
        for edge in (0, -1) if words else ():
            words[edge] = words[edge].lower()
        return " ".join(words)


def spell(field: Field, labels: dict[str, str], item: Item) -> str:
    match item:
        case True:
            return field.label or field.name
        case datetime.time():
            return f"{item:%H:%M}"
        case datetime.datetime():
            return f"{item:%Y-%m-%d %H:%M}"
        case str() if field.kind is Kind.CHOICE:
            return labels.get(item, "")
    return str(item)[:LONGEST_TEXT].removesuffix(".00")
