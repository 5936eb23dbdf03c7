"""The values that each field might take: those that the text spells, and those that it may imply."""

from collections.abc import Sequence
from typing import NamedTuple, Self

import numpy as np

from formfill.engine.arrays import Floats, Ints, Keys, positions, rank_within
from formfill.engine.associations import Companions
from formfill.engine.evidence import FEW_ROWS
from formfill.engine.hashing import key, mix
from formfill.engine.inference import Contenders
from formfill.engine.page import Page
from formfill.engine.profile import Profile

IMPLIED = -1
MOST_IMPLIED = 60
LEAST_PROBABILITY = 2e-4
UNTICKED = np.uint64(key("False"))


class Options(NamedTuple):
    """The options and ticks that were saved often enough to be implied."""

    field: Ints
    key: Keys
    values: Sequence[str | bool]

    @classmethod
    def of(cls, profile: Profile, companions: Companions) -> Self:
        found: list[tuple[int, str | bool]] = []
        for index in np.flatnonzero(profile.closed).tolist():
            found += [(index, option.key) for option in profile.fields[index].options] or [(index, True)]
        fields = np.array([index for index, _ in found], dtype=np.intp)
        keys = np.array([key(str(value)) for _, value in found], dtype=np.uint64)
        facts = mix(profile.field_keys[fields], keys)
        times = companions.count(facts, facts)
        kept = np.flatnonzero((times >= FEW_ROWS) & (rank_within(fields, times) < MOST_IMPLIED))
        return cls(fields[kept], keys[kept], [found[index][1] for index in kept])

    def join(self, other: "Options") -> "Options":
        fields, keys = np.concatenate([self.field, other.field]), np.concatenate([self.key, other.key])
        return Options(fields, keys, [*self.values, *other.values])


class Verdicts(NamedTuple):
    """The spelled values come first."""

    slot: Ints
    key: Keys
    contender: Ints  # or IMPLIED
    option: Ints  # of an implied value
    probability: Floats  # the CRF's, for the spelled values only

    @classmethod
    def of(cls, page: Page, contenders: Contenders, options: Options) -> Self:
        (contender,) = (contenders.probability > LEAST_PROBABILITY).nonzero()
        slot, keys = contenders.slot[contender], contenders.key[contender]
        spelled = cls(slot, keys, contender, np.zeros(len(slot), np.intp), contenders.probability[contender])
        if not len(options.field):
            return spelled
        text, option = np.divmod(np.arange(len(page.documents) * len(options.field)), len(options.field))
        slots = text * page.profile.size + options.field[option]
        denied_slots, denied_keys = np.array(page.mentions.denied, dtype=np.uint64).reshape(-1, 2).T
        spoken_of = np.sort(np.concatenate([mix(keys, slot), mix(denied_keys, denied_slots)]))
        silent = ~positions(spoken_of, mix(options.key[option], slots))[1]
        return spelled.implying(slots[silent], options.key[option[silent]], option[silent])

    def implying(self, slots: Ints, keys: Keys, options: Ints) -> Self:
        return type(self)(
            np.concatenate([self.slot, slots]),
            np.concatenate([self.key, keys]),
            np.concatenate([self.contender, np.full(len(options), IMPLIED)]),
            np.concatenate([self.option, options]),
            self.probability,
        )
