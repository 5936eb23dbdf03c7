"""The phrases in a text that name fields: "Tel.", "asking", "bedrooms"."""

import numpy as np

from formfill.engine.arrays import Ints
from formfill.engine.lexicon import WordClass
from formfill.engine.phrases import Match, Phrases
from formfill.engine.profile import Naming, Profile
from formfill.engine.tokens import Tokens

NEARLY_SCORE = 0.75
FUNCTION_WORD = int(WordClass.FUNCTION_WORD)


class Cues:
    """Sorted by position, with an empty cue at either end so that every word has one before and after it."""

    def __init__(
        self, profile: Profile, tokens: Tokens, classes: Ints, phrases: Phrases[int], labels: list[Match]
    ) -> None:
        hits = [(0, 1, 0, 0, 0), (tokens.size - 1, tokens.size, 0, 0, 0)]
        hits += [(start, end, found[0], 0, 0) for start, end, found in phrases.find(tokens)]
        hits += [(m.start, m.end, 0, profile.label_fields[m.spelling], _naming(m.score)) for m in labels]
        table = np.array(hits, dtype=np.intp)
        starts, ends, meanings, fields, own = table[np.lexsort((-table[:, 1], table[:, 0]))].T
        namings = profile.meaning_namings[meanings]
        namings[np.arange(len(own)), fields] |= own

        # The longest phrase decides: in "due date", "date" is only part of a name.
        leads = np.ones(len(ends), dtype=bool)
        leads[1:] = ends[1:] > np.maximum.accumulate(ends)[:-1]
        first, leader = np.flatnonzero(leads), leads.cumsum() - 1
        self.starts, self.ends = starts[first], ends[first]
        whole = ends - starts == (self.ends - self.starts)[leader]
        namings = np.where(whole[:, None], namings, np.minimum(namings, Naming.PARTIAL))
        self.namings = np.maximum.reduceat(namings, first)
        self.meaning_keys = profile.lexicon.meaning_keys[np.maximum.reduceat(meanings * whole, first)]

        best = self.namings.max(axis=1, keepdims=True)
        is_best = self.namings == best
        rivalry = np.where(is_best, (is_best.sum(axis=1, keepdims=True) > 1) & (best > 0), 2)
        weak = (self.ends - self.starts == 1) & (classes[self.starts] & FUNCTION_WORD > 0)
        # For each cue and field: how it names the field, whether it names another as well or better, and
        # whether it is a word like "at". Zero is left for "no cue".
        self.relations = (self.namings * 3 + rivalry) * 2 + weak[:, None] + 1


def _naming(score: float) -> int:
    if score == 1:
        return Naming.LABEL
    return Naming.NEARLY if score >= NEARLY_SCORE else Naming.PARTIAL
