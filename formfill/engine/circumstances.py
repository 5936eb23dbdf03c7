"""How a value stands in its text. The CRF has weighed all this, but calibration may weigh it again."""

from typing import NamedTuple, Self

from formfill.engine.arrays import Bools
from formfill.engine.candidates import Candidates
from formfill.engine.cues import Naming
from formfill.engine.page import ZONES, Page

ASIDE = 1 << ZONES.index("quoted") | 1 << ZONES.index("disclaimer")


class Circumstances(NamedTuple):
    named: Bools  # it stands by a word for its field, or by its unit
    labelled: Bools  # it follows "Label:"
    whole: Bools  # ...with the field's own label, and runs to the end of the line
    partial: Bools  # only part of an option's label is there
    denied: Bools  # the text says no to this option, or gives this number a unit of the wrong sort
    aside: Bools  # it is in a quoted reply or a disclaimer
    swappable: Bools  # it is a date whose day and month could be the other way round

    @classmethod
    def of(cls, page: Page, candidates: Candidates) -> Self:
        field, start, end, mention = candidates
        cues, units, mentions = page.cues, page.units, page.mentions
        cue, unit = cues.ends[1:].searchsorted(start, "right"), units.starts.searchsorted(end)
        naming = cues.namings[cue, field] * (cues.ends[cue] == start)
        cued = naming >= Naming.SHARED
        measured = (units.starts[unit] == end) & (units.namings[unit, field] >= Naming.SHARED)
        labelled = cued & (page.tokens.colons[start] > 0)
        whole = labelled & (naming == Naming.LABEL) & (end == page.line_starts[1:][page.line[start]])
        aside = page.zones[start] & ASIDE > 0
        partial, denied = mentions.partial[mention], mentions.refused[mention]
        return cls(cued | measured, labelled, whole, partial, denied, aside, mentions.swappable[mention])
