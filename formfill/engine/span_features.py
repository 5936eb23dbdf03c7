"""Features of whole candidates. Most speak of "this field", so one weight can serve every field of any form.

A feature is a conjunction of measures, which `measures.py` takes.
"""

from functools import cache
from itertools import accumulate, chain, pairwise, starmap, zip_longest
from typing import NamedTuple

import numpy as np

from formfill.engine.arrays import Ints, Keys
from formfill.engine.candidates import Candidates
from formfill.engine.hashing import keys
from formfill.engine.measures import Measures
from formfill.engine.page import Page

FEATURES = """
    bias | length | letters | style | value | break_before break_after | signals
    lines cells commas colons marks | parting_before parting_after cells commas
    signals parting_before parting_after | lower_case unknown_words casing short_length
    echoes unknown_words | first_landmark last_landmark any_landmark | first_repeats last_repeats

    tags | tag_1 | tag_2 | tag_3 | tag_4 | mention_repeats | rivals place_among_rivals | rank_by_size | size

    text_size opens_text closes_text | words_before | words_after | place long_text | lines_before opens_line
    lines_after | line_length words_into_line | line_kind | kind_above opens_line | kind_below parting_after
    line_opener | opener_above | zone | zone zone_above opens_line | zone line_kind

    cue_1 distance_1 below_1 | cue_2 distance_2 below_2 | cue_3 distance_3 below_3 | cue_1 cue_2 opens_line
    touching_cue cue_end cue_start | touching_cue cue_parting parting_after distance_1 | cue_meaning
    label label_above after_colon | label parting_after after_colon | label_word
    inner_cue inner_fit colon_after | next_cue next_cue_gap next_cue_colon spaced_after
    unit unit_gap unit_colon spaced_after | touching_cue unit unit_gap
"""
# Only for a form that has saved something.
OF_EVIDENCE = """
    value_times value_elsewhere short_length | value_rate | value_known novelty | style_rate style_elsewhere
    length_rate | first_times first_elsewhere | last_times last_elsewhere
    iform_token | iform_value | iform_style | iform_content | iform_combined
    known_words short_length rows | unknown_pairs any_known_pair rows
    share_before pairs_before parting_before | share_after pairs_after parting_after
"""


class Plan(NamedTuple):
    """A feature's key is its salt plus each of its measures times a factor. The widest features come first,
    and the terms are the first measure of each, then the second of those that have one, and so on."""

    rows: int  # of all measures
    salts: Ints
    measures: Ints
    factors: Ints
    further: list[slice]  # the second terms, the third...


@cache
def _plan(names: tuple[str, ...], any_saved: bool) -> Plan:
    """For a page that has these measures. The others are 0, as the bias is, and add nothing to a key."""
    measures = " ".join(names).split()
    lines = (FEATURES + OF_EVIDENCE * any_saved).splitlines()
    parts = {
        feature.strip(): [name for name in feature.split() if name in measures] or ["bias"]
        for line in filter(None, lines)
        for feature in line.split("|")
    }
    features = sorted(parts, key=lambda feature: -len(parts[feature]))
    layers = [list(filter(None, layer)) for layer in zip_longest(*map(parts.__getitem__, features))]
    terms = list(chain(*layers))
    return Plan(
        len(measures),
        keys(*features).view(np.int64)[:, None],
        np.array(list(map(measures.index, terms))),
        keys(*terms).view(np.int64)[:, None] | 1,
        list(starmap(slice, pairwise(accumulate(map(len, layers))))),
    )


class SpanFeatures:
    def __init__(self, page: Page) -> None:
        self._measures = Measures(page)

    def __call__(self, candidates: Candidates) -> Keys:
        """A row for each feature and a column for each candidate."""
        names, values = zip(*self._measures(candidates), strict=True)
        plan = _plan(names, self._measures.any_saved)
        table = np.concatenate(values, axis=None, dtype=np.int64, casting="unsafe")
        terms = table.reshape(plan.rows, -1).take(plan.measures, axis=0)
        terms *= plan.factors
        features = terms[: len(plan.salts)]
        features += plan.salts
        for layer in plan.further:
            features[: layer.stop - layer.start] += terms[layer]
        return features.view(np.uint64)
