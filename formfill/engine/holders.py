"""Fields that share their words with others: a title holds its brand, and an end date repeats the start."""

from collections import Counter
from collections.abc import Iterator, Sequence, Set
from random import Random

from formfill.engine.composing import spell
from formfill.engine.items import items_of
from formfill.engine.profile import Profile
from formfill.engine.schema import Kind, Record
from formfill.engine.tokens import folded_words
from formfill.engine.writing import IDENTIFIER, LEAST_VALUES

MOST_RECORDS = 200
LEAST_SHARE = 0.4
# A shorter value is in another by chance.
SHORTEST = 3
# A value's field, its text, and its folded words between spaces.
Spelled = tuple[int, str, str]


def learn_holders(profile: Profile, records: Sequence[Record]) -> frozenset[str]:
    """The identities of the fields that often hold another's value."""
    filled, holding, by_chance = Counter[int](), Counter[int](), Counter[int]()
    records = records[:MOST_RECORDS]
    values = [_values(profile, record) for record in records]
    for record, own, other in zip(records, values, Random(0).sample(values, len(values)), strict=True):
        filled.update(index for index, field in enumerate(profile.fields) if record.get(field.name))
        holding.update({holder for holder, _ in _held_in(profile, own, own)})
        # Two fields with one default are often equal, but no more so within a record than across two.
        by_chance.update({holder for holder, _ in _held_in(profile, own, other)})
    return frozenset(
        profile.identities[index]
        for index, times in holding.items()
        if times >= max(LEAST_VALUES, by_chance[index] + LEAST_SHARE * (filled[index] - by_chance[index]))
    )


def held_by(holders: Set[str], profile: Profile, record: Record) -> set[str]:
    """The names of the fields that a text of this record need not state by themselves."""
    values = _values(profile, record) if holders else []
    pairs = _held_in(profile, values, values)
    return {profile.fields[held].name for holder, held in pairs if profile.identities[holder] in holders}


def _values(profile: Profile, record: Record) -> list[Spelled]:
    values = []
    for index, field in enumerate(profile.fields):
        for item in () if field.kind in (Kind.LONG_TEXT, Kind.BOOLEAN) else items_of(record.get(field.name)):
            words = folded_words(text := spell(field, profile.option_labels[index], item))
            if sum(map(len, words)) >= SHORTEST:
                values.append((index, text, f" {' '.join(words)} "))
    return values


def _held_in(profile: Profile, wholes: list[Spelled], parts: list[Spelled]) -> Iterator[tuple[int, int]]:
    """Each field that holds a value of another, and that other. Of two equal values, the later holds."""
    for holder, text, whole in wholes:
        if not profile.many[holder]:
            # An address such as "ada@example.com" only echoes a name.
            is_phrase = profile.fields[holder].kind is Kind.TEXT and not IDENTIFIER.fullmatch(text)
            for other, _, part in parts:
                if other != holder and part in whole and (other < holder if part == whole else is_phrase):
                    yield holder, other
