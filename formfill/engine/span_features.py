"""Features of whole candidates. Most speak of "this field", so one weight can serve every field of any form."""

from collections.abc import Iterator
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from formfill.engine.arrays import Ints, Keys, changes, rank_within, running_sum
from formfill.engine.candidates import FREE_TEXT, Candidates
from formfill.engine.evidence import item_facts
from formfill.engine.hashing import keys, mix
from formfill.engine.lexicon import FREQUENCY, WordClass
from formfill.engine.page import Page
from formfill.engine.tokens import Break, Shape

Features = Iterator[tuple[str, NDArray[Any]]]

# Exact for small numbers, and ever coarser above.
_STEPS = np.array([0, 1, 2, 3, 4, 6, 8, 12, 17, 25, 40, 80]).searchsorted(np.arange(82)).astype(np.intp)
COUNT_BINS = np.array([0.5, 1.5, 3.5, 9.5, 40])
RATE_BINS = np.array([1e-6, 0.004, 0.015, 0.05, 0.15, 0.4])
SHARE_BINS = np.array([1e-6, 0.1, 0.25, 0.45, 0.65, 0.85, 0.97])
ROWS_BINS = np.array([0.5, 10, 60, 400])
# Glued or joined; spaced; a mark or a comma; a colon; the edge of a cell or a line.
PARTING = np.array([0, 0, 1, 2, 2, 3, 4, 4, 4, 4])
SIGNALS = (
    WordClass.LEGAL_FORM | WordClass.COMPANY_WORD,
    WordClass.JOB_WORD,
    WordClass.STREET_WORD | WordClass.PO_BOX_WORD,
    WordClass.COMMON_FIRST_NAME,
    WordClass.FUNCTION_WORD,
)


def coarse(numbers: Ints) -> Ints:
    return _STEPS.take(numbers, mode="clip")


@cache
def _salts(names: tuple[str, ...]) -> Keys:
    return keys(*names)[:, None]


def _repeats(groups: Keys) -> Ints:
    """How often each key occurs, and how many of its occurrences come before, as one code."""
    order = groups.argsort(kind="stable")
    first = np.flatnonzero(changes(groups[order]))
    sizes = np.diff(first, append=len(order))
    codes = np.empty(len(order), dtype=np.intp)
    codes[order] = np.minimum(sizes, 4).repeat(sizes) * 4 + np.minimum(
        np.arange(len(order)) - first.repeat(sizes), 2
    )
    return codes


