"""Every place where a text spells a number, a date, an address, an option or a check box of the form."""

import datetime
import math
from collections.abc import Mapping, Sequence

import numpy as np

from formfill.engine.amounts import in_field, places_of
from formfill.engine.arrays import Keys
from formfill.engine.evidence import item_facts
from formfill.engine.hashing import key, keys
from formfill.engine.items import ORDERED, magnitude, magnitude_keys, name_key
from formfill.engine.lexicon import FREQUENCY
from formfill.engine.memo import Memo
from formfill.engine.negation import DENYING, REVERSED, has_contrary, stance
from formfill.engine.phrases import Match
from formfill.engine.profile import Profile
from formfill.engine.schema import Field, Item
from formfill.engine.tokens import Shape, Tokens
from formfill.engine.values import Reading

TAG_SLOTS = 4
# Part of a label may stand for it, but part of another word for it is too far off.
WHOLE_SCORE = 0.88

Tags = tuple[str, ...]
# A reading, with the span of words that covers it.
Placed = tuple[tuple[int, int], Reading]
# The field, the span of words, the magnitude or else the key, the value and the tags.
Mention = tuple[int, int, int, float, int, Item, Tags]
NO_MENTION: Mention = (0, 0, 0, math.nan, 0, "", ())


def _tag_keys(tags: Tags) -> bytes:
    """A key for the tags together, and one for each of the first few."""
    each = [*tags[:TAG_SLOTS], *map(str, range(len(tags), TAG_SLOTS))]
    return keys(f"tags {tags}", *(f"tag {tag}" for tag in each)).tobytes()


_TAG_KEYS = Memo(_tag_keys, 2**12)
_NO_FACTS = item_facts(np.zeros(1, np.uint64), np.full(1, np.nan))


class Mentions:
    """Arrays with an entry for each mention, and a last one that stands for free text."""

    def __init__(
        self,
        profile: Profile,
        tokens: Tokens,
        classes: Sequence[int],
        lower_case: Sequence[bool],
        found: Mapping[str, Sequence[Placed]],
        options: Sequence[Match],
    ) -> None:
        self._rows: list[Mention] = []
        # The slot and the key of each option that a text denies.
        self.denied: list[tuple[int, int]] = []
        self._partial: list[int] = []
        self._refused: list[int] = []
        # For each mention whose words can be read in two ways, the other one.
        self.twins: dict[int, int] = {}
        for sort, fields in profile.typed.items():
            if fields and sort in found:
                self._add_readings(profile, fields, found[sort])
        any_readings = bool(self._rows)
        self._add_options(profile, tokens, classes, lower_case, options)

        *places, magnitudes, names, values, tags = zip(*self._rows, NO_MENTION, strict=True)
        self.values: Sequence[Item] = values[:-1]
        self.tags: Sequence[Tags] = tags[:-1]
        self.fields, self.starts, self.ends = np.array(places, np.intp)
        self.magnitudes, self.keys = np.array(magnitudes, float), np.array(names, np.uint64)
        if any_readings:
            self.keys = np.where(self.keys, self.keys, magnitude_keys(self.magnitudes))
            self.keys[-1] = 0
        self.facts: Keys = item_facts(self.keys, self.magnitudes) if self._rows else _NO_FACTS
        self.tag_keys = np.frombuffer(b"".join(_TAG_KEYS.each(tags)), np.uint64).reshape(-1, TAG_SLOTS + 1)
        dates = [twin for twin in self.twins if isinstance(values[twin], datetime.date)]
        table = np.zeros((3, len(tags)), bool)
        self.partial, self.refused, self.swappable = table
        for flags, marked in zip(table, (self._partial, self._refused, dates), strict=True):
            if marked:
                flags[marked] = True

    def _add_readings(self, profile: Profile, fields: Sequence[int], found: Sequence[Placed]) -> None:
        if profile.fields[fields[0]].kind not in ORDERED:
            self._rows += [
                (index, start, end, math.nan, name_key(profile.fields[index], value), value, tags)
                for index in fields
                for (start, end), (_, _, value, tags, _) in found
            ]
            return
        sized = [(*span, magnitude(reading.value), reading) for span, reading in found if span[0] < span[1]]
        for index in fields:
            field, unit = profile.fields[index], profile.units[index]
            low, high, scale = _limits(field)
            for start, end, size, reading in sized:
                _, _, value, tags, written_unit = reading
                if (unit and (written_unit or unit == "percent")) or "fraction" in tags:
                    value, tags = in_field(reading, field, unit)
                    size = magnitude(value)
                if low <= size <= high and (
                    not scale or size % 1 == 0 or round(size * scale) / scale == size
                ):
                    if "wrong-unit" in tags:
                        self._refused.append(len(self._rows))
                    self._rows.append((index, start, end, size, 0, value, tags))
                    if "other" in tags:
                        self._pair()

    def _pair(self) -> None:
        """The last mention is the one before it in another locale, if that has the same words and sign."""
        last = len(self._rows) - 1
        before, mention = self._rows[last - 1], self._rows[last]
        if last and before[:3] == mention[:3] and ("negative" in before[-1]) == ("negative" in mention[-1]):
            self.twins |= {last - 1: last, last: last - 1}

    def _add_options(
        self,
        profile: Profile,
        tokens: Tokens,
        classes: Sequence[int],
        lower_case: Sequence[bool],
        matches: Sequence[Match],
    ) -> None:
        # For each word, the longest exact match that it is in.
        longest: dict[int, int] = {}
        for start, end, _, score, _ in matches:
            if end - start > 1 and score == 1:
                for word in range(start, end):
                    longest[word] = max(end - start, longest.get(word, 0))
        for start, end, spelling, score, misspelled in matches:
            index, value, sort = profile.spellings[spelling]
            if score < WHOLE_SCORE and sort != "label":
                continue
            nested, attitude = longest.get(start, 0) > end - start, stance(tokens, classes, start, end)
            if sort == "opposite":
                if nested:
                    continue
                sort, attitude = "variant", REVERSED[attitude]
            elif value is True and has_contrary(tokens, profile.contraries[index], start, end):
                attitude = REVERSED[attitude]
            if sort.endswith("code") and tokens.shapes.item(start) in (Shape.LOWER, Shape.LETTER):
                if classes[start] & FREQUENCY and not lower_case[tokens.document[start]]:
                    continue
                sort += "-lower"
            if score < 1:
                if score < WHOLE_SCORE:
                    self._partial.append(len(self._rows))
                known = "word" if classes[start] & FREQUENCY else "unknown"
                sort = f"soft {int(score * 6)} {misspelled and known}"
            if attitude in DENYING:
                self.denied.append((tokens.document.item(start) * profile.size + index, key(str(value))))
                if value is True:
                    value = False
                else:
                    self._refused.append(len(self._rows))
            tags = sort, attitude, "nested" if nested else "whole"
            self._rows.append((index, start, end, math.nan, key(str(value)), value, tags))


def _limits(field: Field) -> tuple[float, float, float]:
    """The least and the greatest magnitude, and what makes every allowed one whole, if anything does."""
    places = places_of(field)
    return (
        -math.inf if field.minimum is None else magnitude(field.minimum),
        math.inf if field.maximum is None else magnitude(field.maximum),
        0 if places is None else 10.0**places,
    )
