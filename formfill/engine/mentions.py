"""Every place where a text spells a number, a date, an address, an option or a check box of the form."""

from collections.abc import Sequence
from decimal import Decimal
from functools import cached_property, lru_cache
from itertools import compress
from typing import NamedTuple

import numpy as np

from formfill.engine.arrays import Bools, Floats, Ints, Keys
from formfill.engine.evidence import item_facts
from formfill.engine.hashing import key
from formfill.engine.items import ORDERED, magnitude, magnitude_keys, name_key
from formfill.engine.lexicon import FREQUENCY
from formfill.engine.negation import DENYING, stance
from formfill.engine.profile import Profile
from formfill.engine.schema import Field, Item, Kind
from formfill.engine.tokens import Shape, Tokens
from formfill.engine.values import Context, Reading, in_unit, read

SORTS = {
    Kind.INTEGER: "number",
    Kind.DECIMAL: "number",
    Kind.DATE: "date",
    Kind.TIME: "time",
    Kind.DATETIME: "datetime",
    Kind.DURATION: "duration",
    Kind.EMAIL: "email",
    Kind.URL: "url",
}
NUMERIC = (Kind.INTEGER, Kind.DECIMAL)
# These are marked in every text, since their parts are easily taken for other values.
LANDMARKS = ("time", "date", "phone", "url", "email")
TAG_SLOTS = 4
# Part of a label may stand for it, but part of another word for it is too far off.
WHOLE_SCORE = 0.88
MOST_ADDENDS = 40


@lru_cache(maxsize=2**12)
def _tag_keys(tags: tuple[str, ...]) -> bytes:
    """A key for the tags together, and one for each of the first few."""
    each = [*tags[:TAG_SLOTS], *map(str, range(len(tags), TAG_SLOTS))]
    return np.array([key(f"tags {tags}"), *(key(f"tag {tag}") for tag in each)], dtype=np.uint64).tobytes()


def tag_keys(tags: Sequence[tuple[str, ...]]) -> Keys:
    return np.frombuffer(b"".join(map(_tag_keys, tags)), np.uint64).reshape(-1, TAG_SLOTS + 1)


class Found:
    """The readings of one sort in a batch of texts."""

    def __init__(self, sort: str, tokens: Tokens, texts: Sequence[str], contexts: Sequence[Context]) -> None:
        each = [read(sort, text, context) for text, context in zip(texts, contexts, strict=True)]
        self.readings = [reading for readings in each for reading in readings]
        if self.readings:
            origins = tokens.origins.repeat(list(map(len, each)))
            starts, ends, *_ = zip(*self.readings, strict=True)
            self.starts, self.ends = tokens.covering(origins + starts, origins + ends)


class Block(NamedTuple):
    fields: Ints
    starts: Ints
    ends: Ints
    keys: Keys
    magnitudes: Floats
    tags: Keys


_ZERO = np.zeros(1, np.intp)
NO_MENTION = Block(_ZERO, _ZERO, _ZERO, np.zeros(1, np.uint64), np.full(1, np.nan), tag_keys([()]))


