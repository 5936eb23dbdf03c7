"""Every sign of whether a value is right, as numbers of like size for the calibration to weigh."""

from typing import NamedTuple

import numpy as np

from formfill.engine.arrays import Floats, Ints, Keys, positions, ranges, tally
from formfill.engine.associations import ANY, Companions, Topics
from formfill.engine.evidence import FEW_ROWS
from formfill.engine.hashing import mix
from formfill.engine.inference import Contenders
from formfill.engine.page import Page
from formfill.engine.verdicts import UNTICKED, Verdicts

# Each trait of a spelled value shifts its odds, and changes how far they can be believed.
TRAITS = ("long text", "named", "unknown", "written", "closed", "tick", "many")
OF_SPELLED = (
    "odds", "high odds", "low odds", "odds alone", "rival odds", "mentions", "words", "whole",
    "partial", "denied", "aside", "swappable", "partial tick", "open order",
    *TRAITS, *(f"{trait} odds" for trait in TRAITS),
)  # fmt: skip
# These weigh differently for a spelled value and for an implied one.
OF_EITHER = ("bias", "rival", "topic", "company", "certainty", "usual")
OF_ALL = (
    "support", "no support", "explained", "topic lead", "topic filled", "stranger", "field's company",
    "field a stranger",
)  # fmt: skip
SIGNS = (*OF_SPELLED, *OF_ALL, *OF_EITHER, *(f"implied {sign}" for sign in OF_EITHER))
ROW = {sign: row for row, sign in enumerate(SIGNS)}

ODDS_SCALE = 3.0
LIKELY = 0.7
USUAL_WORDS = 40
ENOUGH_FIELDS = 4
TOPIC_TRUST = 0.95
PRIOR_ROWS = 0.5


class Given(NamedTuple):
    """Values that others may follow from."""

    slot: Ints
    key: Keys
    probability: Floats


NOTHING_GIVEN = Given(np.zeros(0, np.intp), np.zeros(0, np.uint64), np.zeros(0))


def _log_odds(probability: Floats) -> Floats:
    probability = np.minimum(np.maximum(probability, 5e-5), 1 - 5e-5)
    odds: Floats = np.log(probability / (1 - probability)) / ODDS_SCALE
    return odds


