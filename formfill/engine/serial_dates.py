"""Dates that a spreadsheet gave as its count of days: 45292 is 1 January 2024.

Postcodes, prices and mileages look the same, so one is read only as the whole value under a date field's
own label.
"""

import datetime
import re
from collections.abc import Iterator, Sequence

from formfill.engine.cues import Cues, Naming
from formfill.engine.mentions import Placed
from formfill.engine.tokens import Break, Tokens
from formfill.engine.values import Reading

# From 1927 to 2064. The fraction is the time of day.
SERIAL = re.compile(r"[:\t] *+([1-5][0-9]{4})(?:[.,]([0-9]{1,12}))? *(?![^\t\n\0])")
DAY_ZERO = datetime.datetime(1899, 12, 30)
DAY_MINUTES = 24 * 60
# It has one meaning in every locale, like an ISO date.
TAGS = "numeric", "iso"


def serial_dates(tokens: Tokens, cues: Cues, fields: Sequence[int], timed: bool) -> Iterator[Placed]:
    """The dates under the labels of these fields; with their times, if `timed`."""
    for match in SERIAL.finditer(tokens.text):
        start, end = tokens.starts.searchsorted([match.start(1), match.end()]).tolist()
        cue = cues.ends[1:].searchsorted(start, "right")
        # "Sales to date" is not the label "Date".
        whole_label = cues.ends[cue] == start and tokens.breaks[cues.starts[cue]] >= Break.CELL
        if whole_label and Naming.LABEL in cues.namings[cue, fields]:
            minutes = round(float(f"0.{match[2] or 0}") * DAY_MINUTES) * timed
            moment = DAY_ZERO + datetime.timedelta(days=int(match[1]), minutes=minutes)
            yield (
                (start, end),
                Reading(*match.span(1), moment if timed else moment.date(), TAGS),
            )
