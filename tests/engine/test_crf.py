"""Inference against the enumeration of every path."""

from itertools import combinations, pairwise

import numpy as np
import pytest
from scipy.special import logsumexp

from formfill.engine.crf import Lattices

FIELDS = 3
KINDS = (FIELDS + 1) ** 2
SEEDS = range(12)


class Case:
    def __init__(self, seed, count=1, scale=2.0, shift=0.0, forcing=False):
        chance = np.random.default_rng(seed)
        self.count, size = count, 7 * count
        # In a batch, the last lattice has no segment.
        self.lattice = chance.integers(max(count - 1, 1), size=size)
        self.starts = chance.integers(7, size=size)
        self.ends = self.starts + chance.integers(1, 4, size=size)
        self.fields = np.append(chance.integers(FIELDS, size=size), FIELDS)
        self.scores = chance.normal(shift, scale, size)
        self.transitions = chance.normal(0, 1, KINDS)
        self.forced = np.zeros(size, dtype=bool)
        if forcing:
            for number in range(count):
                paths = self.paths(number)
                self.forced[paths[chance.integers(len(paths))][:2]] = True
        self.lattices = Lattices(count, self.lattice, self.starts, self.ends, self.steps, self.forced)

    def steps(self, before, after):
        return self.fields[before] * (FIELDS + 1) + self.fields[after]

    def paths(self, number):
        own = sorted(np.flatnonzero(self.lattice == number), key=self.starts.__getitem__)
        return [
            list(path)
            for length in range(5 + len(own))
            for path in combinations(own, length)
            if all(self.ends[a] <= self.starts[b] for a, b in pairwise(path))
            and self.forced[list(path)].sum() == self.forced[own].sum()
        ]

    def enumerate(self, scores):
        partitions, marginals, best = [], np.zeros(len(scores)), np.zeros(len(scores), dtype=bool)
        steps = np.zeros((self.count, KINDS))
        for number in range(self.count):
            paths = self.paths(number)
            kinds = [self.steps([-1, *path], [*path, -1]) for path in paths]
            totals = [scores[p].sum() + self.transitions[k].sum() for p, k in zip(paths, kinds, strict=True)]
            partitions.append(logsumexp(totals))
            best[paths[np.argmax(totals)]] = True
            for path, kind, share in zip(paths, kinds, np.exp(totals - partitions[-1]), strict=True):
                marginals[path] += share
                np.add.at(steps[number], kind, share)
        return partitions, marginals, steps, best


@pytest.mark.parametrize(
    "options",
    [{}, {"forcing": True}, {"count": 4}, {"count": 4, "forcing": True}],
    ids=["free", "forced", "batch", "forced batch"],
)
@pytest.mark.parametrize("size", [{}, {"shift": 400, "scale": 3}], ids=["small", "overflowing"])
def test_inference_agrees_with_enumeration(options, size):
    for seed in SEEDS:
        case = Case(seed, **options, **size)
        partitions, marginals, steps, best = case.enumerate(case.scores)
        posterior = case.lattices.forward_backward(case.scores, case.transitions)
        weights = np.linspace(1, -2, case.count)
        assert posterior.log_partition == pytest.approx(partitions)
        assert posterior.marginals == pytest.approx(marginals, abs=1e-9)
        assert case.lattices.expected_steps(posterior, weights, KINDS) == pytest.approx(
            weights @ steps, abs=1e-9
        )
        assert case.lattices.viterbi(case.scores, case.transitions).tolist() == best.tolist()


@pytest.mark.parametrize("shift", [0, 400])
def test_each_row_of_scores_is_a_run_of_its_own(shift):
    for seed in SEEDS:
        case = Case(seed, count=3, shift=shift)
        runs = np.array([case.scores, case.scores - 120 * (case.fields[:-1] == 0)])
        posterior = case.lattices.forward_backward(runs, case.transitions)
        for run, scores in enumerate(runs):
            partitions, marginals, _, _ = case.enumerate(scores)
            assert posterior.log_partition[run] == pytest.approx(partitions)
            assert posterior.marginals[run] == pytest.approx(marginals, abs=1e-9)


def test_a_forced_segment_is_certain_however_low_its_score():
    case = Case(3, forcing=True, shift=-40)
    marginals = case.lattices.forward_backward(case.scores, case.transitions).marginals
    assert case.forced.any()
    assert marginals[case.forced] == pytest.approx(1)
