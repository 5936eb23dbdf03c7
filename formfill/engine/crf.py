"""A semi-Markov conditional random field on candidate segments (Kristjansson et al. 2004, equations 3-7).

A state is a segment: a span of words taken as one field's value. A path is a run of segments that do not
overlap, and the words between them belong to no field. Its score sums each segment's own score and a
transition weight for each step. The forward recursion (6) is a triangular linear system, so BLAS solves it.
"""

from collections.abc import Callable
from itertools import pairwise
from math import isfinite
from typing import NamedTuple

import numpy as np
from scipy.linalg.blas import dtpsv

from formfill.engine.arrays import Bools, Floats, Ints, ranges, running_sum, tally

# The kind of each step from one segment to the next. -1 stands for the text's beginning or its end.
Steps = Callable[[Ints, Ints], Ints]
# Scores are clipped to this, so that their exponentials stay in range.
SCORE_LIMIT = 50.0
BEYOND = 1 << 30
STEPS_AT_ONCE = 1 << 18
# The segment, the start and the end of a source or a sink. It starts late and ends early, so it overlaps
# nothing, and only the order of the nodes says what may follow it.
EDGE_NODE = np.array([[-1], [BEYOND], [-1]])


class Posterior(NamedTuple):
    log_partition: Floats  # log Z of each lattice
    forward: Floats  # of each node, over Z
    backward: Floats  # of each node; like `forward`, it includes the node's own score
    marginals: Floats  # Z'/Z of each segment: all paths through exactly it, over all paths
    edges: Floats  # the factor of each step


