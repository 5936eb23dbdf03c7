"""The model's view of the parts of one document."""

import datetime
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

import numpy as np

from formfill.engine.arrays import Floats
from formfill.engine.decoding import Decoding
from formfill.engine.findings import Findings
from formfill.engine.model import Model
from formfill.engine.profile import Profile
from formfill.engine.text import Document
from formfill.engine.text.offsets import Range

# A part is judged by its beginning.
LONGEST_PART = 4000
PARTS_AT_ONCE = 250


@dataclass(frozen=True, eq=False)
class Reader:
    profile: Profile
    model: Model
    document: Document
    today: datetime.date
    trusted: bool
    _found: dict[Range, tuple[Floats, float]] = field(default_factory=dict, repr=False)

    def decode(self, parts: Iterable[Range]) -> Decoding:
        """Each part as if it had been pasted alone."""
        documents = [self.document.part(*part) for part in parts]
        return Decoding(self.profile, self.model, documents, (), self.today, self.trusted)

    def read(self, parts: Sequence[Range]) -> Findings:
        """No part is decoded twice, and new ones are decoded together."""
        new = list(dict.fromkeys(part for part in parts if part not in self._found))
        for first in range(0, len(new), PARTS_AT_ONCE):
            batch = new[first : first + PARTS_AT_ONCE]
            decoding = self.decode((start, min(end, start + LONGEST_PART)) for start, end in batch)
            self._found.update(zip(batch, zip(*Findings.of(decoding), strict=True), strict=True))
        found = [self._found[part] for part in parts]
        fields = np.array([fields for fields, _ in found]).reshape(len(parts), self.profile.size)
        return Findings(fields, np.array([explained for _, explained in found]))

    def values(self, parts: Sequence[Range]) -> Floats:
        """How many right values each part is expected to give."""
        return self.read(parts).fields.sum(axis=1)

    def text(self, part: Range) -> str:
        return self.document.text[slice(*part)]
