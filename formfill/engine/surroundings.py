"""What is measured of the cues and the labels around a candidate. A sort that a page lacks is left out."""

import numpy as np

from formfill.engine.arrays import Ints
from formfill.engine.candidates import Candidates
from formfill.engine.codes import COARSE, PARTING, Measured, lookup, up_to_1, within_0, within_1, within_2
from formfill.engine.cues import Cues
from formfill.engine.page import Page
from formfill.engine.tokens import Break

# Any page has these, at its ends.
EMPTY_CUES = 2
PREVIOUS_CUES = np.arange(1, 4)[:, None]
# How far a cue reaches on its own line, and into a later one.
REACH_ALONG, REACH_BELOW = 15, 4
# These go by twice a cue's distance, plus one if it is on an earlier line.
_DISTANCE, _BELOW = np.divmod(np.arange(2 * REACH_ALONG + 3), 2)
_NEAR = np.where(_BELOW, REACH_BELOW, REACH_ALONG) >= _DISTANCE
reach_codes = lookup(_NEAR * np.array([_NEAR, COARSE[_DISTANCE].clip(0, 6), _BELOW]))
closeness = lookup([_DISTANCE <= 1, _DISTANCE <= 2])


def preceding_cues(page: Page, candidates: Candidates, line: Ints) -> Measured:
    """The three cues before each candidate, and the first that runs into it."""
    field, start, end, _ = candidates
    tokens, cues = page.tokens, page.cues
    if len(cues.starts) == EMPTY_CUES:
        return
    # The empty cue at the head of the page is out of every word's reach.
    cue_ends = cues.ends.copy()
    cue_ends[0] = -REACH_ALONG
    inner = cues.ends.searchsorted(start, "right")
    before = np.maximum(inner - PREVIOUS_CUES, 0)
    distance = start - cue_ends[before]
    reach = distance + distance + up_to_1(line - page.line[cues.ends - 1][before])
    codes = reach_codes(reach)
    relations = cues.relations[before, field] * codes[0]
    yield "cue_1 cue_2 cue_3", relations
    yield "distance_1 distance_2 distance_3 below_1 below_2 below_3", codes[1:]

    nearest, (touching, close) = before[0], closeness(reach[0])
    parted = np.where(tokens.colons, Break.COLON, tokens.breaks)[cues.ends[nearest]] * touching
    yield "touching_cue", relations[0] * touching
    yield "cue_end", parted
    yield "cue_parting", PARTING[parted]
    yield "cue_start", PARTING[tokens.breaks[cues.starts]][nearest] * touching
    yield "cue_meaning", cues.meaning_keys.view(np.int64)[nearest] * close

    inner_start = cues.starts[inner]
    overlaps, opens = up_to_1(end - inner_start), within_0(inner_start - start)
    yield "inner_cue", cues.relations[inner, field] * overlaps
    yield "inner_fit", (opens + opens + within_0(end - cues.ends[inner])) * overlaps


def following_cue(page: Page, candidates: Candidates, line: Ints, cues: Cues, name: str) -> Measured:
    """Of a cue close behind: its relation to the field, the words between, and a colon after it."""
    field, _, end, _ = candidates
    if len(cues.starts) == EMPTY_CUES:
        return
    after = cues.starts.searchsorted(end)
    opening = cues.starts[after]
    gap = opening - end
    close = within_2(gap) * within_0(page.line[opening] - line)
    yield name, cues.relations[after, field] * close
    yield f"{name}_gap", gap * close
    yield f"{name}_colon", page.tokens.colons.take(cues.ends[after], mode="clip") * close


def label(page: Page, candidates: Candidates, line: Ints, colons: Ints) -> Measured:
    """Whatever stands before a colon is a label, known or not. `colons` are the words that follow one,
    after a 0 that stands for none."""
    field, start, _, _ = candidates
    tokens, cues = page.tokens, page.cues
    if len(colons) == 1:
        return
    colon = colons[colons[1:].searchsorted(start, "right")]
    cue = cues.ends[1:].searchsorted(colon, "right")
    lines = line - page.line[colon]
    labelled = within_2(lines) * up_to_1(colon - tokens.first[tokens.document[start]])
    yield "label", (cues.relations[cue, field] * within_1(colon - cues.ends[cue]) + 1) * labelled
    yield "label_above", lines * labelled
    yield "after_colon", within_0(start - colon)
    yield "label_word", tokens.keys.view(np.int64)[colon - 1] * labelled
