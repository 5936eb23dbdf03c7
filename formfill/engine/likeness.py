"""How much a span is like the values that were saved in a field: iForm's equations 2 to 8."""

from typing import NamedTuple

import numpy as np

from formfill.engine.arrays import Floats, Ints
from formfill.engine.recall import Recall

# Fractions are summed as whole multiples of this, which is exact, and several times as fast.
UNIT = 2.0**-36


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
    known_words: Ints
    known_pairs: Ints
    known_edges: Ints
    edges: Floats  # their weights in the style model


class Cells(NamedTuple):
    """Where the words on either side of each span's bounds are, in a flat table of words by fields."""

    field: Ints
    length: Ints
    before: Ints
    first: Ints
    last: Ints
    after: Ints


class Likeness:
    def __init__(self, recall: Recall) -> None:
        self._recall = recall
        # The terms of `Sums`, for each word and field. A joint goes with the word after it.
        terms = np.zeros((len(Sums._fields), *recall.word_counts.shape), np.int64)
        terms[0] = recall.word_shares / UNIT
        terms[1:4] = np.array((recall.word_counts, recall.pair_counts, recall.edge_counts), bool)
        terms[4, 1:] = recall.edge_counts[1:] / np.maximum(recall.shape_counts[:-1], 1) / UNIT
        # Up to each word, inclusive.
        sums = np.add.accumulate(terms, 1, out=terms).reshape(len(terms), -1)
        self._of_words, self._of_joints = sums[:2], sums[2:]

    def cells(self, fields: Ints, starts: Ints, ends: Ints) -> Cells:
        width = np.array(len(self._recall.items))
        first, after = starts * width + fields, ends * width + fields
        return Cells(fields, ends - starts, first - width, first, after - width, after)

    def sums(self, cells: Cells) -> Sums:
        """Running sums make this equation 3's dynamic programme."""
        _, _, before, first, last, _ = cells
        words = self._of_words.take(last, 1) - self._of_words.take(before, 1)
        joints = self._of_joints.take(last, 1) - self._of_joints.take(first, 1)
        return Sums(words[0] * UNIT, words[1], joints[0], joints[1], joints[2] * UNIT)

    def scores(self, cells: Cells, sums: Sums, own: Floats, everywhere: Floats) -> Scores:
        """`own` and `everywhere` are the counts of the spans' keys in their own field, and in all fields."""
        recall, (fields, lengths, _, _, last, _) = self._recall, cells
        token = sums.shares / np.maximum(lengths, recall.usual_length[fields])
        totals = np.array((everywhere[0], recall.items[fields], recall.shape_counts.take(last)), float)
        value, opening, closing = own.take((0, 5, 6), axis=0) / np.maximum(totals, 1)
        recognised = np.logical_and(lengths - sums.known_edges == 1, opening * closing)
        style = recognised * (opening + sums.edges + closing) / (lengths + 1)
        # Noisy ORs.
        content = token + value - token * value
        return Scores(token, value, style, content, content + style - content * style)