class Lattices:
    """A batch of lattices. Paths must pass through the `forced` segments: the paper's constraints."""

    def __init__(
        self, count: int, lattice: Ints, starts: Ints, ends: Ints, steps: Steps, forced: Bools | None = None
    ) -> None:
        # Nodes are each lattice's segments in order of position, between a source and a sink.
        order = np.lexsort((starts, lattice))
        sizes = np.bincount(lattice, minlength=count) + 2
        self.sinks = np.add.accumulate(sizes) - 1
        self.sources = self.sinks - sizes + 1
        self.lattice = np.arange(count).repeat(sizes)
        nodes = np.arange(len(self.lattice))
        # Before a segment's node stand those of earlier segments, two for each earlier lattice, and a source.
        self.node = lattice + lattice
        self.node[order] += nodes[1 : len(order) + 1]
        self.segment: Ints
        self.segment, start, end = EDGE_NODE.repeat(len(nodes), axis=1)
        self.segment[self.node], start[self.node], end[self.node] = nodes[: len(order)], starts, ends

        # A lattice's matrix has exp(-score) on its diagonal, and -exp(transition) for each allowed step.
        # It is stored as BLAS packs an upper triangle, column by column.
        before, after = ranges(self.sources[self.lattice], nodes + 1)
        (self.diagonal,) = (before == after).nonzero()
        allowed = end[before] <= start[after]
        allowed[self.diagonal] = False
        if forced is not None:
            passed = running_sum(np.bincount(self.node[forced], minlength=len(nodes)), np.intp)
            allowed &= passed[after] == passed[before + 1]
        # A training batch has millions of cells, so each array of that size goes before the next comes.
        self.allowed, self.before = allowed, before[allowed]
        del before
        self.after = after[allowed]
        del after
        self.kinds = np.empty(len(self.before), np.intp)
        for first in range(0, len(self.kinds), STEPS_AT_ONCE):
            some = slice(first, first + STEPS_AT_ONCE)
            self.kinds[some] = steps(self.segment[self.before[some]], self.segment[self.after[some]])
        self.matrix = np.zeros(len(allowed))
        corners = self.diagonal[self.sources].tolist()
        self._systems = [
            (size, self.matrix[corner:], source)
            for size, corner, source in zip(sizes.tolist(), corners, self.sources.tolist(), strict=True)
        ]

    def forward_backward(self, scores: Floats, transitions: Floats) -> Posterior:
        """Equations 6 and 7. Each row of `scores` is one run over the same lattices."""
        node_scores = self._by_node(scores)
        # A batch has more steps than there are kinds, and one text has fewer.
        is_batch = len(self.kinds) > len(transitions)
        edges = np.exp(transitions)[self.kinds] if is_batch else np.exp(transitions[self.kinds])
        with np.errstate(all="ignore"):
            posterior = self._solve(np.exp(-node_scores), edges, 0.0)
            if isfinite(
                np.add.reduce(posterior.marginals, None) + np.add.reduce(posterior.log_partition, None)
            ):
                return posterior
            # Z overflowed. Measured against the best path to each node, every term is near one.
            highest = node_scores.reshape(-1, len(self.lattice)).max(axis=0)
            best = self._best_scores(highest, transitions)[0]
            edges = np.exp(
                transitions[self.kinds] + best[self.before] + highest[self.after] - best[self.after]
            )
            return self._solve(np.exp(highest - node_scores), np.nan_to_num(edges), best[self.sinks])

    def _by_node(self, scores: Floats) -> Floats:
        """Sources and sinks score 0."""
        padded = np.zeros((*scores.shape[:-1], len(self.node) + 1))
        padded[..., :-1] = scores
        return padded.take(self.segment, axis=-1)

    def _solve(self, diagonals: Floats, edges: Floats, offsets: Floats | float) -> Posterior:
        forward, backward = np.zeros(diagonals.shape), np.zeros(diagonals.shape)
        forward.T[self.sources] = backward.T[self.sinks] = 1.0
        self.matrix[self.allowed] = -edges
        runs = (array.reshape(-1, len(self.lattice)) for array in (diagonals, forward, backward))
        for diagonal, alpha, beta in zip(*runs, strict=True):
            self.matrix[self.diagonal] = diagonal
            for size, packed, first in self._systems:
                # In place from `first` on; `alpha` with the matrix transposed. Keywords would be slower.
                dtpsv(size, packed, alpha, 1, first, 0, 1, 0, 1)
                dtpsv(size, packed, beta, 1, first, 0, 0, 0, 1)
        partition = forward.take(self.sinks, axis=-1)
        forward /= partition.take(self.lattice, axis=-1)
        marginals = (forward * diagonals * backward).take(self.node, axis=-1)
        return Posterior(np.log(partition) + offsets, forward, backward, marginals, edges)

    def expected_steps(self, posterior: Posterior, weights: Floats, kinds: int) -> Floats:
        """How often each kind of step is expected, summed over the lattices by their weights."""
        expected = (posterior.forward * weights[self.lattice])[self.before]
        expected *= posterior.edges
        expected *= posterior.backward[self.after]
        return tally(self.kinds, expected, kinds)

    def viterbi(self, scores: Floats, transitions: Floats) -> Bools:
        """Equations 4 and 5: the segments on each lattice's best path."""
        previous = self._best_scores(self._by_node(scores), transitions)[1]
        chosen = np.zeros(len(scores), dtype=bool)
        for node in previous[self.sinks].tolist():
            while self.segment[node] >= 0:
                chosen[self.segment[node]] = True
                node = previous[node]
        return chosen

    def _best_scores(self, node_scores: Floats, transitions: Floats) -> tuple[Floats, Ints]:
        best = np.full(len(self.lattice), -np.inf)
        best[self.sources] = 0.0
        previous = self.sources[self.lattice]
        weights = transitions[self.kinds]
        bounds = self.after.searchsorted(np.arange(len(best) + 1)).tolist()
        for node, (low, high) in enumerate(pairwise(bounds)):
            if low < high:
                arriving = best[self.before[low:high]] + weights[low:high]
                step = arriving.argmax()
                best[node], previous[node] = arriving[step] + node_scores[node], self.before[low + step]
        return best, previous
