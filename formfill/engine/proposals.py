"""Choosing the few candidates that are worth scoring in full, and the fewer that enter the lattice."""

from typing import NamedTuple

import numpy as np

from formfill.engine.arrays import Bools, Floats, Ints, rank_within, running_sum
from formfill.engine.candidates import Candidates
from formfill.engine.cues import Naming
from formfill.engine.page import Page
from formfill.engine.span_features import SpanFeatures
from formfill.engine.tokens import Break
from formfill.engine.weights import Scorer
from formfill.engine.word_features import word_features

SHORT_VALUE, LONG_VALUE = 20, 48
LONGEST_SAVED = 10
STARTS, ENDS = 7, 4
PARTED_BONUS, PARTED_ENDS = 2.0, 4
MENTIONS = 40
KEPT = 8
# A field that holds many items gets this many times as much of everything.
MANY = 4
LEAST_SCORE = -9.0
MOST_IN_A_TEXT = 300
BARRED = -1e8


class Scored(NamedTuple):
    candidates: Candidates
    scores: Floats


def _highest_ahead(scores: Floats, count: int) -> Floats:
    """The highest score in each row and the following ones, `count` in all."""
    highest, covered = scores.copy(), 1
    while step := min(covered, count - covered):
        highest[:-step] = np.maximum(highest[:-step], highest[step:])
        covered += step
    return highest


class Proposer:
    """Holds a page's features, which stay the same whichever weights are tried on them."""

    def __init__(self, page: Page) -> None:
        self.page = page
        self.word_features = word_features(page)
        self.span_features = SpanFeatures(page)
        self._evident = Candidates.join([self._cells(), self._saved_values(), self._passages()])

    def score(self, scorer: Scorer, candidates: Candidates, bounds: Floats | None = None) -> Floats:
        opening, closing = scorer.bounds(self.word_features) if bounds is None else bounds
        field, start, end, _ = candidates
        return (
            opening[start, field] + closing[end, field] + scorer.spans(self.span_features(candidates), field)
        )

    def propose(
        self,
        scorer: Scorer,
        bounds: Floats,
        taken: Bools | None = None,
    ) -> Scored:
        """The best candidates for each field of each text, clear of the words that are `taken`."""
        page, many = self.page, self.page.profile.many
        barred = page.tokens.shapes == 0
        if taken is not None:
            barred = barred | taken
        penalty = running_sum(barred)[:-1, None] * BARRED
        opening, closing = bounds[0] - penalty, bounds[1] + penalty

        plain = Candidates.join(
            [Candidates.mentioned(page, np.arange(len(page.mentions.values))), self._evident]
        )
        rough = opening[plain.start, plain.field] + closing[plain.end, plain.field]
        if len(rough) > MENTIONS:
            rough[
                rank_within(plain.slots(page), rough)
                >= np.where(many, MENTIONS * MANY, MENTIONS)[plain.field]
            ] = BARRED
        candidates = Candidates.join(
            [plain.take(rough > BARRED / 2), self._likely_spans(opening, closing)]
        ).distinct(page)

        scores = self.score(scorer, candidates, bounds)
        ranks = rank_within(candidates.slots(page), scores) / np.where(many, MANY, 1)[candidates.field]
        kept = np.flatnonzero((ranks < KEPT) & ((scores > LEAST_SCORE) | (ranks < 2)))
        if len(kept) > MOST_IN_A_TEXT:
            documents = page.tokens.document[candidates.start[kept]]
            kept = kept[rank_within(documents, scores[kept] - 3 * ranks[kept]) < MOST_IN_A_TEXT]
        return Scored(candidates.take(kept), scores[kept])

    def _likely_spans(self, opening: Floats, closing: Floats) -> Candidates:
        """For each free text field, the best ends of the best starts, by their words alone."""
        page, tokens, fields = self.page, self.page.tokens, self.page.profile.written
        if not len(fields):
            return Candidates.written(fields, fields, fields)
        longest = min(
            LONG_VALUE if page.recall.usual_length.max() > 5 else SHORT_VALUE, max(tokens.lengths.max(), 1)
        )
        opening, closing = opening[:, fields], closing[:, fields]
        reach = _highest_ahead(closing[1:], longest)
        # Whole-span features favour spans that punctuation sets off, which their words alone cannot know.
        parted = tokens.breaks >= Break.MARK
        promise = -(opening[:-1] + reach + parted[:-1, None] * PARTED_BONUS)
        limits = np.where(page.profile.many[fields], STARTS * MANY, STARTS)
        wanted = np.arange(limits.max())[:, None] < limits
        starts, columns = [], []
        for first, last in zip(tokens.first.tolist(), tokens.last.tolist(), strict=True):
            best = promise[first:last].argsort(axis=0)[: len(wanted)]
            ranks, column = wanted[: len(best)].nonzero()
            starts.append(best[ranks, column] + first)
            columns.append(column)
        start, column = np.concatenate(starts), np.concatenate(columns)
        ends = np.minimum(start[:, None] + np.arange(1, longest + 1), tokens.size - 1)
        scores = closing[ends, column[:, None]] + opening[start, column][:, None]
        chosen = scores >= np.sort(scores, axis=1)[:, -min(ENDS, longest), None]
        set_off = np.where(parted[ends] & parted[start, None], scores, BARRED)
        chosen |= set_off >= np.maximum(
            np.sort(set_off, axis=1)[:, -min(PARTED_ENDS, longest), None], BARRED / 2
        )
        row, step = (chosen & (scores > BARRED / 2)).nonzero()
        return Candidates.written(fields[column[row]], start[row], ends[row, step])

    def _cells(self) -> Candidates:
        """What follows a field's label, up to the end of the cell."""
        tokens, cues, fields = self.page.tokens, self.page.cues, self.page.profile.written
        cue, column = (cues.namings[:, fields] >= Naming.SHARED).nonzero()
        start = cues.ends[cue]
        parted = (tokens.breaks[start] >= Break.COLON) | (tokens.breaks[cues.starts[cue]] >= Break.CELL)
        start, column = start[parted], column[parted]
        stops = np.flatnonzero(tokens.breaks >= Break.CELL)
        return Candidates.written(fields[column], start, stops[stops.searchsorted(start, side="right")])

    def _saved_values(self) -> Candidates:
        tokens, recall = self.page.tokens, self.page.recall
        known = recall.word_totals > 0
        (starts,), (unknown,) = known.nonzero(), (~known).nonzero()
        room = unknown[unknown.searchsorted(starts)] - starts
        row, length = (np.arange(LONGEST_SAVED) < room[:, None]).nonzero()
        start, end = starts[row], starts[row] + length + 1
        span, field = recall.holders(recall.styles.values(start, end), tokens.document[start])
        return Candidates.written(field, start[span], end[span])

    def _passages(self) -> Candidates:
        """Long texts run from a label or a line's start to the end of a line, a paragraph or the text."""
        tokens = self.page.tokens
        fields = np.flatnonzero(~self.page.profile.chained)
        if not len(fields):
            return Candidates.written(fields, fields, fields)
        opens = (tokens.breaks >= Break.LINE) | (tokens.breaks == Break.COLON)
        starts = np.flatnonzero(opens & (tokens.shapes > 0))
        levels = Break.LINE, Break.BLOCK, Break.EDGE
        stops = [np.flatnonzero(tokens.breaks >= level) for level in levels]
        ends: Ints = np.concatenate([stop[stop.searchsorted(starts, side="right")] for stop in stops])
        count = len(fields)
        return Candidates.written(
            fields.repeat(len(ends)), np.tile(starts, len(levels) * count), np.tile(ends, count)
        )
