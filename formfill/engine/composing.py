"""Saved rows written out as texts, so that there is something to train on before anyone has pasted."""

import datetime
from functools import cache
from random import Random

from formfill.engine.items import items_of
from formfill.engine.lexicon import Lexicon
from formfill.engine.profile import Profile
from formfill.engine.schema import Example, Field, Item, Kind, Record

SEPARATORS = (" ", " ", ", ", ", ", "\n", "\n", ". ", "\t", " - ")
# Shares of the texts: out of the form's order; as "Label: value" lines; amid other words.
SHUFFLED, LABELLED, IN_PROSE = 0.4, 0.1, 0.45
LONGEST_TEXT = 200


@cache
def _filler_words(lexicon: Lexicon) -> tuple[list[str], list[str], list[str]]:
    def named(name: str) -> list[str]:
        return sorted(phrase for phrase, names in lexicon.known.classes.items() if name in names)

    return sorted(lexicon.stop_words), named("very_frequent_word"), named("last_name")


class Composer:
    def __init__(self, profile: Profile) -> None:
        self._profile, self._chance = profile, Random(0)
        self._labels = [{option.key: option.label for option in field.options} for field in profile.fields]

    def compose(self, record: Record) -> Example:
        chance = self._chance
        cells = [
            (field, ", ".join(spelled))
            for field, labels in zip(self._profile.fields, self._labels, strict=True)
            if (
                spelled := [
                    _spell(field, labels, item)
                    for item in items_of(record.get(field.name))
                    if item is not False and (item is not True or chance.random() < 0.5)
                ]
            )
        ]
        if chance.random() < SHUFFLED:
            chance.shuffle(cells)
        style = chance.random()
        separator = chance.choice(SEPARATORS)
        if style < LABELLED:
            text = "\n".join(f"{field.label or field.name}: {value}" for field, value in cells)
        elif style < LABELLED + IN_PROSE:
            text = " ".join(
                f"{self._filler()} {value}{chance.choice(['', '', ',', '.', chr(10)])}" for _, value in cells
            )
            text += " " + self._filler()
        else:
            text = "".join(
                value + (separator if chance.random() < 0.7 else chance.choice(SEPARATORS))
                for _, value in cells
            )
        case = chance.random()
        return Example(text.lower() if case < 0.1 else text.upper() if case < 0.2 else text, record)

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
        return " ".join(words)


def _spell(field: Field, labels: dict[str, str], item: Item) -> str:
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
