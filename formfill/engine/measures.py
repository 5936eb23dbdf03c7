"""What is measured of a candidate: its make-up, what was saved like it, its place, and the labels near it.

Each measure is a small whole number or a key. Several names stand for the rows of one array.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import NDArray

from formfill.engine.arrays import Ints, Keys, rank_within
from formfill.engine.candidates import FREE_TEXT, Candidates
from formfill.engine.cues import Cues
from formfill.engine.hashing import mix
from formfill.engine.lexicon import FREQUENCY, WordClass
from formfill.engine.likeness import Likeness
from formfill.engine.page import Page
from formfill.engine.tokens import SHAPES, Break, Shape

Measured = Iterator[tuple[str, NDArray[Any]]]


def lookup(answers: Iterable[int]) -> Callable[[Ints], Ints]:
    """A function of whole numbers, from its answers for 0, 1, 2...; the first and the last hold beyond.
    On a few hundred numbers, a lookup is quicker than arithmetic."""
    function: Callable[..., Any] = partial(np.fromiter(answers, np.intp).take, mode="clip")
    return function


# Exact for small numbers, and ever coarser above.
COARSE = np.array([0, 1, 2, 3, 4, 6, 8, 12, 17, 25, 40, 80]).searchsorted(np.arange(82))
coarse, coarse_to_6, coarse_to_7 = lookup(COARSE), lookup(COARSE.clip(0, 6)), lookup(COARSE.clip(0, 7))
# A number held between 0 and a limit; and 1 if it does not exceed a limit.
up_to_1, up_to_2, up_to_3, up_to_4 = (lookup(range(most + 1)) for most in (1, 2, 3, 4))
within_0, within_1, within_2 = (lookup([1] * (most + 1) + [0]) for most in (0, 1, 2))
# The codes up to 4 are left for what was never seen.
how_often = lookup(np.searchsorted([0, 1, 3, 9, 40], range(42)) + 4)
line_size = lookup([0] * 5 + [1] * 8 + [2])
PAIR_BINS = np.array([0.5, 1.5, 3.5], np.float32)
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
)[:, None]
# Rows of the marks: signals (those classes, digits, landmarks), shares of the words, kinds of joint.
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
)
# How far a cue reaches on its own line, and into a later one.
CUE_REACH = np.array([15, 4])
# Any text has these, at its ends.
EMPTY_CUES = 2
PREVIOUS_CUES = np.arange(1, 4)[:, None]


def _repeats(groups: Keys) -> Ints:
    """How often each key occurs, and how many of its occurrences come before, as one code."""
    order = groups.argsort(kind="stable")
    ordered = groups[order]
    first, last = ordered.searchsorted(ordered), ordered.searchsorted(ordered, "right")
    codes = np.empty(len(order), np.intp)
    codes[order] = up_to_4(last - first) * 4 + up_to_2(np.arange(len(order)) - first)
    return codes


class Measures:
    def __init__(self, page: Page) -> None:
        self.page = page
        tokens = page.tokens
        self._likeness = Likeness(page.recall) if np.count_nonzero(page.recall.items) else None
        self._word_keys = tokens.keys.view(np.int64)
        self._word_repeats = _repeats(mix(tokens.keys, tokens.document))
        self._of_mentions = self._measure_mentions()

        marks = np.empty((JOINTS.stop, tokens.size), dtype=bool)
        marks[:DIGITS] = page.classes & SIGNAL_CLASSES
        marks[DIGITS], marks[LANDMARK] = tokens.shapes >= Shape.DIGITS, page.landmarks
        marks[LOWER], marks[ECHO] = IS_LOWER[tokens.shapes], page.echoes
        marks[UNKNOWN] = (page.classes & FREQUENCY == 0) & (tokens.shapes < Shape.SYMBOL)
        marks[JOINTS] = JOINT_KINDS.take(tokens.breaks, axis=1)
        marks[COLON] &= tokens.colons > 0
        # Of each word and those before it.
        self._marks = np.add.accumulate(marks, 1, np.intp)
        # The words that follow a colon, after one that stands for none.
        marks[COLON, 0] = True
        (self._colons,) = marks[COLON].nonzero()

        opening = page.line_starts[:-1]
        self._line_lengths = page.line_starts[1:] - opening
        signals = np.bitwise_or.reduceat(SIGNAL_BITS @ marks[SIGNALS], opening)
        self._line_kinds = signals * 4 + line_size(self._line_lengths) + up_to_1(tokens.shapes[opening])

    def _measure_mentions(self) -> Ints:
        page, mentions = self.page, self.page.mentions
        table = np.zeros((4, len(mentions.keys)), dtype=np.intp)
        if mentions.values:
            starts, sizes = mentions.starts[:-1], np.fmax(mentions.magnitudes[:-1], 0)
            slots = page.tokens.document[starts] * page.profile.size + mentions.fields[:-1]
            repeats = _repeats(mix(mentions.keys[:-1], slots))
            rivals = coarse_to_7(np.bincount(slots[repeats & 3 == 0])[slots])
            by_size = (coarse(rank_within(slots, sizes)) + 1) * (sizes > 0)
            table[:, :-1] = repeats, rivals, up_to_3(rank_within(slots, -starts)), by_size
        return table

    def __call__(self, candidates: Candidates) -> Measured:
        document = self.page.tokens.document[candidates.start]
        return chain(
            self._make_up(candidates, document),
            self._evidence(candidates, document),
            self._place(candidates, document),
            self._cues(candidates, document),
        )

    def _make_up(self, candidates: Candidates, document: Ints) -> Measured:
        _, start, end, mention = candidates
        page, tokens = self.page, self.page.tokens
        length, last = end - start, end - 1
        break_before, break_after = tokens.breaks[start], tokens.breaks[end]
        inside = self._marks.take(last, axis=1)
        inside[: JOINTS.start] -= self._marks[: JOINTS.start].take(start - 1, axis=1)
        inside[JOINTS] -= self._marks[JOINTS].take(start, axis=1)
        present = up_to_1(inside[: SHARES.stop])
        yield "bias", np.zeros(len(start), np.intp)
        yield "length", coarse(length)
        yield "short_length", up_to_4(length)
        yield "letters", coarse(tokens.letter_at[end] - tokens.letter_at[start])
        yield "break_before", break_before
        yield "break_after", break_after
        yield "parting_before", PARTING[break_before]
        yield "parting_after", PARTING[break_after]
        yield "spaced_after", within_2(break_after)
        yield "lines cells commas colons marks", up_to_2(inside[JOINTS])
        yield "signals", SIGNAL_BITS @ present[SIGNALS]
        yield "lower_case unknown_words echoes", present[SHARES] + within_0(length - inside[SHARES])
        yield "casing", page.casing[document]
        yield "first_landmark", page.landmarks[start]
        yield "last_landmark", page.landmarks[last]
        yield "any_landmark", present[LANDMARK]
        yield "first_repeats", self._word_repeats[start]
        yield "last_repeats", self._word_repeats[last] >> 2
        yield "tags tag_1 tag_2 tag_3 tag_4", page.mentions.tag_keys.T.take(mention, axis=1)
        yield "mention_repeats rivals place_among_rivals rank_by_size", self._of_mentions.take(mention, 1)

    def _evidence(self, candidates: Candidates, document: Ints) -> Measured:
        field, start, end, mention = candidates
        page, recall, likeness = self.page, self.page.recall, self._likeness
        facts = recall.styles.spans(start, end)
        yield "style", facts[1].copy()
        if page.mentions.values:
            np.copyto(facts[:3], page.mentions.facts.take(mention, axis=1), where=mention != FREE_TEXT)
        yield "value", facts[0]
        yield "size", facts[2]
        if likeness is None:
            return
        own, everywhere = recall.count_for(facts, document, field)
        times, in_all = own[:5], everywhere[:5]
        seen = times > 0
        # With few rows, never having seen something means little.
        rows = ROWS_BINS.searchsorted(recall.items)[field]
        rates = RATE_BINS.searchsorted(times[:3] / np.maximum(recall.items, 1)[field])
        yield "rows", rows
        yield (
            "value_times style_times length_times first_times last_times",
            np.where(seen, how_often(times.astype(np.intp)), rows),
        )
        yield "value_rate style_rate length_rate", np.where(seen[:3], rates + 4, rows)
        yield (
            "value_elsewhere style_elsewhere length_elsewhere first_elsewhere last_elsewhere",
            (in_all > times).view(np.int8) + (in_all > 3 * times).view(np.int8),
        )
        yield "value_known", seen[0]
        yield "novelty", recall.novelty[field]

        sums = likeness.sums(field, start, end)
        scores = SHARE_BINS.searchsorted(likeness.scores(field, start, end, sums, own, everywhere))
        yield "iform_token iform_value iform_style iform_content iform_combined", (scores + 1) * up_to_1(rows)
        length, known_pairs = end - start, sums.known_pairs.astype(np.intp)
        yield "known_words", sums.known_words * 3.01 / length
        yield "unknown_pairs", up_to_3(length - known_pairs - 1)
        yield "any_known_pair", up_to_1(known_pairs)
        yield "share_before", NEIGHBOUR_BINS.searchsorted(recall.word_shares[start - 1, field])
        yield "share_after", NEIGHBOUR_BINS.searchsorted(recall.word_shares[end, field])
        yield "pairs_before", PAIR_BINS.searchsorted(recall.pair_counts[start, field])
        yield "pairs_after", PAIR_BINS.searchsorted(recall.pair_counts[end, field])

    def _place(self, candidates: Candidates, document: Ints) -> Measured:
        _, start, end, _ = candidates
        page, tokens = self.page, self.page.tokens
        first, last = tokens.first[document], tokens.last[document]
        line, end_line = page.line[start], page.line[end - 1]
        line_above = line - 1
        line_start, above = page.line_starts[line], page.line_starts[line_above]
        size, before, after, into_line = last - first, start - first, last - end, start - line_start
        yield "text_size", coarse(size >> 2)
        yield "long_text", size > 32
        yield "place", before * 8 // size
        yield "words_before", coarse(before)
        yield "words_after", coarse(after)
        yield "opens_text", within_0(before)
        yield "closes_text", within_0(after)
        yield "lines_before", coarse(line - page.line[first])
        yield "lines_after", coarse(page.line[last - 1] - end_line)
        yield "line_length", coarse(self._line_lengths[line])
        yield "opens_line", within_0(into_line)
        yield "words_into_line", up_to_2(into_line)
        yield "line_kind", self._line_kinds[line]
        yield "kind_above", self._line_kinds[line_above]
        yield "kind_below", self._line_kinds[1:][end_line]
        yield "line_opener", self._word_keys[line_start] * up_to_1(into_line)
        yield "opener_above", self._word_keys[above]
        yield "zone", page.zones[start]
        yield "zone_above", page.zones[above]

    def _cues(self, candidates: Candidates, document: Ints) -> Measured:
        field, start, end, _ = candidates
        page, tokens, cues = self.page, self.page.tokens, self.page.cues
        line = page.line[start]
        inner = cues.ends.searchsorted(start, "right")
        before = np.maximum(inner - PREVIOUS_CUES, 0)
        ends = cues.ends[before]
        distance, below = start - ends, up_to_1(line - page.line[cues.ends - 1][before])
        near = within_0(distance - CUE_REACH[below])
        relations = cues.relations[before, field] * near
        yield "cue_1 cue_2 cue_3", relations
        yield "distance_1 distance_2 distance_3", coarse_to_6(distance) * near
        yield "below_1 below_2 below_3", below * near
        nearest, touching = before[0], within_1(distance[0])
        parted = np.where(tokens.colons, Break.COLON, tokens.breaks)[ends[0]] * touching
        yield "touching_cue", relations[0] * touching
        yield "cue_end", parted
        yield "cue_parting", PARTING[parted]
        yield "cue_start", PARTING[tokens.breaks[cues.starts]][nearest] * touching
        yield "cue_meaning", cues.meaning_keys.view(np.int64)[nearest] * within_2(distance[0])

        inner_start = cues.starts[inner]
        overlaps, opens = up_to_1(end - inner_start), within_0(inner_start - start)
        yield "inner_cue", cues.relations[inner, field] * overlaps
        yield "inner_fit", (opens + opens + within_0(end - cues.ends[inner])) * overlaps
        yield "colon_after", tokens.colons[end]
        yield "next_cue next_cue_gap next_cue_colon", self._following(candidates, cues)
        yield "unit unit_gap unit_colon", self._following(candidates, page.units)
        yield "label label_above after_colon label_word", self._label(candidates, document)

    def _following(self, candidates: Candidates, cues: Cues) -> Ints:
        """Of a cue close behind: its relation to the field, the words between, and a colon after it."""
        field, start, end, _ = candidates
        page = self.page
        if len(cues.starts) == EMPTY_CUES:
            return np.zeros((3, len(start)), np.intp)
        after = cues.starts.searchsorted(end)
        opening = cues.starts[after]
        gap = opening - end
        colon = page.tokens.colons.take(cues.ends[after], mode="clip")
        close = within_2(gap) * within_0(page.line[opening] - page.line[start])
        measures: Ints = np.array([cues.relations[after, field], gap, colon]) * close
        return measures

    def _label(self, candidates: Candidates, document: Ints) -> Ints:
        """Whatever stands before a colon is a label, known or not."""
        field, start, _, _ = candidates
        page, cues = self.page, self.page.cues
        if len(self._colons) == 1:
            return np.zeros((4, len(start)), np.intp)
        colon = self._colons[self._colons[1:].searchsorted(start, "right")]
        cue = cues.ends[1:].searchsorted(colon, "right")
        lines = page.line[start] - page.line[colon]
        relation = cues.relations[cue, field] * within_1(colon - cues.ends[cue]) + 1
        labelled = within_2(lines) * up_to_1(colon - page.tokens.first[document])
        return np.array(
            [
                relation * labelled,
                lines * labelled,
                within_0(start - colon),
                self._word_keys[colon - 1] * labelled,
            ]
        )
