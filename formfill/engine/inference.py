"""From scored candidates to each value's probability: constrained forward-backward, once for each field."""

from typing import NamedTuple

import numpy as np

from formfill.engine.arrays import Bools, Floats, Ints, Keys, changes, tally
from formfill.engine.circumstances import Circumstances
from formfill.engine.crf import Lattices
from formfill.engine.hashing import mix
from formfill.engine.objective import SCORE_LIMIT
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
        scores = scored.scores.clip(-SCORE_LIMIT, SCORE_LIMIT)
        self._chain = chain = np.flatnonzero(profile.chained[candidates.field])
        places = Places.of(page, candidates).take(chain)
        self._lattices = Lattices(
            len(page.documents),
            page.tokens.document[candidates.start[chain]],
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
        self.contender[order] = first.cumsum() - 1
        member = order[first]
        self._slot, self._many = slots[member], profile.many[candidates.field[member]]

        single = ~profile.many[places.field]
        if forced is not None:
            single &= ~forced[chain]
        fields = np.flatnonzero(np.bincount(places.field[single]))
        # The first run is the plain CRF, and each other makes one field rare.
        rare = np.vstack([np.zeros_like(single), (fields[:, None] == places.field) & single])
        run, nodes = rare.argmax(axis=0), np.arange(len(chain))
        self._scores = scores[chain]
        self.odds = np.exp(scores)
        alone = self._probabilities(self.odds)
        for _ in range(PASSES):
            runs = np.where(rare, scores[chain] - RARE, self._scores)
            marginals = self._lattices.forward_backward(runs, transitions).marginals
            own = marginals[run, nodes]
            self.odds[chain] = np.where(single, own * np.exp(RARE), _odds(own))
            probability = self._probabilities(self.odds)
            # A value that lost to another of its own field gives its words up to the other fields.
            allowed = probability[self.contender[chain]]
            self._scores = self._scores + np.log(np.minimum(_odds(allowed) / _odds(marginals[0]), 1)) * single
            if not ((marginals[0] - allowed) * single > SETTLED).any():
                break

        best = np.lexsort((-self.odds, self.contender))[first]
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
    probability = probability.clip(TINY, 1 - TINY)
    return probability / (1 - probability)
