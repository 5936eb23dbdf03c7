"""Noticing that a text which was pasted as one record holds several.

Cutting one record short is far worse than missing a list, so every test here leans towards one.
"""

from collections import defaultdict
from dataclasses import replace

import numpy as np

from formfill.engine.decoding import Decoding
from formfill.engine.records.boundaries import find_records
from formfill.engine.records.listing import list_odds
from formfill.engine.records.reading import Reader, sample
from formfill.engine.results import MAX_RECORDS
from formfill.engine.text.offsets import Range
from formfill.engine.text.records import candidate_splits, written_lines

# More than this share of the filled fields must have likely values that are this share of the text apart.
CONTESTED, SPREAD = 0.5, 0.3
# Or on this many lines, since the few values that are kept of a long list may be neighbours.
MANY_LINES = 6
# Likely values must also be this share of the words, unless a field has about as many as are ever kept.
DENSE, CROWDED = 0.45, 5
# Of a text with this many lines so few values are kept that each of their mentions must count.
LONG = 100
LIKELY_ODDS = 0.5
# The log-odds that a list needs, and that a pair does: a letter has a sender and a recipient.
PLAINLY, PLAINLY_TWO = 1.5, 3.5
IN_ROWS = 0.75


def first_of_several(reader: Reader, whole: Decoding) -> tuple[Range, int] | None:
    """The first record and the number of the others, if there plainly are any."""
    document = reader.document
    if "\n" not in document.text or not (document.tables or _is_contested(whole)):
        return None
    if rows := next((split.parts for split in candidate_splits(document) if split.certain), None):
        # Under a title that has values of its own, the rows are line items.
        found = reader.read([(0, len(document.text))]).fields[0]
        in_rows = np.minimum(reader.read(sample(rows)).fields.max(axis=0), found).sum()
        return (rows[0], len(rows) - 1) if in_rows > IN_ROWS * found.sum() else None
    if any(zone.kind in ("quoted", "header") for zone in document.zones):
        return None
    # Beyond the most lines that could be filled, the number is an estimate.
    lines = written_lines(document.text)
    if len(lines) > MAX_RECORDS:
        reader = replace(reader, document=document.part(0, lines[MAX_RECORDS - 1][1]))
    parts = find_records(reader)
    if len(parts) < 2 or list_odds(reader, parts) < (PLAINLY if len(parts) > 2 else PLAINLY_TWO):
        return None
    return parts[0], round(len(parts) * max(len(lines) / MAX_RECORDS, 1)) - 1


def _is_contested(whole: Decoding) -> bool:
    """Asked of nearly every fill, so it uses only what is at hand."""
    beliefs, profile = whole.beliefs, whole.page.profile
    slot, words, length = beliefs.contenders.slot, beliefs.contenders.words, whole.page.tokens.lengths[0]
    likely = (np.bincount(beliefs.contender, beliefs.odds) > LIKELY_ODDS) & whole.page.chained[slot]
    single = likely & ~profile.many[slot]
    starts = defaultdict(list)
    is_long = whole.page.line[-1] >= LONG
    mentions = beliefs.candidates.take(
        single[beliefs.contender] if is_long else beliefs.contenders.best[single]
    )
    for field, start in zip(mentions.field.tolist(), mentions.start.tolist(), strict=True):
        if field not in whole.pins:
            starts[field].append(start)
    # Rivals that stand close together are readings of one value.
    contested = sum(
        max(each) - min(each) >= SPREAD * length
        or (len(each) >= MANY_LINES and len(set(whole.page.line[each].tolist())) >= MANY_LINES)
        for each in starts.values()
    )
    if contested <= CONTESTED * len(starts):
        return False
    return bool(words[likely].sum() >= DENSE * length or max(map(len, starts.values())) >= CROWDED)