class SpanFeatures:
    def __init__(self, page: Page) -> None:
        self.page = page
        tokens, mentions = page.tokens, page.mentions
        self._word_repeats = _repeats(mix(tokens.keys, tokens.document))
        slots = tokens.document[mentions.starts] * page.profile.size + mentions.fields
        self._mention_repeats = _repeats(mix(mentions.keys, slots))
        distinct = self._mention_repeats & 3 == 0
        self._rivals = np.bincount(slots, distinct).astype(np.intp)[slots]
        self._place = rank_within(slots, -mentions.starts.astype(float))
        self._size_rank = rank_within(slots, np.nan_to_num(mentions.magnitudes))

        classes, shapes = page.classes, tokens.shapes
        marks = [classes & int(signal) > 0 for signal in SIGNALS]
        marks += [
            shapes >= Shape.DIGITS,
            page.landmarks > 0,
            (shapes == Shape.LOWER) | (shapes == Shape.LETTER),
        ]
        marks += [(classes & FREQUENCY == 0) & (shapes < Shape.SYMBOL), page.echoes]
        marks += [tokens.breaks >= Break.LINE, tokens.breaks >= Break.CELL, tokens.breaks == Break.COMMA]
        marks += [tokens.colons & (tokens.breaks > Break.JOINED), tokens.breaks == Break.MARK]
        self._marks = running_sum(np.array(marks).T, np.int32)

        lines = self._marks[page.line_starts[1:]] - self._marks[page.line_starts[:-1]]
        self._line_lengths = np.diff(page.line_starts)
        brevity = np.minimum((self._line_lengths + 3) // 8, 2) + (shapes[page.line_starts[:-1]] > 0)
        self._line_kinds = (lines[:, :7] > 0) @ (1 << np.arange(7)) * 4 + brevity
        places = np.arange(tokens.size)
        self._colon = np.maximum.accumulate(places * marks[-2])

    def __call__(self, candidates: Candidates, own_only: bool = False) -> Keys:
        """A row for each feature and a column for each candidate. `own_only` leaves out its surroundings."""
        parts = [self._extent, self._readings, self._evidence]
        if not own_only:
            parts += [self._setting, self._labels]
        names, codes = zip(*(feature for part in parts for feature in part(candidates)), strict=True)
        return mix(_salts(names), np.array([code.view(np.uint64) for code in codes]))

    def _extent(self, candidates: Candidates) -> Features:
        _, start, end, _ = candidates
        page, tokens = self.page, self.page.tokens
        length = end - start
        size = coarse(length)
        edges = PARTING[tokens.breaks[start]] * 5 + PARTING[tokens.breaks[end]]
        inside = (self._marks[end, :10] - self._marks[start, :10]).T
        joints = np.minimum(self._marks[end, 10:] - self._marks[start + 1, 10:], 2)
        signals = (1 << np.arange(7)) @ (inside[:7] > 0)
        casing = page.casing[tokens.document[start]]
        extent = (inside[7:] > 0).astype(np.intp) + (inside[7:] == length)
        yield "bias", np.zeros_like(start)
        yield "length", size
        yield "letters", coarse(tokens.letter_at[end] - tokens.letter_at[start])
        yield "breaks", tokens.breaks[start] * 16 + tokens.breaks[end]
        yield "joints", joints @ (3 ** np.arange(5))
        yield "whole", edges * 4 + (joints[:, 1] > 0) * 2 + (joints[:, 2] > 0)
        yield "signals", signals
        yield "whole signals", signals * 32 + edges
        yield "make-up", ((extent[0] * 3 + extent[1]) * 3 + casing) * 8 + np.minimum(length, 5)
        yield "echoes", extent[2] * 4 + extent[1]
        yield "landmarks", (page.landmarks[start] * 64 + page.landmarks[end - 1]) * 2 + (inside[6] > 0)
        yield "repeats", self._word_repeats[start] * 8 + (self._word_repeats[end - 1] >> 2)

    def _setting(self, candidates: Candidates) -> Features:
        _, start, end, _ = candidates
        page, tokens = self.page, self.page.tokens
        document = tokens.document[start]
        first, last = tokens.first[document], tokens.last[document]
        line, end_line = page.line[start], page.line[end - 1]
        line_start = page.line_starts[line]
        size = coarse((last - first) // 4)
        opens = np.minimum(start - line_start, 2)
        yield "text size", size * 4 + (start == first) * 2 + (end == last)
        yield "words before", coarse(start - first)
        yield "words after", coarse(last - end)
        yield "place", (start - first) * 8 // (last - first) * 2 + (size > 6)
        yield "lines before", coarse(line - page.line[first]) * 2 + (opens == 0)
        yield "lines after", coarse(page.line[last - 1] - end_line)
        yield "line length", coarse(self._line_lengths[line]) * 3 + opens
        yield "line", self._line_kinds[line]
        yield "line above", self._line_kinds[line - 1] * 2 + (opens == 0)
        yield "line below", self._line_kinds[end_line + 1] * 2 + (tokens.breaks[end] >= Break.LINE)
        yield "line's first word", tokens.keys[line_start] * (opens > 0)
        yield "first word above", tokens.keys[page.line_starts[line - 1]]
        yield "zone", page.zones[start] | page.zones[end - 1]
        yield "line in zone", page.zones[start] * 1024 + page.zones[line_start - 1] * 2 + (opens == 0)

    def _labels(self, candidates: Candidates) -> Features:
        field, start, end, _ = candidates
        page, tokens, cues, units = self.page, self.page.tokens, self.page.cues, self.page.units
        breaks, line = tokens.breaks, page.line[start]
        ends_cell = PARTING[breaks[end]]
        nearest = cues.ends.searchsorted(start, side="right") - 1
        before = np.maximum(nearest - np.arange(3)[:, None], 0)
        cue_ends, cue_starts = cues.ends[before], cues.starts[before]
        distance, lines = start - cue_ends, line - page.line[cue_ends - 1]
        near = (distance <= 4) | ((lines == 0) & (distance <= 15))
        relations = (cues.relations[before, field] + 1) * near
        where = (np.minimum(coarse(distance), 6) * 2 + (lines > 0)) * near
        parted = np.where(tokens.colons[cue_ends[0]], Break.COLON, breaks[cue_ends[0]])
        yield "cue", relations[0] * 16 + where[0]
        yield "second cue", relations[1] * 16 + where[1]
        yield "third cue", relations[2] * 16 + where[2]
        touching = relations[0] * (distance[0] <= 1)
        yield "cue's form", (touching * 16 + parted) * 8 + PARTING[breaks[cue_starts[0]]]
        yield "cue and end", ((touching * 5 + PARTING[parted]) * 5 + ends_cell) * 2 + (distance[0] == 0)
        yield (
            "cue's meaning",
            page.profile.lexicon.meaning_keys[cues.meanings[before[0]]] * (distance[0] <= 2),
        )

        colon = self._colon[start]
        label = cues.ends.searchsorted(colon, side="right") - 1
        labelled = (line - page.line[colon] <= 2) & (colon >= tokens.first[tokens.document[start]])
        naming = np.where(colon - cues.ends[label] <= 1, cues.relations[label, field] + 2, 1) * labelled
        below = np.minimum(line - page.line[colon], 2) * labelled
        yield "label", (naming * 3 + below) * 2 + (colon == start)
        yield "label and end", (naming * 5 + ends_cell) * 2 + (colon == start)
        yield "label's word", tokens.keys[colon - 1] * labelled

        within = nearest + 1
        overlaps = cues.starts[within] < end
        fit = (cues.starts[within] <= start) * 2 + (cues.ends[within] >= end)
        yield (
            "cue inside",
            ((cues.relations[within, field] + 1) * 4 + fit) * overlaps * 2 + tokens.colons[end],
        )
        for name, table in ("cue after", cues), ("unit", units):
            after = table.starts.searchsorted(end)
            gap = table.starts[after] - end
            close = (gap <= 2) & (page.line[table.starts[after]] == line)
            code = ((table.relations[after, field] + 1) * 3 + gap) * 2 + tokens.colons[
                table.ends[after] - tokens.size
            ]
            yield name, (code * 2 + (breaks[end] > Break.SPACE)) * close

    def _readings(self, candidates: Candidates) -> Features:
        mention = candidates.mention
        typed = mention != FREE_TEXT
        for slot, tags in enumerate(self.page.mentions.tag_keys[mention].T):
            yield "tag" if slot else "tags", tags
        yield "value", candidates.values(self.page)
        yield "mentions", self._mention_repeats[mention] * typed
        yield (
            "rivals",
            (np.minimum(coarse(self._rivals[mention]), 7) * 4 + np.minimum(self._place[mention], 3)) * typed,
        )
        ordered = self.page.mentions.magnitudes[mention] > 0
        yield "rank by size", (coarse(self._size_rank[mention]) + 1) * ordered

    def _evidence(self, candidates: Candidates) -> Features:
        field, start, end, mention = candidates
        recall, mentions = self.page.recall, self.page.mentions
        facts = recall.styles.spans(start, end)
        yield "style", facts[1]
        typed = np.flatnonzero(mention != FREE_TEXT)
        facts[:3, typed] = item_facts(mentions.keys[mention[typed]], mentions.magnitudes[mention[typed]])
        yield "size", facts[2]
        if not recall.items.any():
            return
        counts = recall.count(facts, self.page.tokens.document[start])
        own, everywhere = counts[:, np.arange(len(field)), field], counts.sum(axis=2)
        items = recall.items[field]
        rows = ROWS_BINS.searchsorted(items)
        # With few rows, never having seen something means little.
        times = np.where(own > 0, COUNT_BINS.searchsorted(own) + 4, rows)
        rates = np.where(own > 0, RATE_BINS.searchsorted(own / np.maximum(items, 1)) + 4, rows)
        elsewhere = np.sign(everywhere - own).astype(np.intp) + (everywhere > 3 * own)
        length = end - start
        yield "saved value", (times[0] * 3 + elsewhere[0]) * 3 + np.minimum(length, 3)
        yield "usual value", rates[0]
        yield "novelty", (own[0] > 0) * 8 + recall.novelty[field]
        yield "usual style", rates[1] * 3 + elsewhere[1]
        yield "usual length", rates[2]
        yield "saved first word", times[3] * 3 + elsewhere[3]
        yield "saved last word", times[4] * 3 + elsewhere[4]
        for name, score in recall.scores(field, start, end, own, everywhere)._asdict().items():
            yield f"iform {name}", (SHARE_BINS.searchsorted(score) + 1) * (rows > 0)
        words, joints = recall.stretches(field, start, end)
        yield (
            "saved words",
            ((words[3] * 3.01 / length).astype(np.intp) * 4 + np.minimum(length, 3)) * 5 + rows,
        )
        yield (
            "unsaved pairs",
            (np.minimum(length - 1 - joints[1], 3).astype(np.intp) * 2 + (joints[1] > 0)) * 5 + rows,
        )
        for name, outside, joint in ("before", start - 1, start), ("after", end, end):
            share = SHARE_BINS.searchsorted(recall.word_shares[outside, field]) // 3
            pairs = np.minimum(COUNT_BINS.searchsorted(recall.pair_counts[joint, field]), 3)
            yield (
                f"saved word {name}",
                ((share * 4 + pairs) * 5 + PARTING[self.page.tokens.breaks[joint]] + 1) * (rows > 0),
            )
