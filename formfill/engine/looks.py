"""What a form's pastes usually look like, whatever they say."""

from collections.abc import Sequence
from typing import NamedTuple, Self

import numpy as np

from formfill.engine.arrays import Floats, Keys, positions, running_sum
from formfill.engine.evidence import FEW_ROWS
from formfill.engine.hashing import mix
from formfill.engine.page import Page
from formfill.engine.tokens import Break, Shape

LONG_NUMBER = Shape.DIGITS + 4
LEAST_SPREAD, LEAST_DISTANCE = 0.04, 0.5


class Looks(NamedTuple):
    """The mean and the spread of each measure of a text, and how far from them a paste usually is."""

    pastes: int = 0
    means: Sequence[float] = ()
    spreads: Sequence[float] = ()
    usual: float = 1.0

    @classmethod
    def learn(cls, page: Page, frequent: Keys) -> Self:
        table = _measures(page, np.intersect1d(frequent, _frequent_in_others(page)))
        # A few pastes look more alike than the next ones will.
        means, spreads = table.mean(axis=0), table.std(axis=0) + LEAST_SPREAD + 1 / len(table)
        usual = _distances((table - means) / spreads).mean()
        return cls(len(table), means.tolist(), spreads.tolist(), float(usual))

    def strangeness(self, page: Page, frequent: Keys) -> Floats:
        """For each text, the logarithm of its distance against the usual one."""
        distances = _distances((_measures(page, frequent) - self.means) / self.spreads)
        strangeness: Floats = np.log(distances / self.usual)
        return strangeness


def _distances(deviations: Floats) -> Floats:
    """Negative log-densities, but for a constant. The tails are heavy, as Student's are."""
    distances: Floats = np.log1p(deviations**2 / 4).sum(axis=1) + LEAST_DISTANCE
    return distances


def _frequent_in_others(page: Page) -> Keys:
    """The words and pairs that stay frequent when any one text is left out, as the next paste is."""
    words = page.recall.styles.words[:2]
    once = np.unique(mix(words, page.tokens.document), return_index=True)[1]
    distinct, texts = np.unique(words.ravel()[once], return_counts=True)
    return distinct[texts > FEW_ROWS]


def _measures(page: Page, frequent: Keys) -> Floats:
    """Each text's length, and its shares of frequent words and pairs, of each shape and of each break."""
    tokens = page.tokens
    marks = np.hstack(
        [
            positions(frequent, page.recall.styles.words[:2])[1].T,
            np.minimum(tokens.shapes, LONG_NUMBER)[:, None] == np.arange(1, LONG_NUMBER + 1),
            tokens.breaks[:, None] == np.arange(Break.EDGE),
        ]
    )
    sums, lengths = running_sum(marks), np.maximum(tokens.lengths, 1)[:, None]
    return np.hstack([np.log(lengths) / 4, np.sqrt((sums[tokens.last] - sums[tokens.first]) / lengths)])
