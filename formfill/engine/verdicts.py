"""The values that each field might take, with every sign of whether each is right."""

from collections.abc import Sequence
from typing import NamedTuple, Self

import numpy as np
from scipy.special import expit, logit

from formfill.engine.arrays import Bools, Floats, Ints, Keys, positions, ranges, rank_within
from formfill.engine.associations import ANY, Companions, Topics
from formfill.engine.evidence import FEW_ROWS
from formfill.engine.hashing import key, mix
from formfill.engine.inference import Contenders
from formfill.engine.page import Page
from formfill.engine.profile import Profile

IMPLIED = -1
MOST_IMPLIED = 60
LEAST_PROBABILITY = 2e-4
LIKELY = 0.7
TOPIC_TRUST = 0.95
PRIOR_ROWS = 0.5
USUAL_WORDS = 40
UNTICKED = np.uint64(key("False"))
# The first row is of values that the text spells. The middle rows are of all, and weigh differently for the two.
SIGNS = (
    "odds", "high odds", "low odds", "odds alone", "mentions", "words", "rival odds", "partial", "partial tick",
    "long text", "long text odds", "unknown", "unknown odds", "written", "written odds", "closed", "closed odds",
    "tick", "tick odds", "many", "many odds", "named", "named odds",
    "bias", "rival", "topic", "company", "certainty", "usual",
    "implied", "implied rival", "implied topic", "implied company", "implied certainty", "implied usual",
    "support", "no support", "explained", "topic lead", "topic filled", "stranger", "field's company",
    "field a stranger",
)  # fmt: skip


class Options(NamedTuple):
    """The options and ticks that were saved often enough to be implied."""

    field: Ints
    key: Keys
    values: Sequence[str | bool]

    @classmethod
    def of(cls, profile: Profile, companions: Companions) -> Self:
        found: list[tuple[int, str | bool]] = [
            (index, value)
            for index, field in enumerate(profile.fields)
            if profile.closed[index]
            for value in [option.key for option in field.options] or [True]
        ]
        fields = np.array([index for index, _ in found], dtype=np.intp)
        keys = np.array([key(str(value)) for _, value in found], dtype=np.uint64)
        facts = mix(profile.field_keys[fields], keys)
        times = companions.count(facts, facts)
        kept = np.flatnonzero((times >= FEW_ROWS) & (rank_within(fields, times) < MOST_IMPLIED))
        return cls(fields[kept], keys[kept], [found[index][1] for index in kept])


class Given(NamedTuple):
    """Values that others may follow from."""

    slot: Ints
    key: Keys
    probability: Floats


NOTHING_GIVEN = Given(np.zeros(0, np.intp), np.zeros(0, np.uint64), np.zeros(0))


class Verdicts(NamedTuple):
    slot: Ints
    key: Keys
    contender: Ints  # or IMPLIED
    option: Ints  # of an implied value
    signs: Floats

    def confidence(self, weights: Floats, many: Bools) -> Floats:
        fields = self.slot % len(many)
        chance: Floats = expit((self.signs * weights[fields]).sum(axis=1))
        return chance / np.maximum(np.bincount(self.slot, chance * ~many[fields])[self.slot], 1)


