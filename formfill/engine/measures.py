"""What is measured of a candidate: its make-up, what was saved like it, its place, and the labels near it.

Each measure is a small whole number or a key. Several names stand for the rows of one array.
"""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from formfill.engine.arrays import Ints, Keys, rank_within, running_sum
from formfill.engine.candidates import FREE_TEXT, Candidates
from formfill.engine.hashing import mix
from formfill.engine.lexicon import FREQUENCY, WordClass
from formfill.engine.likeness import Likeness
from formfill.engine.page import Page
from formfill.engine.tokens import SHAPES, Break, Shape

Measured = Iterator[tuple[str, NDArray[Any]]]

# Exact for small numbers, and ever coarser above.
COARSE = np.array([0, 1, 2, 3, 4, 6, 8, 12, 17, 25, 40, 80]).searchsorted(np.arange(82))
COUNT_BINS = np.array([0.5, 1.5, 3.5, 9.5, 40], np.float32)
RATE_BINS = np.array([1e-6, 0.004, 0.015, 0.05, 0.15, 0.4], np.float32)
SHARE_BINS = np.array([1e-6, 0.1, 0.25, 0.45, 0.65, 0.85, 0.97])
NEIGHBOUR_BINS = np.array([0.25, 0.85], np.float32)
ROWS_BINS = np.array([0.5, 10, 60, 400], np.float32)
# For each break: glued or joined; spaced; a mark or a comma; a colon; the edge of a cell or a line.
PARTING = np.array([0, 0, 1, 2, 2, 3, 4, 4, 4, 4])

SIGNAL_CLASSES = np.array(
    [
        WordClass.LEGAL_FORM | WordClass.COMPANY_WORD,
        WordClass.JOB_WORD,
        WordClass.STREET_WORD | WordClass.PO_BOX_WORD,
        WordClass.COMMON_FIRST_NAME,
        WordClass.FUNCTION_WORD,
    ]
)
# Columns of the marks: signals (those classes, digits, landmarks), shares of the words, kinds of joint.
SIGNALS, SHARES, JOINTS = slice(0, 7), slice(7, 10), slice(10, 15)
DIGITS, LANDMARK, LOWER, UNKNOWN, ECHO, COLON = 5, 6, 7, 8, 9, 13
SIGNAL_BITS = 1 << np.arange(7)
_SHAPES, _BREAKS = np.arange(SHAPES), np.arange(Break.EDGE + 1)
IS_LOWER = (_SHAPES == Shape.LOWER) | (_SHAPES == Shape.LETTER)
JOINT_KINDS = np.array(
    [
        _BREAKS >= Break.LINE,
        _BREAKS >= Break.CELL,
        _BREAKS == Break.COMMA,
        _BREAKS > Break.JOINED,
        _BREAKS == Break.MARK,
    ]
).T
PREVIOUS_CUES = np.arange(3)[:, None]


def coarse(*numbers: Ints) -> Ints:
    return COARSE.take(numbers, mode="clip")


def _repeats(groups: Keys) -> Ints:
    """How often each key occurs, and how many of its occurrences come before, as one code."""
    order = groups.argsort(kind="stable")
    ordered = groups[order]
    first, last = ordered.searchsorted(ordered), ordered.searchsorted(ordered, side="right")
    codes = np.empty_like(order)
    codes[order] = np.minimum(last - first, 4) * 4 + np.minimum(np.arange(len(order)) - first, 2)
    return codes


