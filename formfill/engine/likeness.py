"""How much a span is like the values that were saved in a field: iForm's equations 2 to 8."""

from typing import NamedTuple

import numpy as np

from formfill.engine.arrays import Floats, Ints
from formfill.engine.recall import Recall


class Scores(NamedTuple):
    """For each span, and the field that it is a candidate for."""

    token: Floats  # equation 2
    value: Floats  # equation 4
    style: Floats  # equation 6
    content: Floats  # equation 7
    combined: Floats  # equation 8


class Sums(NamedTuple):
    """Over the words of each span, and over the joints between them."""

    shares: Floats
    known_words: Floats
    known_pairs: Floats
    known_edges: Floats
    edges: Floats  # their weights in the style model


class Likeness:
    def __init__(self, recall: Recall) -> None:
        self._recall = recall
        edges = recall.edge_counts
        # The terms of `Sums`. A joint goes with the word after it.
        terms = np.array((recall.word_shares, recall.word_counts, recall.pair_counts, edges, edges), float)
        np.minimum(terms[1:4], 1, out=terms[1:4])
        terms[4, 1:] /= np.maximum(recall.shape_counts[:-1], 1)
        # Up to each word, inclusive.
        self._sums = np.add.accumulate(terms, 1, out=terms).reshape(len(terms), -1)

    def sums(self, fields: Ints, starts: Ints, ends: Ints) -> Sums:
        """Running sums make this equation 3's dynamic programme."""
        width = len(self._recall.items)
        first, last = starts * width + fields, ends * width + fields - width
        words, joints = self._sums[:2], self._sums[2:]
        shares, known_words = words.take(last, axis=1) - words.take(first - width, axis=1)
        return Sums(shares, known_words, *joints.take(last, axis=1) - joints.take(first, axis=1))

    def scores(
        self, fields: Ints, starts: Ints, ends: Ints, sums: Sums, own: Floats, everywhere: Floats
    ) -> Scores:
        """`own` and `everywhere` are the counts of the spans' keys in their own field, and in all fields."""
        lengths = ends - starts
        token = sums.shares / np.maximum(lengths, self._recall.usual_length[fields])
        totals = everywhere[0], self._recall.items[fields], self._recall.shape_counts[ends - 1, fields]
        value, opening, closing = own.take((0, 5, 6), axis=0) / np.maximum(totals, 1)
        recognised = (sums.known_edges > lengths - 1.5) & (opening * closing > 0)
        style = recognised * (opening + sums.edges + closing) / (lengths + 1)
        no_content = (1 - token) * (1 - value)
        return Scores(token, value, style, 1 - no_content, 1 - no_content * (1 - style))
