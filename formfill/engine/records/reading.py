"""The model's view of the parts of one document."""

import datetime
import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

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
# Characters times fields, which is what a batch's memory grows with.
BATCH = 300_000
# However short it is, a part costs about as much as this many characters.
LEAST_LENGTH = 40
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
        beginnings = [(start, min(end, start + LONGEST_PART)) for start, end in new]
        for batch in self.batches(beginnings):
            findings = Findings.of(self.decode(beginnings[index] for index in batch))
            self._found.update(zip((new[index] for index in batch), zip(*findings, strict=True), strict=True))
        return Findings(*map(np.array, zip(*(self._found[part] for part in parts), strict=True)))

    def weight(self, part: Range) -> int:
        return max(part[1] - part[0], LEAST_LENGTH) * self.profile.size

    def batches(self, parts: Sequence[Range], heaviest: int = BATCH) -> list[range]:
        """Runs of the parts' indices, of about equal weight, so that the last is not a few records alone."""
        ends = np.cumsum([0, *map(self.weight, parts)])
        shares = np.linspace(0, ends[-1], math.ceil(ends[-1] / heaviest) + 1)
        return [range(*run) for run in pairwise(np.unique(ends.searchsorted(shares)).tolist())]

    def values(self, parts: Sequence[Range]) -> Floats:
        """How many right values each part is expected to give."""
        values: Floats = self.read(parts).fields.sum(axis=1)
        return values

    def text(self, part: Range) -> str:
        return self.document.text[slice(*part)]