class Signs:
    def __init__(self, page: Page, contenders: Contenders, verdicts: Verdicts, pinned: Given) -> None:
        self._page, self._verdicts, self._pinned = page, verdicts, pinned
        profile, slot, probability = page.profile, verdicts.slot, verdicts.probability
        self._said = said = len(probability)
        self._text, self._field = np.divmod(slot, profile.size)
        self._single = ~profile.many[self._field]
        # Each value as a fact, and its field's being filled at all.
        keys = np.empty((2, len(slot)), np.uint64)
        keys[0], keys[1] = verdicts.key, ANY
        self._facts = mix(profile.field_keys[self._field], keys)
        self._table = np.zeros((len(SIGNS), len(slot)))

        self._filled = tally(slot[:said], probability, len(page.documents) * profile.size)
        rival = self._filled[slot]
        rival[:said] -= probability
        self._set("bias", 1.0, rival * self._single)
        self._filled[pinned.slot] = 1
        np.minimum(self._filled, 1, out=self._filled)
        self._spelled(contenders)
        self._support(contenders)

    def table(self) -> Floats:
        """A row for each value and a column for each of SIGNS."""
        table, implied = self._table.copy(), len(OF_EITHER)
        table[-implied:, self._said :] = table[ROW["bias"] : -implied, self._said :]
        table[ROW["bias"] : -implied, self._said :] = 0
        return table.T

    def _set(self, first: str, *signs: Floats | float) -> None:
        """Set a sign, and those that follow it in SIGNS."""
        for row, sign in enumerate(signs, ROW[first]):
            self._table[row] = sign

    def _spelled(self, contenders: Contenders) -> None:
        said, page = self._said, self._page
        chosen, table = self._verdicts.contender[:said], self._table[:, :said]
        chances = self._verdicts.probability, contenders.alone[chosen], table[ROW["rival"]]
        odds, alone, rival = _log_odds(np.array(chances))
        # Few sites have denials to learn from, so their weights would take "not a Ford" for a Ford.
        if np.count_nonzero(page.mentions.refused):
            odds, alone = np.minimum(
                (odds, alone), np.where(contenders.circumstances.denied[chosen], 0, np.inf)
            )
        table[: ROW["mentions"]] = (
            odds,
            np.maximum(odds - 1, 0),
            np.minimum(odds + 1, 0),
            alone - odds,
            rival / 3 + 1,
        )
        table[ROW["mentions"] : ROW["whole"]] = np.log(
            [contenders.mentions[chosen], contenders.words[chosen]]
        )
        circumstances = np.array(contenders.circumstances)[:, chosen]
        traits = table[ROW[TRAITS[0]] : ROW[TRAITS[-1]] + 1]
        traits[0] = np.log(np.maximum(page.tokens.lengths / USUAL_WORDS, 1))[self._text[:said]] / 2
        traits[1] = circumstances[0]
        traits[2:] = page.profile.traits[:, self._field[:said]]
        # Under its own label, a value needs no knowledge of what the field means.
        table[ROW["unknown"]] *= ~contenders.circumstances.whole[chosen]
        table[ROW[TRAITS[-1]] + 1 : len(OF_SPELLED)] = traits * odds
        table[ROW["whole"] : ROW["partial tick"]] = circumstances[2:]
        table[ROW["open order"]] = table[ROW["swappable"]] * page.profile.open_order
        # Such a date is still filled as the locale reads it; it is only slower to be sure.
        table[ROW["swappable"]] *= table[ROW["high odds"]]
        table[ROW["partial tick"]] = table[ROW["partial"]] * table[ROW["tick"]]

    def _support(self, contenders: Contenders) -> None:
        """A value that nothing else in the text bears out is often there by chance."""
        page, verdicts, said = self._page, self._verdicts, self._said
        size, texts = page.profile.size, len(page.documents)
        others = self._filled.reshape(texts, size).sum(axis=1)[self._text] - self._filled[verdicts.slot]
        words = verdicts.probability * contenders.words[verdicts.contender[:said]]
        explained = np.bincount(self._text[:said], words, texts) / np.maximum(page.tokens.lengths, 1)
        # One that is the whole text needs nothing else.
        unexplained = np.maximum(1 - explained, 0)[self._text]
        self._set(
            "support",
            np.log((1 + others) / min(size, ENOUGH_FIELDS)),
            np.maximum(min((size - 1) / ENOUGH_FIELDS, 1) - others, 0) * unexplained,
            np.log(np.minimum(explained + 0.05, 1))[self._text] / 2,
        )

    def add_topics(self, topics: Topics, predictions: Floats) -> None:
        """What the text's words say of each value, of its rivals, and of its field's being filled."""
        if not len(topics.facts):
            return
        slot = self._verdicts.slot
        at, known = positions(topics.facts, self._facts)
        value, any_value = np.minimum(np.maximum(predictions[self._text, at], 0), 1) * known
        best = np.zeros(len(self._filled))
        np.maximum.at(best, slot, value)
        self._set("topic", value * 3)
        self._set(
            "topic lead",
            (value - best[slot]) * self._single * 3,
            (any_value - topics.means[at[1]] * known[1]) * 3,
        )

    def add_companions(self, companions: Companions, own: Keys | None = None) -> None:
        """What the other values say. `own` has the facts of each text's own row, mixed with the text's
        number, which training must not count."""
        if not len(companions.pairs):
            return
        # For each fact: its chance given the most telling other fact, and how seldom some other went with it.
        value, first, premises, trust = self._premises()
        paired = np.concatenate([premises[None], self._facts[:, value]])
        counts = companions.count(
            np.concatenate([paired, paired[[0, 0]]]), np.concatenate([paired, paired[1:]])
        )
        if own is not None:
            mine = positions(own, mix(paired, self._text[value]))[1]
            counts -= np.concatenate([mine, mine[0] & mine[1:]])
            counts[:3] *= counts[:3] >= FEW_ROWS
            counts[3:] = np.maximum(counts[3:], 0) * (np.minimum(counts[0], counts[1:3]) > 0)
        chances, times, together = counts[0], counts[1:3], counts[3:]
        together *= together >= FEW_ROWS * self._page.guarded[self._text[value]]
        rate = (times + 0.5) / (companions.rows + 1)
        conditional = rate + trust * ((together + rate * PRIOR_ROWS) / (chances + PRIOR_ROWS) - rate)
        surprise = (chances * rate + 1) / (together + 1) * (times > 0)
        likeliest, strangest = np.maximum.reduceat(np.array([conditional, surprise]), first, axis=2)
        usual = rate[:, first]
        company, stranger = (likeliest - usual) * 3, np.minimum(np.log(np.maximum(strangest, 1)), 4) / 2
        certainty = _log_odds(np.maximum(likeliest[0], self._table[ROW["topic"]] * (TOPIC_TRUST / 3)))
        self._set("company", company[0], certainty, usual[0] * 3)
        self._set("stranger", stranger[0], company[1], stranger[1])

    def _premises(self) -> tuple[Ints, Ints, Keys, Floats]:
        """Each value beside each likely fact of another field of its text, and beside one empty fact, so that
        none is left out: the value, where each value's pairs begin, the fact, and the fact's probability."""
        profile, (slot, keys, _, _, probability) = self._page.profile, self._verdicts
        (sure,) = ((probability > LIKELY) & (keys[: self._said] != UNTICKED)).nonzero()
        (present,) = (self._filled.reshape(-1, profile.size) * ~profile.closed > LIKELY).ravel().nonzero()
        slots = np.concatenate([self._pinned.slot, slot[sure], present, [len(self._filled)]])
        given = np.concatenate([self._pinned.key, keys[sure], np.full(len(present) + 1, ANY)])
        trust = np.concatenate([self._pinned.probability, probability[sure], self._filled[present], [0]])
        order = slots.argsort()
        text, field = np.divmod(slots[order], profile.size)
        low, high = text.searchsorted(self._text), text.searchsorted(self._text, "right")
        other, value = ranges(low, high + 1)
        real = (other < high[value]) & (field[other] != self._field[value])
        facts = mix(profile.field_keys[field], given[order])[other] * real
        return value, (high + 1 - low).cumsum() - (high + 1 - low), facts, trust[order][other]