class Measures:
    def __init__(self, page: Page) -> None:
        self.page = page
        tokens = page.tokens
        self._likeness = Likeness(page.recall)
        self._word_repeats = _repeats(mix(tokens.keys, tokens.document))
        self._of_mentions = self._measure_mentions()

        marks = np.empty((tokens.size, JOINTS.stop), dtype=bool)
        marks[:, :DIGITS] = page.classes[:, None] & SIGNAL_CLASSES
        marks[:, DIGITS], marks[:, LANDMARK] = tokens.shapes >= Shape.DIGITS, page.landmarks
        marks[:, LOWER], marks[:, ECHO] = IS_LOWER[tokens.shapes], page.echoes
        marks[:, UNKNOWN] = (page.classes & FREQUENCY == 0) & (tokens.shapes < Shape.SYMBOL)
        marks[:, JOINTS] = JOINT_KINDS[tokens.breaks]
        marks[:, COLON] &= tokens.colons > 0
        self._marks = running_sum(marks, np.int32)
        self._last_colon = np.maximum.accumulate(np.arange(tokens.size) * marks[:, COLON])

        opening, closing = page.line_starts[:-1], page.line_starts[1:]
        self._line_lengths = closing - opening
        signals = (self._marks[closing, SIGNALS] > self._marks[opening, SIGNALS]) @ SIGNAL_BITS
        self._line_kinds = (
            signals * 4 + np.minimum((self._line_lengths + 3) // 8, 2) + (tokens.shapes[opening] > 0)
        )

    def _measure_mentions(self) -> Ints:
        page, mentions = self.page, self.page.mentions
        table = np.zeros((4, len(mentions.keys)), dtype=np.intp)
        if mentions.values:
            slots = page.tokens.document[mentions.starts[:-1]] * page.profile.size + mentions.fields[:-1]
            repeats = _repeats(mix(mentions.keys[:-1], slots))
            distinct = np.bincount(slots[repeats & 3 == 0])[slots]
            ordered = mentions.magnitudes[:-1] > 0
            rivals, by_size = coarse(
                distinct, rank_within(slots, np.where(ordered, mentions.magnitudes[:-1], 0))
            )
            place = np.minimum(rank_within(slots, -mentions.starts[:-1]), 3)
            table[:, :-1] = repeats, np.minimum(rivals, 7), place, (by_size + 1) * ordered
        return table

    def __call__(self, candidates: Candidates) -> Measured:
        yield from self._make_up(candidates)
        yield from self._evidence(candidates)
        yield from self._place(candidates)
        yield from self._labels(candidates)

    def _make_up(self, candidates: Candidates) -> Measured:
        _, start, end, mention = candidates
        page, tokens = self.page, self.page.tokens
        length, last = end - start, end - 1
        breaks = tokens.breaks.take((start, end))
        marks = self._marks.take(end, axis=0)
        inside = (marks - self._marks.take(start, axis=0)).T
        present = inside[: SHARES.stop] > 0
        yield "bias", np.zeros(len(start), np.intp)
        yield "length letters", coarse(length, tokens.letter_at[end] - tokens.letter_at[start])
        yield "short_length", np.minimum(length, 4)
        yield "break_before break_after", breaks
        yield "parting_before parting_after", PARTING[breaks]
        yield (
            "lines cells commas colons marks",
            np.minimum((marks - self._marks.take(start + 1, axis=0)).T[JOINTS], 2),
        )
        yield "signals", SIGNAL_BITS @ present[SIGNALS]
        yield (
            "lower_case unknown_words echoes",
            np.add(present[SHARES], inside[SHARES] == length, dtype=np.intp),
        )
        yield "casing", page.casing[tokens.document[start]]
        yield "first_landmark last_landmark", page.landmarks.take((start, last))
        yield "any_landmark", present[LANDMARK]
        yield "first_repeats", self._word_repeats[start]
        yield "last_repeats", self._word_repeats[last] >> 2
        yield "tags tag_1 tag_2 tag_3 tag_4", page.mentions.tag_keys.take(mention, axis=0).T
        yield (
            "mention_repeats rivals place_among_rivals rank_by_size",
            self._of_mentions.take(mention, axis=1),
        )

    def _evidence(self, candidates: Candidates) -> Measured:
        field, start, end, mention = candidates
        page, recall = self.page, self.page.recall
        facts = recall.styles.spans(start, end)
        yield "style", facts[1].copy()
        if page.mentions.values:
            np.copyto(facts[:3], page.mentions.facts.take(mention, axis=1), where=mention != FREE_TEXT)
        yield "value size", facts[:3:2]
        if not recall.items.any():
            return
        own, everywhere = recall.count_for(facts, page.tokens.document[start], field)
        items, seen = recall.items[field], own[:5] > 0
        # With few rows, never having seen something means little.
        rows = ROWS_BINS.searchsorted(items)
        times = np.where(seen, COUNT_BINS.searchsorted(own[:5]) + 4, rows)
        rates = np.where(seen[:3], RATE_BINS.searchsorted(own[:3] / np.maximum(items, 1)) + 4, rows)
        elsewhere = np.add(everywhere[:5] > own[:5], everywhere[:5] > 3 * own[:5], dtype=np.intp)
        yield "rows", rows
        yield "value_times style_times length_times first_times last_times", times
        yield "value_rate style_rate length_rate", rates
        yield "value_elsewhere style_elsewhere length_elsewhere first_elsewhere last_elsewhere", elsewhere
        yield "value_known", seen[0]
        yield "novelty", recall.novelty[field]

        sums = self._likeness.sums(field, start, end)
        scores = SHARE_BINS.searchsorted(self._likeness.scores(field, start, end, sums, own, everywhere))
        yield "iform_token iform_value iform_style iform_content iform_combined", (scores + 1) * (rows > 0)
        length = end - start
        yield "known_words", sums.known_words * 3.01 / length
        yield "unknown_pairs", np.minimum(length - 1 - sums.known_pairs, 3)
        yield "any_known_pair", sums.known_pairs > 0
        yield (
            "share_before share_after",
            NEIGHBOUR_BINS.searchsorted(recall.word_shares[(start - 1, end), field]),
        )
        yield "pairs_before pairs_after", COUNT_BINS[:3].searchsorted(recall.pair_counts[(start, end), field])

    def _place(self, candidates: Candidates) -> Measured:
        _, start, end, _ = candidates
        page, tokens = self.page, self.page.tokens
        document = tokens.document[start]
        first, last = tokens.first[document], tokens.last[document]
        line, end_line, top, bottom = page.line.take((start, end - 1, first, last - 1))
        line_start, above = page.line_starts.take((line, line - 1))
        size, before, after, into_line = last - first, start - first, last - end, start - line_start
        sizes = coarse(size >> 2, before, after, line - top, bottom - end_line, self._line_lengths[line])
        yield "text_size words_before words_after lines_before lines_after line_length", sizes
        yield "opens_text closes_text opens_line", np.equal((before, after, into_line), 0)
        yield "place", before * 8 // size
        yield "long_text", size > 32
        yield "words_into_line", np.minimum(into_line, 2)
        yield "line_kind kind_above kind_below", self._line_kinds.take((line, line - 1, end_line + 1))
        yield "line_opener", tokens.keys[line_start] * (into_line > 0)
        yield "opener_above", tokens.keys[above]
        yield "zone zone_above", page.zones.take((start, above))

    def _labels(self, candidates: Candidates) -> Measured:
        field, start, end, _ = candidates
        page, tokens, cues = self.page, self.page.tokens, self.page.cues
        line = page.line[start]
        nearest = cues.ends.searchsorted(start, side="right") - 1
        before = np.maximum(nearest - PREVIOUS_CUES, 0)
        ends = cues.ends[before]
        distance, below = start - ends, line > page.line[ends - 1]
        near = distance <= np.where(below, 4, 15)
        relations = cues.relations[before, field] * near
        yield "cue_1 cue_2 cue_3", relations
        yield "distance_1 distance_2 distance_3", np.minimum(coarse(distance), 6) * near
        yield "below_1 below_2 below_3", below & near
        touching = distance[0] <= 1
        parted = np.where(tokens.colons[ends[0]], Break.COLON, tokens.breaks[ends[0]]) * touching
        yield "touching_cue", relations[0] * touching
        yield "cue_end", parted
        yield "cue_parting cue_start", PARTING.take((parted, tokens.breaks[cues.starts[nearest]] * touching))
        yield "cue_meaning", cues.meaning_keys[nearest] * (distance[0] <= 2)

        # Whatever stands before a colon is a label, known or not.
        colon = self._last_colon[start]
        label = cues.ends.searchsorted(colon, side="right") - 1
        lines = line - page.line[colon]
        labelled = (lines <= 2) & (colon > tokens.first[tokens.document[start]])
        yield "label", (cues.relations[label, field] * (colon - cues.ends[label] <= 1) + 1) * labelled
        yield "label_above", lines * labelled
        yield "after_colon", colon == start
        yield "label_word", tokens.keys[colon - 1] * labelled

        inner = nearest + 1
        inner_start = cues.starts[inner]
        overlaps = inner_start < end
        yield "inner_cue", cues.relations[inner, field] * overlaps
        yield "inner_fit", ((inner_start <= start) * 2 + (cues.ends[inner] >= end)) * overlaps
        yield "colon_after", tokens.colons[end]
        yield "spaced_after", tokens.breaks[end] <= Break.SPACE
        for name, table in ("next_cue", cues), ("unit", page.units):
            after = table.starts.searchsorted(end)
            gap = table.starts[after] - end
            close = (gap <= 2) & (page.line[end + gap] == line)
            colons = tokens.colons.take(table.ends[after], mode="clip")
            yield (
                f"{name} {name}_gap {name}_colon",
                np.multiply((table.relations[after, field], gap, colons), close),
            )
