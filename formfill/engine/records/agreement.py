"""Records of one paste usually share a layout, so each advises the others on where a field opens and closes.

A place between two words is known in several ways, and advice passes between places that are known alike.
"""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from scipy import sparse

from formfill.engine.arrays import Bools, Floats, Ints, Keys, distinct
from formfill.engine.confidence import LOWEST_THRESHOLD, is_filled
from formfill.engine.decoding import Decoding
from formfill.engine.hashing import mix
from formfill.engine.results import Corrections
from formfill.engine.tokens import Break, Shape, Tokens

# What the full agreement of the other records, and of a correction, adds to the score of each end of a value.
PEERS, CORRECTED = 1.5, 10.0
FEWEST_PEERS = 3
# Agreement in this many ways is full.
ENOUGH_WAYS = 2
# What a word counts for in a layout, where a column counts one.
WORD_WEIGHT = 0.05
LEVELS = Break.EDGE, Break.LINE, Break.CELL, Break.MARK, Break.SPACE, Break.GLUED


def reconcile(decoding: Decoding, corrections: Sequence[Corrections]) -> None:
    """Decode the records again, under their corrections and in the light of each other."""
    page = decoding.page
    if len(page.documents) < FEWEST_PEERS and not any(corrections):
        return
    places = Places(page.tokens)
    before = _edges(decoding)
    if not any(corrections):
        decoding.advise(PEERS * places.agreement(before))
        return
    decoding.decode(corrections)
    after = _edges(decoding)
    # The CRF's gradient on the corrected records: what the corrections made likelier, and less likely.
    change = (after - before) * _telling(decoding)[page.tokens.document]
    mending = places.mending(change)
    decoding.decode(corrections, CORRECTED * mending + PEERS * places.agreement(after) * (mending == 0))


def expect_alike(decoding: Decoding) -> None:
    """Where the other records all hold a field, a blank will cost the same edit as a wrong value."""
    profile, others = decoding.page.profile, len(decoding.page.documents) - 1
    filled = distinct(
        decoding.verdicts.slot[is_filled(decoding.verdicts, decoding.confidence, decoding.least)]
    )
    if others:
        share = np.minimum(np.bincount(filled % profile.size, minlength=profile.size) / others, 1)
        decoding.least = decoding.least - share * ~(profile.many | profile.ticks) * (
            decoding.least - LOWEST_THRESHOLD
        )


def _edges(decoding: Decoding) -> Floats:
    """The probability that each field opens at each place, and that it closes there."""
    beliefs, page = decoding.beliefs, decoding.page
    field, start, end, _ = beliefs.candidates
    shares = beliefs.contenders.probability / (np.bincount(beliefs.contender, beliefs.odds) + 1e-30)
    edges = np.zeros((2, page.tokens.size, page.profile.size))
    for side, place in zip(edges, (start, end), strict=True):
        np.add.at(side, (place, field), beliefs.odds * shares[beliefs.contender])
    return edges


def _telling(decoding: Decoding) -> Bools:
    """The slots that say something of the layout. A description does not, nor a value not in the text."""
    profile = decoding.page.profile
    telling = np.zeros((len(decoding.page.documents), profile.size), dtype=bool)
    telling[[slot // profile.size for slot in decoding.pins]] = ~profile.long
    telling.flat[[slot for slot, pin in decoding.pins.items() if pin.value and not pin.spans]] = False
    return telling


class Places:
    """A place is known by its line, cell, phrase and word from the record's beginning, by the same from its
    end, by the word on either side, and by those words' shapes; and always by its own punctuation."""

    def __init__(self, tokens: Tokens) -> None:
        self._record, self._records = tokens.document, len(tokens.first)
        self._real = (tokens.shapes > 0) | (np.roll(tokens.shapes, 1) > 0)
        # Tabs are counted one by one, since cells may be empty.
        steps = np.array([max(gap.count("\t"), 1) for gap in tokens.gaps])
        ways = [
            _position(tokens.breaks, steps),
            _position(tokens.breaks[::-1], steps[::-1])[::-1],
            np.roll(tokens.keys, 1),
            tokens.keys,
            mix(tokens.shapes.astype(np.uint64), np.roll(tokens.shapes, 1)),
        ]
        marks = np.where(tokens.breaks >= Break.CELL, tokens.breaks.astype(np.uint64), tokens.gap_keys)
        self._ways = [np.unique(mix(marks, way) * self._real, return_inverse=True)[1] for way in ways]
        # Columns say most about a layout. The number of words matters only where nothing parts them.
        columns = _position(tokens.breaks, steps, (Break.EDGE, Break.LINE, Break.CELL, Break.COMMA))
        parted = tokens.breaks >= Break.COMMA
        self._layout = (
            mix(np.where(parted, columns, mix(*ways[:2])), tokens.shapes >= Shape.DIGITS) * self._real
        )
        self._weights = (tokens.shapes > 0) * np.where(parted & (tokens.breaks < Break.EDGE), 1, WORD_WEIGHT)

    def agreement(self, edges: Floats) -> Floats:
        """For each place, how often a field opens or closes at the like places of the other records."""
        advice = np.zeros_like(edges)
        everywhere = np.ones((1, edges.shape[1], 1))
        for way in self._ways:
            own = np.unique(way * self._records + self._record, return_inverse=True)[1]
            found, chances = (_totals(way, terms) - _totals(own, terms) for terms in (edges, everywhere))
            advice += (found / (chances + 1)) ** 2
        return np.minimum(advice / ENOUGH_WAYS, 1)

    def mending(self, change: Floats) -> Floats:
        """For each place, the mean change at the like places of the records where the field changed."""
        changed = _totals(self._record, np.abs(change)).sum(axis=0) > 0.5
        teaching = np.broadcast_to(changed, change.shape)
        advice = sum(
            _totals(way, change * teaching) / np.maximum(_totals(way, teaching), 1) for way in self._ways
        )
        mended: Floats = np.clip(advice / ENOUGH_WAYS, -1, 1) * self._likeness(changed.any(axis=1))[:, None]
        return mended

    def _likeness(self, teaching: Bools) -> Floats:
        """For each place, how nearly its record is laid out like the corrected ones, and they like it."""
        shared = np.bincount(self._record, self._weights * np.isin(self._layout, self._layout[teaching]))
        sizes = np.bincount(self._record, self._weights)
        taught = sizes[self._record[teaching]].min(initial=sizes.max())
        likeness: Floats = ((shared / np.maximum(sizes, taught).clip(1e-9)) ** 2)[self._record]
        return likeness


def _position(breaks: Ints, steps: Ints, levels: Sequence[int] = LEVELS) -> Keys:
    """How many breaks of each level have been passed since the last one of a higher level."""
    position = np.zeros(len(breaks), dtype=np.uint64)
    for higher, level in pairwise(levels):
        passed = ((breaks >= level) * (steps if level == Break.CELL else 1)).cumsum()
        position = mix(position, passed - np.maximum.accumulate(passed * (breaks >= higher)))
    return position


def _totals(groups: Ints, terms: Floats | Bools) -> Floats:
    """For each place, the sums of the terms over its group."""
    places = np.arange(len(groups))
    members = sparse.csr_array((np.ones(len(groups)), (groups, places)))
    return np.stack([(members @ side)[groups] for side in terms])
