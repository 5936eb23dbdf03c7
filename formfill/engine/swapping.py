"""Pastes with other rows' values swapped in: real surroundings for values that came without a text."""

from collections import defaultdict
from dataclasses import replace
from itertools import pairwise

from formfill.engine.evidence import LONGEST_VALUE
from formfill.engine.items import items_of
from formfill.engine.lessons import Lesson
from formfill.engine.results import Span
from formfill.engine.schema import Example, Kind, Record
from formfill.engine.splicing import spliced


class Swapper:
    """Only free text is swapped: a number, a date or an option may be spelled in ways that no row shows."""

    def __init__(self, pastes: Lesson) -> None:
        page, (candidates, wanted, *_) = pastes.page, pastes.alignment
        self._examples, self._fields = pastes.examples, page.profile.fields
        # For each slot and each of its saved items, where the paste mentions it.
        self._mentions: dict[int, dict[int, list[Span]]] = defaultdict(lambda: defaultdict(list))
        columns = candidates.slots(page), wanted, candidates.start, candidates.end
        for slot, item, start, end in zip(*(column.tolist() for column in columns), strict=True):
            self._mentions[slot][item].append(page.source(start, end))

    def swap(self, paste: int, donor: Record) -> Example:
        example = self._examples[paste]
        values, edits = dict(example.values), list[tuple[Span, str]]()
        for slot, field in enumerate(self._fields, paste * len(self._fields)):
            mentions = self._mentions[slot].values()
            items = [item for item in items_of(donor.get(field.name)) if len(str(item)) <= LONGEST_VALUE]
            items = items[: len(mentions)]
            if field.kind is not Kind.TEXT or not items or len(items) < len(mentions):
                continue
            new = [(span, str(item)) for spans, item in zip(mentions, items, strict=True) for span in spans]
            # A list's own items may overlap too: "pork pie" and "pie".
            if all(a.end <= b.start for (a, _), (b, _) in pairwise(sorted(edits + new))):
                edits += new
                values[field.name] = tuple(items) if field.many else items[0]
        return replace(example, text=_edited(example.text, edits), values=values)


def _edited(text: str, edits: list[tuple[Span, str]]) -> str:
    edited = spliced(text, edits)
    return edited.upper() if text.isupper() else edited.lower() if text.islower() else edited
