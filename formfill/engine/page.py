"""A batch of texts, read for one form: words, lines, cues, mentions and evidence."""

import datetime
from collections.abc import Sequence, Set
from typing import get_args

import numpy as np

from formfill.engine.amounts import with_sums
from formfill.engine.arrays import Bools, Ints
from formfill.engine.evidence import Evidence
from formfill.engine.mentions import Mentions, Placed
from formfill.engine.negation import ANSWERED, REACH_ANSWER
from formfill.engine.profile import LANDMARKS, Profile
from formfill.engine.recall import Recall
from formfill.engine.results import Span
from formfill.engine.schema import Record
from formfill.engine.serial_dates import serial_dates
from formfill.engine.text import Document, ZoneKind
from formfill.engine.tokens import Break, Tokens
from formfill.engine.values import read

ZONES = get_args(ZoneKind)
SHORTEST_ECHO = 3
NO_LANDMARK = frozenset({"other", "part"})


class Page:
    def __init__(
        self,
        profile: Profile,
        evidence: Evidence,
        documents: Sequence[Document],
        days: Sequence[datetime.date],
        guarded: Bools,
        own: Sequence[Record] = (),
        holders: Set[str] = frozenset(),
    ) -> None:
        self.chained = profile.chained(holders)
        self.profile, self.documents, self.guarded = profile, documents, guarded
        texts = [document.text for document in documents]
        self.tokens = tokens = Tokens(texts)
        classes, self.cues, self.units, options = profile.spotter.find(tokens)
        self.classes = np.fromiter(classes, np.int64, tokens.size)
        lower_case = [text.islower() for text in texts]
        # In a text that is all in one case, a word's case says nothing.
        self.casing = np.array(
            [lower or 2 * text.isupper() for lower, text in zip(lower_case, texts, strict=True)], np.intp
        )
        self.recall = Recall(profile, evidence, tokens, guarded, own)

        found = self._read(days)
        self.mentions = Mentions(profile, tokens, classes, lower_case, found, options)
        self.landmarks, self.echoes = self._mark(found)
        self.zones = self._zones()

        opens = tokens.breaks >= Break.LINE
        self.line = np.add.accumulate(opens, dtype=np.intp) - 1
        self.line_starts = np.concatenate([opens.nonzero()[0], [tokens.size]])

    def source(self, start: int, end: int) -> Span:
        """Where a span of words is in the text as it was pasted."""
        return self.source_of(start, self.tokens.starts.item(start), self.tokens.ends.item(end - 1))

    def source_of_mention(self, mention: int, start: int, end: int) -> Span:
        """A table's header or a key of JSON is in no record's text, so its "yes" or "no" stands for it."""
        span = self.source(start, end)
        if span.start < span.end or ANSWERED.isdisjoint(self.mentions.tags[mention]):
            return span
        answer = end + int(self.tokens.colons[end : end + REACH_ANSWER].argmax())
        return self.source(answer, answer + 1)

    def source_of(self, word: int, low: int, high: int) -> Span:
        document = self.tokens.document.item(word)
        origin = self.tokens.origins.item(document)
        return self.documents[document].to_source(low - origin, high - origin)

    def _read(self, days: Sequence[datetime.date]) -> dict[str, list[Placed]]:
        found: dict[str, list[Placed]] = {}
        for index, (document, day) in enumerate(zip(self.documents, days, strict=True)):
            by_sort = read(
                self.profile.typed, document.text, self.profile.language, day, document.conventions
            )
            for sort, readings in by_sort.items():
                tagged = with_sums(readings) if sort == "number" else readings
                found.setdefault(sort, []).extend(
                    zip(self.tokens.covering(index, readings), tagged, strict=True)
                )
        for sort in "date", "datetime":
            if fields := self.profile.typed.get(sort):
                found.setdefault(sort, []).extend(
                    serial_dates(self.tokens, self.cues, fields, sort != "date")
                )
        return found

    def _mark(self, found: dict[str, list[Placed]]) -> tuple[Ints, Bools]:
        """Each word's place in a date, a phone number or the like; and the words that recur in an e-mail or
        web address, as people's and firms' names do."""
        tokens = self.tokens
        marks, echoes = np.zeros(tokens.size, np.intp), np.zeros(tokens.size, bool)
        cells = marks.data
        addresses: dict[int, str] = {}
        for number, sort in enumerate(LANDMARKS, 1):
            for (start, end), reading in found.get(sort, ()):
                if start < end and NO_LANDMARK.isdisjoint(reading.tags):
                    doubtful = "bare" in reading.tags or "dotted" in reading.tags
                    for word in range(start, end):
                        cells[word] = number * 8 + doubtful * 4 + (word == end - 1) * 2 + (word == start)
                    if sort in ("url", "email"):
                        document, letters = tokens.document.item(start), "".join(tokens.words[start:end])
                        addresses[document] = addresses.get(document, "")[-300:] + letters
        for document, letters in addresses.items():
            first, last = tokens.first.item(document), tokens.last.item(document)
            echoes[first:last] = [
                len(word) >= SHORTEST_ECHO and word in letters for word in tokens.words[first:last]
            ]
        return marks, echoes

    def _zones(self) -> Ints:
        """Bits for the zones that each word is in, and one for whether its text has a signature at all."""
        bits = np.zeros(self.tokens.size, dtype=np.intp)
        for index, document in enumerate(self.documents):
            if not (document.zones or document.rows):
                continue
            stretches = [(start, end, ZONES.index(kind)) for start, end, kind in document.zones]
            stretches += [(start, end, len(ZONES)) for start, end in document.tables]
            if any(zone.kind == "signature" for zone in document.zones):
                stretches.append((0, len(document.text), len(ZONES) + 1))
            for (start, end), (_, _, kind) in zip(
                self.tokens.covering(index, stretches), stretches, strict=True
            ):
                bits[start:end] |= 1 << kind
        return bits
