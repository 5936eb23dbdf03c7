"""The values that each field might take, with every sign of whether each is right."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.special import expit

from formfill.engine.arrays import Bools, Floats, Ints, Keys, positions, ranges, rank_within
from formfill.engine.associations import ANY, Companions, Topics, fact_keys
from formfill.engine.evidence import FEW_ROWS
from formfill.engine.hashing import key, mix
from formfill.engine.inference import Contenders
from formfill.engine.page import Page
from formfill.engine.profile import Profile

IMPLIED = -1
MOST_VALUES = 5
MOST_IMPLIED = 60
LEAST_PROBABILITY = 1e-4
LIMIT = 10.0
SIGNS = (
    "bias", "odds", "high odds", "low odds", "odds alone", "mentions", "rival", "support", "no support",
    "topic", "topic lead", "topic filled", "company", "stranger", "usual",
    "field's company", "field a stranger",
    "implied", "implied topic", "implied company", "implied certainty", "implied usual", "implied rival",
)  # fmt: skip


class Options(NamedTuple):
    """The options and ticks that were saved often enough to be implied."""

    field: Ints
    key: Keys
    values: Sequence[str | bool]


class Given(NamedTuple):
    """Facts that other values may follow from."""

    slot: Ints
    key: Keys


NOTHING_GIVEN = Given(np.zeros(0, np.intp), np.zeros(0, np.uint64))


class Verdicts(NamedTuple):
    slot: Ints
    key: Keys
    contender: Ints  # or IMPLIED
    option: Ints  # of an implied value
    signs: Floats

    def confidence(self, weights: Floats, many: Bools) -> Floats:
        fields = self.slot % len(many)
        chance = expit(np.einsum("ij,ij->i", self.signs, weights[fields]))
        return chance / np.where(many[fields], 1, np.maximum(np.bincount(self.slot, chance)[self.slot], 1))


def _logit(probability: Floats) -> Floats:
    probability = probability.clip(1e-5, 1 - 1e-5)
    return np.log(probability / (1 - probability)).clip(-LIMIT, LIMIT)


def weigh(
    page: Page,
    contenders: Contenders,
    options: Options,
    topics: Topics,
    predictions: Floats,
    companions: Companions,
    pinned: Given,
    own: Keys | None = None,
) -> Verdicts:
    """`own` has the facts of each text's own row, mixed with its number, which training must not count."""
    profile, size, texts = page.profile, page.profile.size, len(page.documents)
    likely = contenders.probability > LEAST_PROBABILITY
    likely &= (rank_within(contenders.slot, contenders.probability) < MOST_VALUES) | profile.many[
        contenders.slot % size
    ]
    contender = np.flatnonzero(likely)
    option = np.tile(np.arange(len(options.field)), texts)
    implied_slots = np.arange(texts).repeat(len(options.field)) * size + options.field[option]
    named = np.sort(mix(contenders.key[contender], contenders.slot[contender]))
    unnamed = ~positions(named, mix(options.key[option], implied_slots))[1]
    slot = np.concatenate([contenders.slot[contender], implied_slots[unnamed]])
    keys = np.concatenate([contenders.key[contender], options.key[option[unnamed]]])
    text, field = np.divmod(slot, size)
    count, said = len(slot), len(contender)
    table = np.zeros((len(SIGNS), count))
    sign = dict(zip(SIGNS, table, strict=True))

    probability = np.zeros(count)
    probability[:said] = contenders.probability[contender]
    odds = _logit(probability[:said]) / 3
    sign["bias"][:said], sign["implied"][said:] = 1, 1
    sign["odds"][:said] = odds
    sign["high odds"][:said] = np.maximum(odds - 1, 0)
    sign["low odds"][:said] = np.minimum(odds + 1, 0)
    sign["odds alone"][:said] = _logit(contenders.alone[contender]) / 3 - odds
    sign["mentions"][:said] = np.log(np.maximum(contenders.mentions[contender], 1))
    filled = np.bincount(slot, probability, texts * size)
    filled[pinned.slot] = 1
    rival = (filled[slot] - probability) * ~profile.many[field]
    filled = np.minimum(filled, 1)
    support = filled.reshape(texts, size).sum(axis=1)[text] - filled[slot]
    sign["support"][:] = np.log1p(support) - np.log1p(min(size - 1, 3))
    sign["no support"][:] = np.maximum(min(size - 1, 4) / 4 - support, 0)
    sign["rival"][:said], sign["implied rival"][said:] = rival[:said], rival[said:]

    facts = fact_keys(profile, field, keys)
    anything = fact_keys(profile, np.arange(size), ANY)
    topic, company, certainty, usual = np.zeros((4, count))
    if len(topics.facts):
        at, known = positions(topics.facts, np.array([facts, anything[field]]))
        value, any_value = predictions[text, at].clip(0, 1) * known
        topic = value * 3
        best = np.zeros(texts * size)
        np.maximum.at(best, slot, value)
        sign["topic lead"][:] = (value - best[slot]) * ~profile.many[field] * 3
        sign["topic filled"][:] = (any_value - topics.means[at[1]]) * known[1] * 3
    if len(companions.pairs):
        sure = np.flatnonzero((probability > 0.7) & (keys != key("False")))
        present = np.flatnonzero(filled > 0.7)
        present = present[~profile.closed[present % size]]
        slots = np.concatenate([slot[sure], pinned.slot, present])
        given = Given(slots, np.concatenate([keys[sure], pinned.key, ANY.repeat(len(present))]))
        both = _company(page, companions, given, np.tile(slot, 2), np.append(keys, ANY.repeat(count)), own)
        company, certainty, usual, sign["stranger"][:] = both[:, :count]
        sign["field's company"][:], sign["field a stranger"][:] = both[::3, count:]
    for name, values in ("topic", topic), ("company", company), ("usual", usual):
        sign[name][:said], sign[f"implied {name}"][said:] = values[:said], values[said:]
    sign["implied certainty"][said:] = certainty[said:]
    implied = np.full(count - said, IMPLIED)
    return Verdicts(
        slot, keys, np.append(contender, implied), np.append(np.full(said, IMPLIED), option[unnamed]), table.T
    )


