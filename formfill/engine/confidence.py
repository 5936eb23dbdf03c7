"""Calibration: from the signs of a value to the chance that it is right."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple, Self

import numpy as np

from formfill.engine.arrays import Bools, Floats, Ints, logistic, tally
from formfill.engine.lbfgs import minimise
from formfill.engine.profile import Profile
from formfill.engine.results import SURE
from formfill.engine.verdicts import IMPLIED, Verdicts

SHARED_PENALTY = 6.0
FIELD_PENALTY = 6.0
# With this many pastes, log-odds count for half; but never for less than the least scale.
DOUBTING_PASTES, LEAST_SCALE = 3, 0.85
FOREIGN_DOUBTING_PASTES, LEAST_FOREIGN_SCALE = 8, 0.62

# A wrong value and a blank mostly cost the same edit, but a wrong tick or item in a list costs one more.
LEAST_TO_FILL, LEAST_TICK, LEAST_ITEM = 0.35, 0.5, 0.55
# However little a wrong value costs, one this unlikely is offered and not filled.
LOWEST_THRESHOLD = 0.2


def confidence_of(verdicts: Verdicts, signs: Floats, weights: Floats, many: Bools) -> Floats:
    fields = verdicts.slot % len(many)
    chance = logistic(np.vecdot(signs, weights.take(fields, axis=0)))
    # The values of a single-valued field cannot be right together. The doubtful ones give way first.
    slot, single = verdicts.slot, ~many[fields]
    excess = np.maximum(tally(slot, chance * single) - 1, 0)
    if not np.count_nonzero(excess):
        return chance
    doubt = chance * (1 - chance) + 1e-9
    chance = np.maximum(chance - excess[slot] * doubt / tally(slot, doubt)[slot], chance / 20)
    confidence: Floats = chance / np.maximum(tally(slot, chance * single), 1)[slot]
    return confidence


def is_filled(verdicts: Verdicts, confidence: Floats, least: Floats) -> Bools:
    """What the text only implies is filled only when it is sure."""
    return confidence >= np.where(verdicts.contender == IMPLIED, SURE, least[verdicts.slot % len(least)])


class Calibration(NamedTuple):
    """A logistic regression whose weights for a field are the shared ones plus its own."""

    shared: Sequence[float]
    own: Mapping[str, Sequence[float]] = {}
    thresholds: Mapping[str, float] = {}
    # How many it was refitted on; a preset has none.
    pastes: int = 0

    def least(self, profile: Profile) -> Floats:
        """The confidence from which each field is filled."""
        least = np.array([self.thresholds.get(name, LEAST_TO_FILL) for name in profile.identities])
        least[profile.ticks], least[profile.many] = LEAST_TICK, LEAST_ITEM
        return least

    def weights(self, profile: Profile) -> Floats:
        """Weights that are themselves in doubt draw all odds towards even: those refitted on few pastes,
        and above all the presets in a language that they were not made for."""
        nothing, pastes = np.zeros(len(self.shared)), self.pastes
        own = np.array([self.own.get(identity, nothing) for identity in profile.identities])
        scales = np.where(
            profile.foreign & ~profile.closed,
            max(pastes / (pastes + FOREIGN_DOUBTING_PASTES), LEAST_FOREIGN_SCALE),
            max(pastes / (pastes + DOUBTING_PASTES), LEAST_SCALE) if pastes else 1.0,
        )
        weights: Floats = (own + self.shared) * scales[:, None]
        return weights

    def refit(
        self, signs: Floats, fields: Ints, right: Bools, weights: Floats, identities: Sequence[str]
    ) -> Self:
        """Move from these weights as far as held-out values give reason to."""
        count, width = len(identities), signs.shape[1]
        base = signs @ np.array(self.shared)
        penalties = np.repeat([SHARED_PENALTY] + [FIELD_PENALTY] * count, width)
        cells = (fields[:, None] * width + np.arange(width)).ravel()

        def objective(point: Floats) -> tuple[float, Floats]:
            table = point.reshape(-1, width)
            scores = base + np.vecdot(signs, (table[0] + table[1:])[fields])
            errors = signs * (weights * (logistic(scores) - right))[:, None]
            slopes = np.bincount(cells, errors.ravel(), count * width)
            loss = weights @ (np.logaddexp(0, scores) - scores * right) + penalties @ point**2 / 2
            return float(loss), np.concatenate([errors.sum(axis=0), slopes]) + penalties * point

        table = minimise(objective, np.zeros(len(penalties)), 80, 1e-4).reshape(-1, width)
        return type(self)(
            (table[0] + self.shared).tolist(), dict(zip(identities, table[1:].tolist(), strict=True))
        )