def _log_odds(probability: Floats) -> Floats:
    """In thirds, so that the signs are of like size."""
    return logit(np.minimum(np.maximum(probability, 5e-5), 1 - 5e-5)) / 3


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
    (contender,) = (contenders.probability > LEAST_PROBABILITY).nonzero()
    slot, keys, probability, alone, mentions, words, named, partial, _ = (
        array[contender] for array in contenders
    )
    said, option = len(slot), np.zeros_like(slot)
    if len(options.field):
        text, implied = np.divmod(np.arange(texts * len(options.field)), len(options.field))
        slots = text * size + options.field[implied]
        denied = np.array(page.mentions.denied, dtype=np.uint64).reshape(-1, 2).T
        spoken_of = np.sort(np.concatenate([mix(keys, slot), mix(denied[1], denied[0])]))
        unnamed = ~positions(spoken_of, mix(options.key[implied], slots))[1]
        implied = implied[unnamed]
        slot, keys = np.concatenate([slot, slots[unnamed]]), np.concatenate([keys, options.key[implied]])
        contender = np.concatenate([contender, np.full(len(implied), IMPLIED)])
        option = np.concatenate([option, implied])
    text, field = np.divmod(slot, size)
    single = ~profile.many[field]
    table = np.zeros((len(SIGNS), len(slot)))
    spelled, both, of_implied, (support, no_support, explained, *associations) = (
        table[:23],
        table[23:29],
        table[29:35],
        table[35:],
    )

    filled = np.bincount(slot[:said], probability, texts * size).astype(float)
    rival = filled[slot]
    rival[:said] -= probability
    rival *= single
    odds, odds_alone, rival_odds = _log_odds(np.array([probability, alone, rival[:said]]))
    lengths = np.maximum(page.tokens.lengths, 1)
    long_text = np.log(np.maximum(lengths / USUAL_WORDS, 1))[text[:said]] / 2
    high, low = np.maximum(odds - 1, 0), np.minimum(odds + 1, 0)
    spelled[:7, :said] = (
        odds,
        high,
        low,
        odds_alone - odds,
        np.log(mentions),
        np.log(words),
        rival_odds / 3 + 1,
    )
    spelled[9, :said] = long_text
    spelled[21, :said] = named
    spelled[11:21:2, :said] = traits = profile.traits[:, field[:said]]
    spelled[10::2, :said] = spelled[9::2, :said] * odds
    spelled[7:9, :said] = partial, partial * traits[3]

    # A value that nothing else in the text bears out is often there by chance.
    filled[pinned.slot] = 1
    np.minimum(filled, 1, out=filled)
    others = filled.reshape(texts, size).sum(axis=1)[text] - filled[slot]
    support[:] = np.log((1 + others) / min(size, 4))
    no_support[:] = np.maximum(min(size - 1, 4) / 4 - others, 0)
    explained[:] = (
        np.log(np.minimum(np.bincount(text[:said], probability * words, texts) / lengths + 0.05, 1))[text] / 2
    )

    both[0], both[1] = 1, rival
    facts = mix(profile.field_keys[field], np.array([keys, np.zeros_like(keys)]))
    if len(topics.facts):
        at, known = positions(topics.facts, facts)
        value, any_value = np.minimum(np.maximum(predictions[text, at], 0), 1) * known * 3
        best = np.zeros(texts * size)
        np.maximum.at(best, slot, value)
        both[2] = value
        associations[0][:] = (value - best[slot]) * single
        associations[1][:] = (any_value - topics.means[at[1]] * 3) * known[1]
    if len(companions.pairs):
        (sure,) = ((probability > LIKELY) & (keys[:said] != UNTICKED)).nonzero()
        (present,) = (filled.reshape(texts, size) * ~profile.closed > LIKELY).ravel().nonzero()
        found = (
            (slot[sure], keys[sure], probability[sure]),
            (present, np.full(len(present), ANY), filled[present]),
        )
        given = Given(*map(np.concatenate, zip(pinned, *found, strict=True)))
        company, certainty, usual, stranger = _company(page, companions, given, text, field, facts, own)
        both[3:] = company[0], certainty[0], usual[0]
        np.maximum(both[4], _log_odds(both[2] / 3 * TOPIC_TRUST), out=both[4])
        associations[2][:], associations[3][:], associations[4][:] = stranger[0], company[1], stranger[1]
    of_implied[:, said:], both[:, said:] = both[:, said:], 0
    return Verdicts(slot, keys, contender, option, table.T)


def _company(
    page: Page, companions: Companions, given: Given, text: Ints, field: Ints, facts: Keys, own: Keys | None
) -> tuple[Floats, Floats, Floats, Floats]:
    """For each fact: how much likelier the best of the given facts makes it, how nearly certain, how usual it
    is anyway, and how strange it is that some given fact was seldom saved with it."""
    profile = page.profile
    order = given.slot.argsort()
    given_text, given_field = np.divmod(given.slot[order], profile.size)
    # Each value with each given fact of its text, and with one of no field, so that no value has none.
    low, high = given_text.searchsorted(text), given_text.searchsorted(text, "right")
    other, value = ranges(low, high + 1)
    first = (high + 1 - low).cumsum() - (high + 1 - low)
    premises = np.append(mix(profile.field_keys[given_field], given.key[order]), ANY)[other]
    premises *= (other < high[value]) & (np.append(given_field, -1)[other] != field[value])
    paired = np.concatenate([premises[None], facts[:, value]])
    counts = companions.count(np.concatenate([paired, paired[[0, 0]]]), np.concatenate([paired, paired[1:]]))
    if own is not None:
        mine = positions(own, mix(paired, text[value]))[1]
        counts -= np.concatenate([mine, mine[0] & mine[1:]])
        counts[:3] *= counts[:3] >= FEW_ROWS
        counts[3:] = np.maximum(counts[3:], 0) * (np.minimum(counts[0], counts[1:3]) > 0)
    chances, times, together = counts[0], counts[1:3], counts[3:]
    together *= together >= FEW_ROWS * page.guarded[text[value]]
    rate = (times + 0.5) / (companions.rows + 1)
    trust = np.append(given.probability[order], 0)[other]
    conditional = rate + trust * ((together + rate * PRIOR_ROWS) / (chances + PRIOR_ROWS) - rate)
    surprise = (chances * rate + 1) / (together + 1) * (times > 0)
    likeliest, strangest = np.maximum.reduceat(np.array([conditional, surprise]), first, axis=2)
    usual = rate[:, first]
    return (
        (likeliest - usual) * 3,
        _log_odds(likeliest),
        usual * 3,
        np.minimum(np.log(np.maximum(strangest, 1)), 4) / 2,
    )
