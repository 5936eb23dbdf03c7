"""Finding a known value in its text: exactly, by typed equality, or by RapidFuzz."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from rapidfuzz import fuzz

from formfill.engine.arrays import Bools, Ints, Keys
from formfill.engine.candidates import Candidates
from formfill.engine.evidence import item_keys
from formfill.engine.hashing import mix
from formfill.engine.items import Wanted, magnitude
from formfill.engine.page import Page
from formfill.engine.profile import WRITTEN
from formfill.engine.tokens import Break, Tokens, folded_words

MOST_MENTIONS = 8
SHORTEST_FUZZY = 6
LONGEST_FUZZY = 400
LEAST_SIMILARITY = 82
# "50k" may have been saved as 50,956.
ROUNDING = 0.02


class Alignment(NamedTuple):
    candidates: Candidates
    wanted: Ints  # which item each candidate spells
    slots: Ints  # of each item
    keys: Keys  # of each item

    def holds(self, slots: Ints, keys: Keys) -> Bools:
        """Whether each of these values is among the wanted ones."""
        return np.isin(mix(keys, slots), mix(self.keys, self.slots))


def align(page: Page, wanted: Sequence[Wanted]) -> Alignment:
    profile, mentions = page.profile, page.mentions
    keys = item_keys([(profile.fields[field], item) for _, field, item in wanted])
    slots = np.array([document * profile.size + field for document, field, _ in wanted], dtype=np.intp)
    every = Candidates.mentioned(page, np.arange(len(mentions.values)))
    mention_slots = every.slots(page)
    by_value: dict[int, list[int]] = {}
    for mention, value in enumerate(mix(mentions.keys[:-1], mention_slots).tolist()):
        by_value.setdefault(value, []).append(mention)
    scaled = np.array([index for index, tags in enumerate(mentions.tags) if "scaled" in tags], dtype=np.intp)

    spans, typed = [], []
    for index, ((document, field, item), value) in enumerate(
        zip(wanted, mix(keys, slots).tolist(), strict=True)
    ):
        if profile.fields[field].kind in WRITTEN:
            spans += [(index, field, *span) for span in find_text(page.tokens, document, str(item))]
        elif value in by_value:
            typed += [(index, mention) for mention in by_value[value][:MOST_MENTIONS]]
        elif len(scaled):
            close = np.isclose(mentions.magnitudes[scaled], magnitude(item), rtol=ROUNDING)
            typed += [(index, mention) for mention in scaled[close & (mention_slots[scaled] == slots[index])]]
    written, mentioned = np.array(spans, np.intp).reshape(-1, 4).T, np.array(typed, np.intp).reshape(-1, 2).T
    candidates = Candidates.join([Candidates.written(*written[1:]), Candidates.mentioned(page, mentioned[1])])
    return Alignment(candidates, np.concatenate([written[0], mentioned[0]]), slots, keys)


def find_text(tokens: Tokens, document: int, text: str) -> list[tuple[int, int]]:
    sought = "".join(folded_words(text))
    if not sought:
        return []
    low, high = int(tokens.letter_at[tokens.first[document]]), int(tokens.letter_at[tokens.last[document]])
    exact = list(_occurrences(tokens, sought, low, high))
    if exact:
        # "12" in "12.50" or "A12" counts only if it stands nowhere by itself.
        apart = [span for span in exact if min(tokens.break_list[edge] for edge in span) > Break.JOINED]
        return (apart or exact)[:MOST_MENTIONS]
    if not SHORTEST_FUZZY <= len(sought) <= min(LONGEST_FUZZY, 1.2 * (high - low)):
        return []
    match = fuzz.partial_ratio_alignment(sought, tokens.letters[low:high], score_cutoff=LEAST_SIMILARITY)
    if match is None:
        return []
    edges = tokens.letter_at[tokens.first[document] : tokens.last[document] + 1] - low
    near = [np.abs(edges - edge).argsort()[:3].tolist() for edge in (match.dest_start, match.dest_end)]
    similarity, start, end = max(
        (fuzz.ratio(sought, tokens.letters[low + edges[start] : low + edges[end]]), start, end)
        for start in near[0]
        for end in near[1]
    )
    first = int(tokens.first[document])
    return [(first + start, first + end)] if similarity >= LEAST_SIMILARITY else []


def _occurrences(tokens: Tokens, sought: str, low: int, high: int) -> Iterator[tuple[int, int]]:
    at, found = tokens.letters.find(sought, low, high), 0
    while at >= 0 and found < 4 * MOST_MENTIONS:
        start = int(tokens.letter_at.searchsorted(at, side="right")) - 1
        end = int(tokens.letter_at.searchsorted(at + len(sought)))
        if tokens.letter_at[start] == at and tokens.letter_at[end] == at + len(sought):
            found += 1
            yield start, end
        at = tokens.letters.find(sought, int(tokens.letter_at[start + 1]), high)
