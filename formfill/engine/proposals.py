"""Choosing the few candidates that are worth scoring in full, and the fewer that enter the lattice."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from formfill.engine.arrays import Bools, Floats, Ints, ranges, rank_within, running_sum
from formfill.engine.candidates import Candidates
from formfill.engine.cues import Naming
from formfill.engine.page import Page
from formfill.engine.span_features import SpanFeatures
from formfill.engine.tokens import Break, Shape
from formfill.engine.weights import Scorer
from formfill.engine.word_features import word_features

SHORT_VALUE, LONG_VALUE = 20, 48
LENGTHS = np.arange(1, LONG_VALUE + 1)
LONGEST_SAVED = 10
STARTS = 8
# Whole-span features favour spans that punctuation sets off, which their words alone cannot know.
BONUSES = np.where(np.arange(Break.EDGE + 1) >= Break.MARK, 2.0, 0.0)
# By its words alone, a span must score this much, plus a share of its best rival's score.
LEAST_HOPE, SHARE_OF_BEST = -3.0, 0.5
MENTIONS = 40
KEPT, ALWAYS_KEPT = 8, 2
# A field that holds many items gets this many times as much of everything.
MANY = 4
LEAST_SCORE = -8.0
MOST_IN_A_TEXT = 300
BARRED = -1e8
# A candidate's features take some 4 kB while it is scored.
SCORED_AT_ONCE = 8000


class Scored(NamedTuple):
    candidates: Candidates
    scores: Floats


def _by_words(bounds: Floats, candidates: Candidates) -> Floats:
    field, start, end, _ = candidates
    scores: Floats = bounds[0][start, field] + bounds[1][end, field]
    return scores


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
        self._shares = np.where(page.profile.many, MANY, 1)
        mentioned = Candidates.mentioned(page, np.arange(len(page.mentions.values)))
        self._evident = Candidates.join([mentioned, *self._cells(), *self._saved_values(), *self._passages()])

    def score(self, scorer: Scorer, candidates: Candidates, bounds: Floats | None = None) -> Floats:
        scores = _by_words(scorer.bounds(self.word_features) if bounds is None else bounds, candidates)
        for first in range(0, len(scores), SCORED_AT_ONCE):
            chunk = slice(first, first + SCORED_AT_ONCE)
            some = candidates.take(chunk)
            scores[chunk] += scorer.spans(self.span_features(some), some.field)
        return scores

    def propose(self, scorer: Scorer, bounds: Floats) -> Scored:
        candidates = self.hopeful(bounds)
        return self.best(candidates, self.score(scorer, candidates, bounds))

    def hopeful(self, bounds: Floats, taken: Bools | None = None) -> Candidates:
        """The candidates that are worth scoring, clear of the words that are `taken`."""
        page, evident = self.page, self._evident
        barred = page.tokens.shapes == Shape.NONE
        crossed = running_sum(barred if taken is None else barred | taken, np.intp)[:-1]
        if taken is not None:
            evident = evident.take(evident.clear_of(page, crossed))
        if len(evident.field) > MENTIONS:
            evident = evident.take(self._ranks(evident, _by_words(bounds, evident)) < MENTIONS)
        return Candidates.join([evident, *self._likely_spans(bounds, crossed)]).distinct(page)

    def best(self, candidates: Candidates, scores: Floats) -> Scored:
        """The few for each field of each text that enter the lattice."""
        ranks = self._ranks(candidates, scores)
        (kept,) = (ranks < np.where(scores > LEAST_SCORE, KEPT, ALWAYS_KEPT)).nonzero()
        if len(kept) > MOST_IN_A_TEXT:
            documents = self.page.tokens.document[candidates.start[kept]]
            kept = kept[rank_within(documents, scores[kept] - 3 * ranks[kept]) < MOST_IN_A_TEXT]
        return Scored(candidates.take(kept), scores[kept])

    def _ranks(self, candidates: Candidates, scores: Floats) -> Floats:
        return rank_within(candidates.slots(self.page), scores) / self._shares[candidates.field]

    def _likely_spans(self, bounds: Floats, crossed: Ints) -> Iterator[Candidates]:
        """For each free text field, the hopeful spans from the best starts, by their words alone."""
        page, tokens, fields = self.page, self.page.tokens, self.page.profile.written
        if not len(fields):
            return
        longest = LONG_VALUE if max(page.recall.usual_length.tolist()) > 5 else SHORT_VALUE
        longest = min(longest, max(1, *tokens.lengths.tolist()))
        opening, closing = bounds.take(fields, axis=2)
        # A span takes the penalty for each barred word that it crosses.
        penalty = (crossed * BARRED)[:, None]
        opening -= penalty
        closing += penalty
        # For each start and field: the score of its best span, and the least that a span must have.
        hopes = opening[:-1] + _highest_ahead(closing[1:], longest)
        best = np.maximum.reduceat(hopes, tokens.first) * ~page.profile.many[fields]
        least = (best * SHARE_OF_BEST + LEAST_HOPE).take(tokens.document[:-1], axis=0)
        (cells,) = (hopes > least).ravel().nonzero()
        start, column = np.divmod(cells, len(fields))
        slots = tokens.document[start] * len(fields) + column
        ranks = rank_within(slots, hopes.take(cells) + BONUSES[tokens.breaks[start]])
        cells = cells[ranks < (STARTS * self._shares[fields])[column]]

        # Past the last word, the last cell stands in: it is barred.
        closings = closing.take(cells[:, None] + LENGTHS[:longest] * len(fields), mode="clip")
        row, step = (closings > (least.take(cells) - opening.take(cells))[:, None]).nonzero()
        start, column = np.divmod(cells[row], len(fields))
        yield Candidates.written(fields[column], start, start + LENGTHS[step])

    def _cells(self) -> Iterator[Candidates]:
        """What follows a field's label, up to the end of the cell."""
        tokens, cues, fields = self.page.tokens, self.page.cues, self.page.profile.written
        cue, column = (cues.namings.take(fields, axis=1) >= Naming.SHARED).nonzero()
        if not len(cue):
            return
        start = cues.ends[cue]
        parted = (tokens.breaks[start] >= Break.COLON) | (tokens.breaks[cues.starts[cue]] >= Break.CELL)
        parted &= tokens.shapes[start] != Shape.NONE
        start = start[parted]
        yield Candidates.written(fields[column[parted]], start, self._next_breaks(start, Break.CELL))

    def _saved_values(self) -> Iterator[Candidates]:
        tokens, recall = self.page.tokens, self.page.recall
        (starts,) = recall.word_totals.nonzero()
        if not len(starts):
            return
        (unknown,) = (recall.word_totals == 0).nonzero()
        last, row = ranges(starts, np.minimum(unknown[unknown.searchsorted(starts)], starts + LONGEST_SAVED))
        start, end = starts[row], last + 1
        span, field = recall.holders(recall.styles.values(start, end), tokens.document[start])
        yield Candidates.written(field, start[span], end[span])

    def _passages(self) -> Iterator[Candidates]:
        """A text that may hold other values runs from a label or a line's start to the end of a line, a
        paragraph or the paste."""
        page, tokens = self.page, self.page.tokens
        if not (fields := [field for field in page.profile.written.tolist() if not page.chained[field]]):
            return
        opens = (tokens.breaks >= Break.LINE) | (tokens.breaks == Break.COLON)
        (starts,) = (opens & (tokens.shapes != Shape.NONE)).nonzero()
        for level in Break.LINE, Break.BLOCK, Break.EDGE:
            ends = self._next_breaks(starts, level)
            for field in fields:
                yield Candidates.written(np.full(len(starts), field), starts, ends)

    def _next_breaks(self, starts: Ints, level: int) -> Ints:
        (stops,) = (self.page.tokens.breaks >= level).nonzero()
        following: Ints = stops[stops.searchsorted(starts, "right")]
        return following
