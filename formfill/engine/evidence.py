"""iForm's evidence (Toda et al. 2010): how often each word, value and style was saved in each field."""

from collections import Counter
from collections.abc import Iterable, Sequence
from copy import copy
from itertools import islice
from typing import NamedTuple, Self

import numpy as np

from formfill.engine.arrays import Floats, Ints, Keys, ranges
from formfill.engine.counts import Counts
from formfill.engine.hashing import Rolling, keys, mix
from formfill.engine.items import ORDERED, items_of, magnitude, magnitude_keys, name_key
from formfill.engine.profile import WRITTEN, identity
from formfill.engine.schema import Field, Item, Record, Schema
from formfill.engine.tokens import SHAPES, Break, Tokens

MOST_ENTRIES = 600_000
CHUNK = 10_000
LONGEST_VALUE = 300
# What fewer rows than this hold may identify someone.
FEW_ROWS = 3
NOVELTY_BINS = np.array([0.03, 0.12, 0.35, 0.7])
SPAN_SORTS = keys("value", "style", "length", "first word", "last word", "first shape", "last shape")[:, None]
WORD_SORTS = keys("word", "pair", "edge", "shape")[:, None]


class Styles:
    """The keys under which the words and the spans of some tokens are counted."""

    def __init__(self, tokens: Tokens) -> None:
        self._tokens = tokens
        # iForm's symbol masks: a word's shape, with the way it is attached to the word before.
        self._shapes = tokens.shapes.astype(np.uint64)
        self.masks = np.minimum(tokens.breaks, Break.COMMA).astype(np.uint64) * SHAPES + self._shapes
        self._paths = Rolling(self.masks + 1)
        table = np.zeros((len(WORD_SORTS), tokens.size), dtype=np.uint64)
        table[0], table[3] = tokens.keys, self._shapes
        table[1, 1:] = mix(tokens.keys[:-1], tokens.keys[1:])
        table[2, 1:] = self.masks[1:] * SHAPES + self._shapes[:-1]
        self.words = mix(WORD_SORTS, table)

    def values(self, starts: Ints, ends: Ints) -> Keys:
        return mix(SPAN_SORTS[0], self._tokens.content(starts, ends))

    def spans(self, starts: Ints, ends: Ints) -> Keys:
        words, shapes = self._tokens.keys, self._shapes
        style = mix(self._paths(starts + 1, ends), shapes[starts])
        length = (ends - starts).astype(np.uint64)
        table = [self._tokens.content(starts, ends), style, length]
        return mix(
            SPAN_SORTS, np.array([*table, words[starts], words[ends - 1], shapes[starts], shapes[ends - 1]])
        )


def item_facts(value_keys: Keys, magnitudes: Floats) -> Keys:
    """What a value that is not free text is counted under: itself, and its size on two scales."""
    scale = np.log10(np.fmin(np.fmax(np.abs(magnitudes), 0), 1e30) + 0.1) + 1
    return mix(
        SPAN_SORTS[:3], np.array([value_keys, (scale * 24).astype(np.uint64), (scale * 3).astype(np.uint64)])
    )


class Sightings(NamedTuple):
    keys: Keys
    item: Ints  # which item each key came from
    words: Ints  # of each item


def item_keys(items: Sequence[tuple[Field, Item]]) -> Keys:
    """Equal values have equal keys, and so has the span that spells a text."""
    found = np.zeros(len(items), dtype=np.uint64)
    written = [index for index, (field, _) in enumerate(items) if field.kind in WRITTEN]
    ordered = [index for index, (field, _) in enumerate(items) if field.kind in ORDERED]
    named = [index for index, (field, _) in enumerate(items) if field.kind not in WRITTEN + ORDERED]
    if written:
        tokens = Tokens([str(items[index][1]) for index in written], pad=1)
        found[written] = tokens.content(tokens.first, tokens.last)
    if ordered:
        found[ordered] = magnitude_keys(
            np.array([magnitude(items[index][1]) for index in ordered], dtype=float)
        )
    if named:
        found[named] = np.array([name_key(*items[index]) for index in named], dtype=np.uint64)
    return found


