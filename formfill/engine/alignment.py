"""Finding a known value in its text: exactly, by typed equality, or by RapidFuzz."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from math import isclose
from typing import NamedTuple

import numpy as np
from rapidfuzz import fuzz

from formfill.engine.arrays import Bools, Ints, Keys
from formfill.engine.candidates import FREE_TEXT, Candidates
from formfill.engine.evidence import item_keys
from formfill.engine.hashing import mix
from formfill.engine.items import Wanted, magnitude
from formfill.engine.mentions import Mentions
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
    mention_slots = Candidates.mentioned(page, np.arange(len(mentions.values))).slots(page)
    by_slot = defaultdict(list)
    for mention, slot in enumerate(mention_slots.tolist()):
        by_slot[slot].append(mention)

    rows: list[tuple[int, ...]] = []
    for index, (document, field, item) in enumerate(wanted):
        if profile.fields[field].kind in WRITTEN:
            spans = find_text(page.tokens, document, str(item))
            rows += [(index, field, start, end, FREE_TEXT) for start, end in spans]
        else:
            equal = _equal(mentions, by_slot[slots.item(index)], keys.item(index), magnitude(item))
            rows += [(index, field, mentions.starts.item(at), mentions.ends.item(at), at) for at in equal]
    items, *candidates = np.array(rows, np.intp).reshape(-1, 5).T
    return Alignment(Candidates(*candidates), items, slots, keys)


def _equal(mentions: Mentions, among: list[int], key: int, size: float) -> list[int]:
    return [at for at in among if mentions.keys.item(at) == key][:MOST_MENTIONS] or [
        at
        for at in among
        if "scaled" in mentions.tags[at] and isclose(mentions.magnitudes.item(at), size, rel_tol=ROUNDING)
    ]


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
