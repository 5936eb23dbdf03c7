"""What training minimises, and its gradient.

Two likelihoods are added. The CRF's is log Z - log Z', where Z' sums over the paths that agree with what was
saved and leaves doubtful words open. Each single-valued field's own is a softmax over its candidates and
"empty", which teaches what a chain cannot: that one of several mentions is enough, and one value the most.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from formfill.engine.arrays import Bools, Floats, Ints, positions, rank_within
from formfill.engine.crf import SCORE_LIMIT, Lattices
from formfill.engine.design import Design, Part
from formfill.engine.lbfgs import minimise
from formfill.engine.steps import Places, step_features
from formfill.engine.weights import SPAN_ROLE, STEPS, Group, Scorer, Weights, lineage_keys, names_of

# A lattice costs the square of its nodes. The candidates left out still count in their own field.
MOST_NODES = 300
# Softmax-margin (Gimpel and Smith 2010): in training, right candidates start this far behind and wrong ones
# as far ahead, so that a narrow win is not enough.
MARGIN = 1.5
# As with dropout (Wager et al. 2013), the penalty grows with a feature's uses: rare, telling ones are spared.
USUAL_USES, GROWTH = 5, 0.4


class Penalties(NamedTuple):
    """L2 penalties; those on words and on spans have one for each level of a lineage."""

    words: tuple[float, ...]
    spans: tuple[float, ...]
    steps: float
    scales: float = 1.0


class Fit(NamedTuple):
    weights: dict[str, Group]
    trust: Floats  # the factor of the base weights, for each column


class Objective:
    """With a `base`, the weights learned are a correction to that scorer's, whose scores count for about
    `trust`. The parts then share one form. `apart` weighs the fields' own likelihoods against the CRF's."""

    def __init__(
        self,
        parts: Sequence[Part],
        lineages: Sequence[tuple[str, ...]],
        penalties: Penalties,
        base: Scorer | None = None,
        least_uses: int = 1,
        trust: float = 1.0,
        apart: float = 1.0,
    ) -> None:
        self._trust, self._apart = trust, apart
        self.design = design = Design(parts, lineages, least_uses)
        self._gather(parts, base)
        self._columns = len(lineages)

        used = np.zeros(self._lattices.kinds.max() + 1, dtype=bool)
        used[self._lattices.kinds] = True
        self.kinds = np.flatnonzero(used)
        self._lattices.kinds = (used.cumsum() - 1)[self._lattices.kinds]
        features = names_of(step_features(lineage_keys(lineages), self.kinds))
        self._step_names, step = np.unique(features, return_inverse=True)
        pointers = np.arange(0, features.size + 1, features.shape[1])
        self._steps: csr_array[np.float64, tuple[int, int]] = csr_array(
            (np.ones(features.size), step.ravel(), pointers)
        )
        self._base_steps = base.transitions[self.kinds] if base else 0.0

        sizes = len(design.parameters), len(self._step_names), self._columns
        self._cuts = np.cumsum(sizes)[:-1]
        on_features = np.array([penalties.words, penalties.spans], float)[
            (design.roles == SPAN_ROLE) * 1, design.levels
        ]
        uses = design.gradient(np.where(self._right, 1.0, 0.1))
        on_features *= (np.maximum(uses, 1) / USUAL_USES) ** GROWTH
        on_others = np.repeat([penalties.steps, penalties.scales], sizes[1:])
        self.penalties = np.concatenate([on_features, on_others]).astype(np.float32)

    def _gather(self, parts: Sequence[Part], base: Scorer | None) -> None:
        rows, slot_weights, slot_texts, texts, slots = [], [], [], 0, 0
        for lesson, columns, _, composed in parts:
            page, candidates = lesson.page, lesson.candidates
            profile, field = page.profile, candidates.field
            scores = self._trust * lesson.proposer.score(base, candidates) if base else np.zeros(len(field))
            where = (
                page.tokens.document[candidates.start] + texts,
                candidates.slots(page) + slots,
                columns[field],
            )
            real = np.full(len(field), not composed)
            rows.append(
                (*where, scores, real, page.chained[field], *lesson.labels(), *Places.of(page, candidates))
            )
            count = len(lesson.examples)
            slot_weights.append(self._apart * lesson.slot_weights * np.tile(~profile.many, count))
            slot_texts.append(np.arange(count).repeat(profile.size) + texts)
            texts, slots = texts + count, slots + count * profile.size
        (
            self.text,
            self._slot,
            self._column,
            self._base,
            real,
            chained,
            self._right,
            forced,
            allowed,
            *places,
        ) = map(np.concatenate, zip(*rows, strict=True))
        # Only real texts can tell how far the base weights deserve trust.
        self._scalable = self._base * real
        self.texts = texts
        self._slot_weights, self._slot_texts = np.concatenate(slot_weights), np.concatenate(slot_texts)
        self._empty = np.bincount(self._slot, self._right, slots) == 0

        # Each text has two lattices: every path, and the paths that agree with what was saved.
        chained &= rank_within(self.text, np.where(forced, np.inf, self._base + self._right)) < MOST_NODES
        free, agreeing = np.flatnonzero(chained), np.flatnonzero(chained & allowed)
        self._members: Ints = np.concatenate([free, agreeing])
        self._member_lattices = np.concatenate([self.text[free], self.text[agreeing] + texts])
        members = Places(*places).take(self._members)
        count = max(part.columns.max() for part in parts) + 1
        constraints: Bools = np.concatenate([np.zeros(len(free), dtype=bool), forced[agreeing]])
        self._lattices = Lattices(
            2 * texts,
            self._member_lattices,
            members.start,
            members.end,
            lambda before, after: members.steps(self._column[self._members], count, before, after),
            constraints,
        )

    def scores(self, parameters: Floats) -> tuple[Floats, Floats]:
        """The score of each candidate, and the weight of each kind of step in `kinds`."""
        features, steps, scales = np.split(parameters, self._cuts)
        scores = self.design.scores(features) + self._base + self._scalable * scales[self._column]
        return scores.clip(-SCORE_LIMIT, SCORE_LIMIT), self._steps @ steps + self._base_steps

    def __call__(self, parameters: Floats, text_weights: Floats) -> tuple[float, Floats]:
        loss, gradient = self.likelihood(parameters, text_weights)
        pull = self.penalties * parameters
        return loss + float(pull @ parameters) / 2, gradient + pull

    def likelihood(self, parameters: Floats, text_weights: Floats) -> tuple[float, Floats]:
        """The negative log-likelihood, and its gradient."""
        scores, transitions = self.scores(parameters)
        scores += np.where(self._right, -MARGIN, MARGIN)

        signed = np.concatenate([text_weights, -text_weights])
        posterior = self._lattices.forward_backward(scores[self._members], transitions)
        loss = posterior.log_partition @ signed
        slopes = np.bincount(self._members, posterior.marginals * signed[self._member_lattices], len(scores))
        step_slopes = self._lattices.expected_steps(posterior, signed, len(transitions))

        weights = self._slot_weights * text_weights[self._slot_texts]
        odds = np.exp(scores)
        every = np.bincount(self._slot, odds, len(weights)) + 1
        right = np.bincount(self._slot, odds * self._right, len(weights)) + self._empty
        loss += weights @ np.log(every / right)
        slopes = slopes + odds * ((weights / every)[self._slot] - (weights / right)[self._slot] * self._right)
        return float(loss), self._backward(slopes, step_slopes, self._scalable)

    def _backward(self, by_candidate: Floats, by_step: Floats, by_scale: Floats) -> Floats:
        scales = np.bincount(self._column, by_candidate * by_scale, self._columns)
        return np.concatenate(
            [self.design.gradient(by_candidate), self._steps.T @ by_step, scales], dtype=np.float32
        )

    def fit(self, text_weights: Floats, start: Floats, iterations: int, tolerance: float = 1e-3) -> Floats:
        # Frequent features have steep losses. Measuring each in its own unit saves L-BFGS most of its steps.
        doubt = text_weights[self.text] * np.where(self._right, 0.2, 0.03)
        steps = np.bincount(self._lattices.kinds, minlength=len(self.kinds)) * 1e-3
        units = (self._backward(doubt, steps, self._scalable**2) + self.penalties) ** -0.5

        def scaled(point: Floats) -> tuple[float, Floats]:
            loss, gradient = self(point * units, text_weights)
            return loss, gradient * units

        return minimise(scaled, start / units, iterations, tolerance) * units

    def parameters(self, fit: Fit | None) -> Floats:
        """An earlier fit's weights, as far as this design has their features."""
        parameters = np.zeros(len(self.penalties), dtype=np.float32)
        if fit:
            parameters[self._cuts[1] :] = fit.trust / self._trust - 1
            for group, (names, values) in self.weights(parameters).weights.items():
                values[:] = _recalled(fit.weights, group, names)
        return parameters

    def weights(self, parameters: Floats) -> Fit:
        features, steps, scales = np.split(parameters, self._cuts)
        groups = self.design.split(features) | {STEPS: Group(self._step_names, steps)}
        return Fit(groups, self._trust * (1 + scales))


def _recalled(weights: Weights, group: str, names: Ints) -> Floats | float:
    if group not in weights or not len(weights[group].names):
        return 0.0
    at, known = positions(weights[group].names, names)
    return weights[group].values[at] * known
