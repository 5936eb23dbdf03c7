"""Features of whole candidates. Most speak of "this field", so one weight can serve every field of any form.

A feature is a conjunction of measures, which `measures.py` takes.
"""

from functools import cache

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

    value_times value_elsewhere short_length | value_rate | value_known novelty | style_rate style_elsewhere
    length_rate | first_times first_elsewhere | last_times last_elsewhere
    iform_token | iform_value | iform_style | iform_content | iform_combined
    known_words short_length rows | unknown_pairs any_known_pair rows
    share_before pairs_before parting_before | share_after pairs_after parting_after

    text_size opens_text closes_text | words_before | words_after | place long_text | lines_before opens_line
    lines_after | line_length words_into_line | line_kind | kind_above opens_line | kind_below parting_after
    line_opener | opener_above | zone | zone zone_above opens_line | zone line_kind

    cue_1 distance_1 below_1 | cue_2 distance_2 below_2 | cue_3 distance_3 below_3 | cue_1 cue_2 opens_line
    touching_cue cue_end cue_start | touching_cue cue_parting parting_after distance_1 | cue_meaning
    label label_above after_colon | label parting_after after_colon | label_word
    inner_cue inner_fit colon_after | next_cue next_cue_gap next_cue_colon spaced_after
    unit unit_gap unit_colon spaced_after | touching_cue unit unit_gap
"""
WIDEST = 5


@cache
def _plan(names: str) -> tuple[Ints, Keys, Keys]:
    """For the features that these measures allow: the rows each combines, and factors to hash them."""
    measures = names.split()
    conjunctions = [feature.split() for line in FEATURES.splitlines() for feature in line.split("|")]
    conjunctions = [parts for parts in conjunctions if parts and set(parts) <= set(measures)]
    padded = [parts + ["bias"] * (WIDEST - len(parts)) for parts in conjunctions]
    rows = np.array([[measures.index(part) for part in parts] for parts in padded]).T
    return rows, keys(*measures)[:, None] | np.uint64(1), keys(*map(" ".join, conjunctions))[:, None]


class SpanFeatures:
    def __init__(self, page: Page) -> None:
        self._measures = Measures(page)

    def __call__(self, candidates: Candidates) -> Keys:
        """A row for each feature and a column for each candidate."""
        names, values = zip(*self._measures(candidates), strict=True)
        rows, factors, salts = _plan(" ".join(names))
        table = np.concatenate(values, axis=None, dtype=np.uint64, casting="unsafe").reshape(len(factors), -1)
        table *= factors
        features: Keys = table.take(rows[0], axis=0) + salts
        for more in rows[1:]:
            features += table.take(more, axis=0)
        return features