def _company(
    page: Page, companions: Companions, given: Given, slot: Ints, keys: Keys, own: Keys | None
) -> Floats:
    """For each value: how much likelier the best of the given facts makes it, how nearly certain, how usual it
    is anyway, and how strange it is that some given fact was never saved with it."""
    profile, size = page.profile, page.profile.size
    text, field = np.divmod(slot, size)
    order = given.slot.argsort()
    given_text, given_field = np.divmod(given.slot[order], size)
    other, value = ranges(given_text.searchsorted(text), given_text.searchsorted(text, "right"))
    apart = given_field[other] != field[value]
    other, value = other[apart], value[apart]
    premise, facts = fact_keys(profile, given_field, given.key[order])[other], fact_keys(profile, field, keys)
    together = companions.count(premise, facts[value])
    chances = companions.count(premise, premise)
    times = companions.count(facts, facts)
    if own is not None:
        has_premise, has_fact = (
            positions(own, mix(premise, text[value]))[1],
            positions(own, mix(facts, text))[1],
        )
        together = np.maximum(together - (has_premise & has_fact[value]), 0)
        chances, times = chances - has_premise, times - has_fact
        # Counts are kept only for facts of a few rows.
        together, chances, times = (
            together * (chances >= FEW_ROWS),
            chances * (chances >= FEW_ROWS),
            times * (times >= FEW_ROWS),
        )
    together = together * (together >= FEW_ROWS * page.guarded[text[value]])
    rate = (times + 0.5) / (companions.rows + 1)
    conditional = (together + rate[value]) / (chances + 1)
    signs = np.zeros((4, len(slot)))
    np.maximum.at(signs[0], value, (conditional - rate[value]) * 3)
    np.maximum.at(signs[1], value, np.maximum(_logit(conditional), 0) / 2)
    signs[2] = rate * 3
    np.maximum.at(
        signs[3],
        value,
        np.minimum(np.log((chances * rate[value] + 1) / (together + 1)), 4) * (times[value] > 0) / 2,
    )
    return signs


def implied_options(profile: Profile, companions: Companions) -> Options:
    found = [
        (index, value)
        for index, field in enumerate(profile.fields)
        if profile.closed[index]
        for value in [option.key for option in field.options] or [True]
    ]
    fields = np.array([index for index, _ in found], dtype=np.intp)
    keys = np.array([key(str(value)) for _, value in found], dtype=np.uint64)
    facts = fact_keys(profile, fields, keys)
    times = companions.count(facts, facts)
    kept = np.flatnonzero((times >= FEW_ROWS) & (rank_within(fields, times) < MOST_IMPLIED))
    return Options(fields[kept], keys[kept], [found[index][1] for index in kept])
