"""A batch of texts, read for one form: words, lines, cues, mentions and evidence."""

import datetime
from collections.abc import Sequence
from typing import get_args

import numpy as np

from formfill.engine.arrays import Bools, Ints
from formfill.engine.cues import Cues
from formfill.engine.evidence import Evidence
from formfill.engine.mentions import LANDMARKS, SORTS, Found, Mentions
from formfill.engine.profile import Profile
from formfill.engine.recall import Recall
from formfill.engine.results import Span
from formfill.engine.schema import Record
from formfill.engine.text import Document, ZoneKind
from formfill.engine.tokens import Break, Tokens
from formfill.engine.values import Context

ZONES = get_args(ZoneKind)
SHORTEST_ECHO = 3


class Page:
    def __init__(
        self,
        profile: Profile,
        evidence: Evidence,
        documents: Sequence[Document],
        days: Sequence[datetime.date],
        guarded: Bools,
        own: Sequence[Record] = (),
    ) -> None:
        self.profile, self.documents, self.guarded = profile, documents, guarded
        texts = [document.text for document in documents]
        self.tokens = tokens = Tokens(texts)
        self.classes = profile.lexicon.classes(tokens)
        # In a text that is all in one case, a word's case says nothing.
        self.casing = np.array([1 if text.islower() else 2 * text.isupper() for text in texts])
        self.recall = Recall(profile, evidence, tokens, guarded, own)
        self.cues = Cues(profile, tokens, self.classes, profile.lexicon.cues, profile.labels.find(tokens))
        self.units = Cues(profile, tokens, self.classes, profile.lexicon.units, [])

        contexts = [Context(profile.language, day) for day in days]
        sorts = dict.fromkeys(
            [*LANDMARKS, *(SORTS[field.kind] for field in profile.fields if field.kind in SORTS)]
        )
        found = {sort: Found(sort, tokens, texts, contexts) for sort in sorts}
        self.mentions = Mentions(profile, tokens, self.classes, self.casing == 1, found)
        self.landmarks, self.echoes = self._mark(found)
        self.zones = self._zones()

        opens = tokens.breaks >= Break.LINE
        self.line = opens.cumsum() - 1
        self.line_starts = np.append(np.flatnonzero(opens), tokens.size)

    def source(self, start: int, end: int) -> Span:
        """Where a span of words is in the text as it was pasted."""
        return self.source_of(start, int(self.tokens.starts[start]), int(self.tokens.ends[end - 1]))

    def source_of(self, word: int, low: int, high: int) -> Span:
        document = int(self.tokens.document[word])
        origin = int(self.tokens.origins[document])
        return self.documents[document].to_source(low - origin, high - origin)

    def _mark(self, found: dict[str, Found]) -> tuple[Ints, Bools]:
        """Each word's place in a date, a phone number or the like; and the words that recur in an e-mail or
        web address, as people's and firms' names do."""
        tokens = self.tokens
        marks = [0] * tokens.size
        addresses: dict[int, str] = {}
        for number, sort in enumerate(LANDMARKS, 1):
            if not found[sort].readings:
                continue
            spans = zip(
                found[sort].starts.tolist(), found[sort].ends.tolist(), found[sort].readings, strict=True
            )
            for start, end, reading in spans:
                if start < end and not {"other", "part", "extension"}.intersection(reading.tags):
                    doubtful = "bare" in reading.tags or "dotted" in reading.tags
                    marks[start:end] = [number * 8 + doubtful * 4] * (end - start)
                    marks[start] += 1
                    marks[end - 1] += 2
                    if sort in ("url", "email"):
                        document = int(tokens.document[start])
                        addresses[document] = addresses.get(document, "")[-300:] + "".join(
                            tokens.words[start:end]
                        )
        echoes = np.zeros(tokens.size, dtype=bool)
        for document, letters in addresses.items():
            first, last = tokens.first[document], tokens.last[document]
            echoes[first:last] = [
                len(word) >= SHORTEST_ECHO and word in letters for word in tokens.words[first:last]
            ]
        return np.array(marks, dtype=np.intp), echoes

    def _zones(self) -> Ints:
        """Bits for the zones that each word is in, and one for whether its text has a signature at all."""
        tokens = self.tokens
        bits = np.zeros(tokens.size, dtype=np.intp)
        for index, document in enumerate(self.documents):
            stretches = [(start, end, ZONES.index(kind)) for start, end, kind in document.zones]
            stretches += [(start, end, len(ZONES)) for start, end in document.tables]
            if any(zone.kind == "signature" for zone in document.zones):
                stretches.append((0, len(document.text), len(ZONES) + 1))
            if stretches:
                starts, ends, kinds = np.array(stretches).T
                starts, ends = tokens.covering(starts + tokens.origins[index], ends + tokens.origins[index])
                for start, end, kind in zip(starts.tolist(), ends.tolist(), kinds.tolist(), strict=True):
                    bits[start:end] |= 1 << kind
        return bits
