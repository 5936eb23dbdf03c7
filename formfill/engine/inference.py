"""From scored candidates to each value's probability: constrained forward-backward, once for each field."""

from math import exp
from typing import NamedTuple

import numpy as np

from formfill.engine.arrays import Bools, Floats, Ints, Keys, changes, tally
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
    def __init__(self, page: Page, scored: Scored, transitions: Floats, forced: Bools | None = None) -> None:
        candidates, profile = scored.candidates, page.profile
        self.candidates, self._transitions = candidates, transitions
        scores = np.minimum(np.maximum(scored.scores, -SCORE_LIMIT), SCORE_LIMIT)
        self._chain = chain = profile.chained[candidates.field].nonzero()[0]
        chained = candidates.take(chain)
        places = Places.of(page, chained)
        self._lattices = Lattices(
            len(page.documents),
            page.tokens.document[chained.start],
            places.start,
            places.end,
            lambda before, after: places.steps(places.field, profile.size, before, after),
            None if forced is None else forced[chain],
        )

        slots, keys = candidates.slots(page), candidates.values(page)
        values = mix(keys, slots)
        order = values.argsort()
        first = changes(values[order])
        self.contender = np.empty_like(order)
        self.contender[order] = np.add.accumulate(first, dtype=np.intp) - 1
        member = order[first]
        self._slot, self._many = slots[member], profile.many[candidates.field[member]]

        single = ~profile.many[places.field]
        if forced is not None:
            single &= ~forced[chain]
        # The first run is the plain CRF, and each other makes one field rare.
        contested = np.zeros(profile.size, np.intp)
        contested[places.field[single]] = 1
        run = np.add.accumulate(contested)[places.field] * single
        rare = (np.arange(np.count_nonzero(contested) + 1)[:, None] == run) & single
        nodes, contender = np.arange(len(chain)), self.contender[chain]
        self._scores = scores[chain]
        rarer = self._scores - RARE
        self.odds = np.exp(scores)
        alone = self._probabilities(self.odds)
        for _ in range(PASSES):
            runs = np.where(rare, rarer, self._scores)
            marginals = self._lattices.forward_backward(runs, transitions).marginals
            plain, plain_odds = marginals[0], _odds(marginals[0])
            self.odds[chain] = np.where(single, marginals[run, nodes] * exp(RARE), plain_odds)
            probability = self._probabilities(self.odds)
            # A value that lost to another of its own field gives its words up to the other fields.
            allowed = np.where(single, np.minimum(probability[contender], plain), plain)
            self._scores = self._scores + np.log(_odds(allowed) / plain_odds)
            if not np.count_nonzero(plain - allowed > SETTLED):
                break

        # The candidates of each contender in turn, the likeliest first.
        self.ranked = np.lexsort((-self.odds, self.contender))
        best = self.ranked[first]
        mentions = np.bincount(
            self.contender, np.minimum(self.odds / (self.odds[best][self.contender] + TINY) * 20, 1)
        )
        words = (candidates.end - candidates.start)[best]
        circumstances = Circumstances.of(page, candidates.take(best))
        self.contenders = Contenders(
            self._slot, keys[member], probability, alone, np.maximum(mentions, 1), words, circumstances, best
        )

    def _probabilities(self, odds: Floats) -> Floats:
        """A value's odds sum over its mentions. The values of a single-valued field exclude each other."""
        summed = tally(self.contender, odds)
        probabilities: Floats = summed / (
            1 + np.where(self._many, summed, tally(self._slot, summed)[self._slot])
        )
        return probabilities

    def best_path(self) -> Bools:
        """Constrained Viterbi: the candidates of the likeliest reading in which no word is used twice."""
        chosen = np.ones(len(self.odds), dtype=bool)
        chosen[self._chain] = self._lattices.viterbi(self._scores, self._transitions)
        return chosen


def _odds(probability: Floats) -> Floats:
    probability = np.minimum(np.maximum(probability, TINY), 1 - TINY)
    return probability / (1 - probability)
