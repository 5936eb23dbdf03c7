"""Fields that share their words with others: a title holds its brand, and an end date repeats the start."""

from collections import Counter
from collections.abc import Iterator, Sequence, Set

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


def learn_holders(profile: Profile, records: Sequence[Record]) -> frozenset[str]:
    """The identities of the fields that often hold another's value."""
    filled, holding = Counter[int](), Counter[int]()
    for record in records[:MOST_RECORDS]:
        filled.update(index for index, field in enumerate(profile.fields) if record.get(field.name))
        holding.update({holder for holder, _ in _held_in(profile, record)})
    return frozenset(
        profile.identities[index]
        for index, times in holding.items()
        if times >= max(LEAST_VALUES, LEAST_SHARE * filled[index])
    )


def held_by(holders: Set[str], profile: Profile, record: Record) -> set[str]:
    """The names of the fields that a text of this record need not state by themselves."""
    pairs = _held_in(profile, record) if holders else ()
    return {profile.fields[held].name for holder, held in pairs if profile.identities[holder] in holders}


def _held_in(profile: Profile, record: Record) -> Iterator[tuple[int, int]]:
    """Each field that holds a value of another, and that other. Of two equal values, the later holds."""
    values = []
    for index, field in enumerate(profile.fields):
        for item in () if field.kind in (Kind.LONG_TEXT, Kind.BOOLEAN) else items_of(record.get(field.name)):
            words = folded_words(text := spell(field, profile.option_labels[index], item))
            if sum(map(len, words)) >= SHORTEST:
                values.append((index, text, f" {' '.join(words)} "))
    for holder, text, whole in values:
        if not profile.many[holder]:
            # An address such as "ada@example.com" only echoes a name.
            is_phrase = profile.fields[holder].kind is Kind.TEXT and not IDENTIFIER.fullmatch(text)
            for other, _, part in values:
                if part in whole and (other < holder if part == whole else is_phrase):
                    yield holder, other
