"""The model's view of the parts of one document."""

import datetime
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

import numpy as np

from formfill.engine.arrays import Floats, Keys
from formfill.engine.decoding import Decoding
from formfill.engine.findings import Findings
from formfill.engine.model import Model
from formfill.engine.profile import Profile
from formfill.engine.text import Document
from formfill.engine.text.offsets import Range

# A part is judged by its beginning.
LONGEST_PART = 4000
# Parts times fields, which is what a batch's memory grows with.
SLOTS_AT_ONCE = 2500
# A split is judged by this many of its parts.
SAMPLE = 60


def sample(parts: Sequence[Range]) -> Sequence[Range]:
    first = max(len(parts) - SAMPLE, 0) // 2
    return parts[first : first + SAMPLE]


@dataclass(frozen=True, eq=False)
class Reader:
    profile: Profile
    model: Model
    document: Document
    today: datetime.date
    trusted: bool
    _found: dict[Range, tuple[Floats, Keys, float]] = field(default_factory=dict, init=False, repr=False)

    def decode(self, parts: Iterable[Range]) -> Decoding:
        """Each part as if it had been pasted alone."""
        documents = [self.document.part(*part) for part in parts]
        return Decoding(self.profile, self.model, documents, (), self.today, self.trusted)

    def read(self, parts: Sequence[Range]) -> Findings:
        """Of one part or more. No part is decoded twice, and new ones are decoded together."""
        new = list(dict.fromkeys(part for part in parts if part not in self._found))
        at_once = SLOTS_AT_ONCE // self.profile.size + 1
        for first in range(0, len(new), at_once):
            batch = new[first : first + at_once]
            decoding = self.decode((start, min(end, start + LONGEST_PART)) for start, end in batch)
            self._found.update(zip(batch, zip(*Findings.of(decoding), strict=True), strict=True))
        return Findings(*map(np.array, zip(*(self._found[part] for part in parts), strict=True)))

    def values(self, parts: Sequence[Range]) -> Floats:
        """How many right values each part is expected to give."""
        values: Floats = self.read(parts).fields.sum(axis=1)
        return values

    def text(self, part: Range) -> str:
        return self.document.text[slice(*part)]