class Mentions:
    """Arrays with an entry for each mention, and a last one that stands for free text."""

    def __init__(
        self, profile: Profile, tokens: Tokens, classes: Ints, lower_case: Bools, found: dict[str, Found]
    ) -> None:
        self.values: list[Item] = []
        self.tags: list[tuple[str, ...]] = []
        # The slot and the key of each option that a text denies.
        self.denied: list[tuple[int, int]] = []
        self._partial: list[int] = []
        self._refused: list[int] = []
        self._blocks: list[Block] = []
        for sort, readings in found.items():
            fields = [index for index, field in enumerate(profile.fields) if SORTS.get(field.kind) == sort]
            if fields and readings.readings:
                self._add_readings(profile, fields, readings, tokens)
        self._add_options(profile, tokens, classes.tolist(), lower_case)
        self.fields, self.starts, self.ends, self.keys, self.magnitudes, self.tag_keys = map(
            np.concatenate, zip(*self._blocks, NO_MENTION, strict=True)
        )
        self.partial, self.refused = np.zeros((2, len(self.keys)), dtype=bool)
        self.partial[self._partial] = self.refused[self._refused] = True

    @cached_property
    def facts(self) -> Keys:
        return item_facts(self.keys, self.magnitudes)

    def _add_readings(self, profile: Profile, fields: list[int], found: Found, tokens: Tokens) -> None:
        plain = found.readings
        numeric = profile.fields[fields[0]].kind in NUMERIC
        magnitudes = np.array([magnitude(reading.value) for reading in plain])
        if numeric:
            plain = _with_sums(plain, magnitudes, tokens.document[found.starts])
        if profile.fields[fields[0]].kind in ORDERED:
            keys = magnitude_keys(magnitudes)
        else:
            keys = np.array([name_key(profile.fields[fields[0]], r.value) for r in plain], dtype=np.uint64)
        _, _, values, tags, _ = zip(*plain, strict=True)
        shared = Block(found.starts, found.starts, found.ends, keys, magnitudes, tag_keys(tags))
        convertible = [at for at, reading in enumerate(plain) if reading.unit or "fraction" in reading.tags]
        for index in fields:
            field, unit = profile.fields[index], profile.units[index]
            block, own_values, own_tags = shared, list(values), list(tags)
            if numeric and (changed := [at for at in convertible if unit or "fraction" in tags[at]]):
                block = shared._replace(magnitudes=magnitudes.copy())
                for at in changed:
                    own_values[at], own_tags[at] = _converted(plain[at], field, unit)
                block.magnitudes[changed] = [magnitude(own_values[at]) for at in changed]
                block = block._replace(keys=magnitude_keys(block.magnitudes), tags=tag_keys(own_tags))
            fits = _fits(field, block.magnitudes) & (found.starts < found.ends)
            self.values += compress(own_values, fits.tolist())
            self.tags += compress(own_tags, fits.tolist())
            self._blocks.append(
                Block._make(array[fits] for array in block._replace(fields=np.full(len(fits), index)))
            )

    def _add_options(self, profile: Profile, tokens: Tokens, classes: list[int], lower_case: Bools) -> None:
        places, keys, tags = [], [], []
        matches = profile.options.find(tokens)
        inner = {
            (index, match.end - match.start)
            for match in matches
            if match.score == 1 and match.end - match.start > 1
            for index in range(match.start, match.end)
        }
        longest = dict(sorted(inner))
        for start, end, spelling, score, misspelled in matches:
            index, value, sort = profile.spellings[spelling]
            if sort.endswith("code") and tokens.shapes[start] in (Shape.LOWER, Shape.LETTER):
                if classes[start] & FREQUENCY and not lower_case[tokens.document[start]]:
                    continue
                sort += "-lower"
            if score < 1:
                if score < WHOLE_SCORE:
                    if sort != "label":
                        continue
                    self._partial.append(len(self.values))
                known = "word" if classes[start] & FREQUENCY else "unknown"
                sort = f"soft {int(score * 6)} {misspelled and known}"
            attitude = stance(tokens, classes, start, end)
            if attitude in DENYING:
                self.denied.append((int(tokens.document[start]) * profile.size + index, key(str(value))))
                if value is True:
                    value = False
                else:
                    self._refused.append(len(self.values))
            places.append((index, start, end))
            keys.append(key(str(value)))
            tags.append((sort, attitude, "nested" if longest.get(start, 0) > end - start else "whole"))
            self.values.append(value)
        if places:
            self.tags += tags
            fields, starts, ends = np.array(places, dtype=np.intp).T
            nothing = np.full(len(keys), np.nan)
            self._blocks.append(
                Block(fields, starts, ends, np.array(keys, np.uint64), nothing, tag_keys(tags))
            )


def _fits(field: Field, magnitudes: Floats) -> Bools:
    fits = np.ones(len(magnitudes), dtype=bool)
    if (places := _places(field)) is not None:
        fits &= magnitudes.round(places) == magnitudes
    if field.kind in ORDERED and field.minimum is not None:
        fits &= magnitudes >= magnitude(field.minimum)
    if field.kind in ORDERED and field.maximum is not None:
        fits &= magnitudes <= magnitude(field.maximum)
    return fits


def _places(field: Field) -> int | None:
    return 0 if field.kind is Kind.INTEGER else field.decimal_places


def _converted(reading: Reading, field: Field, unit: str | None) -> tuple[Decimal, tuple[str, ...]]:
    """The number in the field's unit. Only a conversion or a fraction is rounded."""
    value, tags = reading.value, reading.tags
    assert isinstance(value, Decimal)
    inexact = "fraction" in tags and field.kind is Kind.DECIMAL
    if unit and reading.unit:
        converted = in_unit(reading, unit)
        tags = ("wrong-unit" if converted is None else "right-unit", *tags)
        if converted is not None and reading.unit != unit:
            value, inexact = converted, True
    if inexact and (places := _places(field)) is not None and value.adjusted() + places < 20:
        value = round(value, places)
    return value, tags


def _with_sums(readings: list[Reading], sizes: Floats, documents: Ints) -> list[Reading]:
    """Tags the amounts that add up, as a subtotal and its tax do to the total."""
    is_amount = [("money" in r.tags or "two-decimals" in r.tags) and "other" not in r.tags for r in readings]
    amounts: dict[int, list[int]] = {}
    for position in np.flatnonzero(is_amount & (sizes > 0) & (sizes < 1e15)).tolist():
        amounts.setdefault(int(documents[position]), []).append(position)
    tagged = readings.copy()
    for positions in amounts.values():
        cents = {position: round(sizes[position] * 100) for position in positions}
        largest = sorted(set(cents.values()), reverse=True)[:MOST_ADDENDS]
        known, roles = set(largest), dict[int, str]()
        for total in largest:
            for part in largest:
                if total / 2 < part < total and total - part in known:
                    # Tax is a small share of what it is added to; change from a banknote can be any.
                    share = "small" if total - part <= 0.28 * part else "large"
                    for amount, role in (total, "sum"), (part, "base"), (total - part, "extra"):
                        roles[amount] = min(
                            f"{share}-{role}", roles.get(amount, "~"), key=lambda r: r[0] != "s"
                        )
        for position, amount in cents.items():
            if amount in roles:
                tagged[position] = readings[position]._replace(tags=(roles[amount], *readings[position].tags))
    return tagged
