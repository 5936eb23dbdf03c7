"""What is measured of a candidate: its make-up, what was saved like it, its place, and the labels near it.

Each measure is a small whole number or a key. One that is left out is 0 for all candidates.
"""

from itertools import chain

import numpy as np

from formfill.engine.arrays import Ints, Keys, rank_within
from formfill.engine.candidates import FREE_TEXT, Candidates
from formfill.engine.codes import (
    BREAKS,
    COARSE,
    NUMBERS,
    PARTING,
    Measured,
    coarse,
    lookup,
    up_to_1,
    up_to_2,
    up_to_3,
    within_0,
)
from formfill.engine.hashing import mix
from formfill.engine.lexicon import FREQUENCY, WordClass
from formfill.engine.likeness import Likeness
from formfill.engine.page import Page
from formfill.engine.surroundings import following_cue, label, preceding_cues
from formfill.engine.tokens import SHAPES, Break, Shape

length_codes = lookup([COARSE, NUMBERS.clip(0, 4)])
size_codes = lookup([COARSE[NUMBERS // 4], NUMBERS > 32])
margin_codes = lookup([COARSE, NUMBERS == 0])
indent_codes = lookup([NUMBERS == 0, NUMBERS.clip(0, 2)])
break_codes = lookup([BREAKS, PARTING, BREAKS <= Break.SPACE])
times_code, rivals_code = lookup(NUMBERS.clip(0, 4) * 4), lookup(COARSE.clip(0, 7))
line_size = lookup([0] * 5 + [1] * 8 + [2])
# The codes up to 4 are left for what was never seen.
how_often = lookup((np.searchsorted([0, 1, 3, 9, 40], NUMBERS) + 4) * (NUMBERS > 0))
how_usual = lookup([0, *range(5, 11)])
PAIR_BINS = np.array([0.5, 1.5, 3.5], np.float32)
RATE_BINS = np.array([1e-6, 0.004, 0.015, 0.05, 0.15, 0.4], np.float32)
SHARE_BINS = np.array([-1, 1e-6, 0.1, 0.25, 0.45, 0.65, 0.85, 0.97])
NEIGHBOUR_BINS = np.array([0.25, 0.85], np.float32)
ROWS_BINS = np.array([0.5, 10, 60, 400])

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
_SHAPES = np.arange(SHAPES)
# The digits, the lower case, and the words that a list could know.
shape_marks = lookup(
    [_SHAPES >= Shape.DIGITS, np.isin(_SHAPES, (Shape.LOWER, Shape.LETTER)), _SHAPES < Shape.SYMBOL]
)
joint_marks = lookup(
    [
        BREAKS >= Break.LINE,
        BREAKS >= Break.CELL,
        BREAKS == Break.COMMA,
        BREAKS > Break.JOINED,
        BREAKS == Break.MARK,
    ]
)


def _repeats(groups: Keys) -> Ints:
    """How often each key occurs, and how many of its occurrences come before, as one code."""
    order = groups.argsort(kind="stable")
    ordered = groups[order]
    first, last = ordered.searchsorted(ordered), ordered.searchsorted(ordered, "right")
    codes = np.empty(len(order), np.intp)
    codes[order] = times_code(last - first) + up_to_2(np.arange(len(order)) - first)
    return codes


class Measures:
    def __init__(self, page: Page) -> None:
        self.page = page
        tokens = page.tokens
        self.any_saved = bool(np.count_nonzero(page.recall.items))
        self._likeness = Likeness(page.recall) if self.any_saved else None
        self._word_keys = tokens.keys.view(np.int64)
        self._word_repeats = _repeats(mix(tokens.keys, tokens.document))
        self._of_mentions = self._measure_mentions() if page.mentions.values else None

        digits, lower_case, lettered = shape_marks(tokens.shapes)
        marks = np.empty((JOINTS.stop, tokens.size), np.intp)
        marks[:DIGITS] = up_to_1(page.classes & SIGNAL_CLASSES)
        marks[DIGITS], marks[LANDMARK] = digits, up_to_1(page.landmarks)
        marks[LOWER], marks[ECHO] = lower_case, page.echoes
        marks[UNKNOWN] = within_0(page.classes & FREQUENCY) * lettered
        marks[JOINTS] = joint_marks(tokens.breaks)
        marks[COLON] *= tokens.colons
        # Of each word and those before it.
        self._marks = np.add.accumulate(marks, 1)
        # The words that follow a colon, after one that stands for none.
        marks[COLON, 0] = 1
        (self._colons,) = marks[COLON].nonzero()

        opening = page.line_starts[:-1]
        self._line_lengths = page.line_starts[1:] - opening
        signals = np.bitwise_or.reduceat(SIGNAL_BITS @ marks[SIGNALS], opening)
        self._line_kinds = signals * 4 + line_size(self._line_lengths) + up_to_1(tokens.shapes[opening])

    def _measure_mentions(self) -> Ints:
        page, mentions = self.page, self.page.mentions
        starts, sizes = mentions.starts[:-1], np.fmax(mentions.magnitudes[:-1], 0)
        slots = page.tokens.document[starts] * page.profile.size + mentions.fields[:-1]
        repeats = _repeats(mix(mentions.keys[:-1], slots))
        table = np.zeros((4, len(mentions.keys)), dtype=np.intp)
        table[0, :-1] = repeats
        table[1, :-1] = rivals_code(np.bincount(slots[repeats & 3 == 0])[slots])
        table[2, :-1] = up_to_3(rank_within(slots, -starts))
        if np.count_nonzero(sizes):
            table[3, :-1] = (coarse(rank_within(slots, sizes)) + 1) * (sizes > 0)
        return table

    def __call__(self, candidates: Candidates) -> Measured:
        page = self.page
        document, line = page.tokens.document[candidates.start], page.line[candidates.start]
        return chain(
            self._make_up(candidates, document),
            self._evidence(candidates, document),
            self._place(candidates, document, line),
            preceding_cues(page, candidates, line),
            following_cue(page, candidates, line, page.cues, "next_cue"),
            following_cue(page, candidates, line, page.units, "unit"),
            label(page, candidates, line, self._colons),
        )

    def _make_up(self, candidates: Candidates, document: Ints) -> Measured:
        _, start, end, mention = candidates
        page, tokens = self.page, self.page.tokens
        length, last = end - start, end - 1
        inside = self._marks.take(last, axis=1)
        inside[: JOINTS.start] -= self._marks[: JOINTS.start].take(start - 1, axis=1)
        inside[JOINTS] -= self._marks[JOINTS].take(start, axis=1)
        present = up_to_1(inside[: SHARES.stop])
        yield "bias", np.zeros(len(start), np.intp)
        yield "length short_length", length_codes(length)
        yield "letters", coarse(tokens.letter_at[end] - tokens.letter_at[start])
        yield "break_before parting_before", break_codes(tokens.breaks[start])[:2]
        yield "break_after parting_after spaced_after", break_codes(tokens.breaks[end])
        yield "colon_after", tokens.colons[end]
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
        if self._of_mentions is not None:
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
        whole_times = times.astype(np.intp)
        # With few rows, never having seen something means little.
        rows = ROWS_BINS.searchsorted(recall.items)[field]
        rates = RATE_BINS.searchsorted(times[:3] / np.maximum(recall.items, 1)[field])
        yield "rows", rows
        yield (
            "value_times style_times length_times first_times last_times",
            np.maximum(how_often(whole_times), rows),
        )
        yield "value_rate style_rate length_rate", np.maximum(how_usual(rates), rows)
        yield (
            "value_elsewhere style_elsewhere length_elsewhere first_elsewhere last_elsewhere",
            np.add(in_all > times, in_all > 3 * times, dtype=np.intp),
        )
        yield "value_known", up_to_1(whole_times[0])
        yield "novelty", recall.novelty[field]

        _, length, before, first, _, after = cells = likeness.cells(field, start, end)
        sums = likeness.sums(cells)
        scores = SHARE_BINS.searchsorted(likeness.scores(cells, sums, own, everywhere))
        yield "iform_token iform_value iform_style iform_content iform_combined", scores * up_to_1(rows)
        yield "known_words", sums.known_words * 3.01 / length
        yield "unknown_pairs", up_to_3(length - sums.known_pairs - 1)
        yield "any_known_pair", up_to_1(sums.known_pairs)
        yield (
            "share_before share_after",
            NEIGHBOUR_BINS.searchsorted(recall.word_shares.take((before, after))),
        )
        yield "pairs_before pairs_after", PAIR_BINS.searchsorted(recall.pair_counts.take((first, after)))

    def _place(self, candidates: Candidates, document: Ints, line: Ints) -> Measured:
        _, start, end, _ = candidates
        page, tokens = self.page, self.page.tokens
        first, last = tokens.first[document], tokens.last[document]
        end_line, line_above = page.line[end - 1], line - 1
        line_start, above = page.line_starts[line], page.line_starts[line_above]
        size, before, into_line = last - first, start - first, start - line_start
        yield "text_size long_text", size_codes(size)
        yield "place", before * 8 // size
        yield "words_before opens_text", margin_codes(before)
        yield "words_after closes_text", margin_codes(last - end)
        yield "lines_before", coarse(line - page.line[first])
        yield "lines_after", coarse(page.line[last - 1] - end_line)
        yield "line_length", coarse(self._line_lengths[line])
        yield "opens_line words_into_line", indent_codes(into_line)
        yield "line_kind", self._line_kinds[line]
        yield "kind_above", self._line_kinds[line_above]
        yield "kind_below", self._line_kinds[1:][end_line]
        yield "line_opener", self._word_keys[line_start] * up_to_1(into_line)
        yield "opener_above", self._word_keys[above]
        yield "zone", page.zones[start]
        yield "zone_above", page.zones[above]