def sightings(items: Sequence[tuple[Field, Item]]) -> Sightings:
    """Every key that some saved items are counted under."""
    is_written = np.array([field.kind in WRITTEN for field, _ in items], dtype=bool)
    written, others = np.flatnonzero(is_written), np.flatnonzero(~is_written)
    typed = [items[index] for index in others.tolist()]
    magnitudes = np.array([magnitude(item) for _, item in typed], dtype=float)
    parts = [(item_facts(item_keys(typed), magnitudes), others)]
    words = np.zeros(len(items), dtype=np.intp)
    if len(written):
        tokens = Tokens([str(items[index][1])[:LONGEST_VALUE] for index in written.tolist()], pad=1)
        words[written] = tokens.lengths
        styles, worded = Styles(tokens), tokens.lengths > 0
        first, last, written = tokens.first[worded], tokens.last[worded], written[worded]
        inside, owner = ranges(first, last)
        joints, joint_owner = ranges(first + 1, last)
        # A word counts once in a value, however often it recurs: rarity is a matter of rows.
        once, joint_once = (
            np.unique(mix(styles.words[sort, at], owners), return_index=True)[1]
            for sort, at, owners in ((0, inside, owner), (1, joints, joint_owner))
        )
        parts += [
            (styles.spans(first, last), written),
            (styles.words[:1, inside[once]], written[owner[once]]),
            (styles.words[1:2, joints[joint_once]], written[joint_owner[joint_once]]),
            (styles.words[2:3, joints], written[joint_owner]),
            (styles.words[3:, inside], written[owner]),
        ]
    return Sightings(
        np.concatenate([table.ravel() for table, _ in parts]),
        np.concatenate([np.tile(owners, len(table)) for table, owners in parts]),
        words,
    )


class Column(NamedTuple):
    """What is known of a field as a whole."""

    number: int
    items: float = 0
    words: float = 0
    # In steps, how often a saved value was new: an unseen make is stranger than an unseen name.
    novelty: int = 0


class Evidence:
    def __init__(self) -> None:
        self.rows = 0
        self.columns: dict[str, Column] = {}
        self.counts = Counts()

    def copy(self) -> Self:
        twin = copy(self)
        twin.columns = dict(self.columns)
        return twin

    def add(self, schema: Schema, records: Iterable[Record]) -> None:
        records = iter(records)
        while chunk := list(islice(records, CHUNK)):
            self.rows += len(chunk)
            seen = Counter(
                (index, item)
                for index, field in enumerate(schema.fields)
                for record in chunk
                for item in items_of(record.get(field.name))
            )
            if seen:
                self._count(schema.fields, seen)

    def _count(self, fields: Sequence[Field], seen: Counter[tuple[int, Item]]) -> None:
        found = sightings([(fields[index], item) for index, item in seen])
        field, times = np.array([index for index, _ in seen]), np.fromiter(seen.values(), np.float32)
        items, words, once = (
            np.bincount(field, each, len(fields)) for each in (times, times * found.words, times == 1)
        )
        # Good and Turing: the chance that the next value is new is the share of values that were seen once.
        novelty = NOVELTY_BINS.searchsorted((once + 1) / (items + 1)) + 1
        numbers = []
        for name, *added, step in zip(
            map(identity, fields), items.tolist(), words.tolist(), novelty.tolist(), strict=True
        ):
            old = self.columns.get(name, Column(len(self.columns)))
            step = step if added[0] > old.items else old.novelty
            self.columns[name] = Column(old.number, old.items + added[0], old.words + added[1], step)
            numbers.append(old.number)
        entries = Counts.entry(found.keys, np.array(numbers)[field[found.item]])
        self.counts = self.counts.plus(entries, times[found.item]).commonest(MOST_ENTRIES)
