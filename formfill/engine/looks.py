"""What a form's pastes usually look like, whatever they say."""

from collections.abc import Sequence
from typing import NamedTuple, Self

import numpy as np

from formfill.engine.arrays import Floats, Keys, positions, running_sum
from formfill.engine.page import Page
from formfill.engine.tokens import Break, Shape

LONG_NUMBER = Shape.DIGITS + 4
LEAST_SPREAD = 0.04


class Looks(NamedTuple):
    """The mean and the spread of each measure of a text."""

    pastes: int = 0
    means: Sequence[float] = ()
    spreads: Sequence[float] = ()

    @classmethod
    def learn(cls, page: Page, frequent: Keys) -> Self:
        table = _measures(page, frequent)
        # A few pastes look more alike than the next ones will.
        spreads = table.std(axis=0) + LEAST_SPREAD + 1 / len(table)
        return cls(len(table), table.mean(axis=0).tolist(), spreads.tolist())

    def strangeness(self, page: Page, frequent: Keys) -> Floats:
        """Each text's negative log-density, but for a constant. The tails are heavy, as Student's are."""
        distances = (_measures(page, frequent) - self.means) / self.spreads
        strangeness: Floats = (2.5 * np.log1p(distances**2 / 4) + np.log(self.spreads)).sum(axis=1)
        return strangeness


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
