"""From scored candidates to each value's probability: constrained forward-backward, once for each field."""

from functools import partial
from math import exp
from typing import NamedTuple

import numpy as np

from formfill.engine.arrays import Bools, Floats, Ints, Keys, changes
from formfill.engine.circumstances import Circumstances
from formfill.engine.crf import SCORE_LIMIT, Lattices
from formfill.engine.hashing import mix
from formfill.engine.page import Page
from formfill.engine.proposals import Scored
from formfill.engine.steps import Places

# A field's candidates are made this unlikely, so that the paths left through each hold no other of them.
# Z' / Z is then, but for this factor, the odds of "exactly this span" against "the field is empty".
RARE = 120.0
PASSES, SETTLED = 2, 0.1
TINY = 1e-9
# A mention counts in full if it is this likely, beside its value's best one.
CLEAR = 0.05


class Contenders(NamedTuple):
    """The distinct values that each slot might take."""

    slot: Ints
    key: Keys
    probability: Floats
    alone: Floats  # the probability if no other field competed
    mentions: Floats
    words: Ints
    circumstances: Circumstances  # of its likeliest candidate
    best: Ints  # its likeliest candidate


class Beliefs:
    """`odds` has each candidate's odds against an empty field, and `contender` the value that it spells.
    `ranked` lists the candidates of each contender in turn, the likeliest first."""

    def __init__(self, page: Page, scored: Scored, transitions: Floats, forced: Bools | None = None) -> None:
        self.candidates = candidates = scored.candidates
        slots, keys = candidates.slots(page), candidates.values(page)
        values = mix(keys, slots)
        order = values.argsort()
        first = changes(values[order])
        member = order[first]
        self.contender = values[member].searchsorted(values)
        slot, many = slots[member], page.profile.many[candidates.field[member]]
        # Values that exclude each other share this number. An item of a list has one to itself.
        self._rivalry = np.where(many, np.arange(len(member)), slot + len(member))

        scores = np.minimum(np.maximum(scored.scores, -SCORE_LIMIT), SCORE_LIMIT)
        self.odds = np.exp(scores)
        alone = self._probabilities(self.odds)
        (self._chain,) = page.chained[candidates.field].nonzero()
        self._scores, self._transitions = scores[self._chain], transitions
        probability = self._compete(page, None if forced is None else forced[self._chain])

        self.ranked = np.lexsort((-self.odds, self.contender))
        best = self.ranked[first]
        strengths = self.odds / ((self.odds[best] + TINY) * CLEAR)[self.contender]
        mentions = np.maximum(np.bincount(self.contender, np.minimum(strengths, 1.0)), 1.0)
        likeliest = candidates.take(best)
        words, circumstances = likeliest.end - likeliest.start, Circumstances.of(page, likeliest)
        self.contenders = Contenders(
            slot, keys[member], probability, alone, mentions, words, circumstances, best
        )

    def _compete(self, page: Page, forced: Bools | None) -> Floats:
        """Set the odds of the candidates that compete for words, and give the contenders' probabilities."""
        profile, chain = page.profile, self._chain
        chained = self.candidates.take(chain)
        places = Places.of(page, chained)
        self._lattices = Lattices(
            len(page.documents),
            page.tokens.document[chained.start],
            places.start,
            places.end,
            partial(places.steps, places.field, profile.size),
            forced,
        )
        many = profile.many[places.field]
        (single,) = (~many if forced is None else ~(many | forced)).nonzero()
        # The first run is the plain CRF, and each other makes one field rare. `rare` has those cells.
        fields = places.field[single]
        (contested,) = np.bincount(fields).nonzero()
        rare = contested.searchsorted(fields, "right") * len(chain) + single
        rivals, rarer = chain[single], self._scores[single] - RARE
        for _ in range(PASSES):
            runs = self._scores[None].repeat(len(contested) + 1, axis=0)
            runs.put(rare, rarer)
            marginals = self._lattices.forward_backward(runs, self._transitions).marginals
            if len(single) < len(chain):
                self.odds[chain] = _odds(marginals[0])
            self.odds[rivals] = marginals.take(rare) * exp(RARE)
            probability = self._probabilities(self.odds)
            # A value that lost to another of its own field gives its words up to the other fields.
            plain = marginals[0][single]
            allowed = np.minimum(probability[self.contender[rivals]], plain)
            kept, held = _odds(np.array([allowed, plain]))
            self._scores[single] += np.log(kept / held)
            if not np.count_nonzero(plain - allowed > SETTLED):
                break
        return probability

    def _probabilities(self, odds: Floats) -> Floats:
        """A value's odds sum over its mentions. The values of a single-valued field exclude each other."""
        summed = np.bincount(self.contender, odds)
        probabilities: Floats = summed / (np.bincount(self._rivalry, summed)[self._rivalry] + 1.0)
        return probabilities

    def best_path(self) -> Bools:
        """Constrained Viterbi: the candidates of the likeliest reading in which no word is used twice."""
        chosen = np.ones(len(self.odds), dtype=bool)
        chosen[self._chain] = self._lattices.viterbi(self._scores, self._transitions)
        return chosen


def _odds(probability: Floats) -> Floats:
    probability = np.minimum(np.maximum(probability, TINY), 1 - TINY)
    return probability / (1 - probability)
