"""Every stretch of a text that can be read as a typed value.

Readings overlap freely, and the CRF chooses among them by their tags, which are the same in every language:

any       other (not the likeliest reading of its span), part (of something longer that may be the value),
          word, range-start, range-end
number    money, percent, decimals, two-decimals, grouped, spaced (grouped by spaces), scaled, fraction,
          ordinal, year, leading-zero, negative, glued (to a letter), joined (to more digits, as in a date),
          unit:<dimension>
date      numeric, iso, compact, month-name, relative, weekday (one is named), no-year, short-year, no-day,
          past, today, future
time      meridiem, clock ("14h", "14 Uhr"), colon, dotted, bare (an hour alone), seconds, after-at
datetime  iso, aware, apart (on two lines, of which the span has one), and those of its date and its time
duration  iso, colon, compound, approximate (months and years)
email     disguised
url       scheme, www, bare, path
phone     bare (digits only), letters

The text must be clean: NFC, LF, ASCII digits, plain spaces. No reading crosses a tab or a line break.
"""

import datetime
from collections.abc import Callable, Iterable
from functools import cache
from operator import itemgetter
from pkgutil import resolve_name

from formfill.engine.conventions import UNKNOWN, Conventions
from formfill.engine.values.language import get_language
from formfill.engine.values.reading import Passage, Reading
from formfill.engine.values.units import in_unit, may_be_in, unit_named

__all__ = ["SORTS", "Reading", "in_unit", "may_be_in", "read", "unit_named"]

# Imported on first use, since compiling their patterns takes time.
SORTS = {
    "number": "numbers:read_numbers",
    "date": "dates:read_dates",
    "time": "times:read_times",
    "datetime": "datetimes:read_datetimes",
    "duration": "durations:read_durations",
    "email": "internet:read_emails",
    "url": "internet:read_urls",
    "phone": "phones:read_phones",
}

_SPAN = itemgetter(0, 1)


def read(
    sorts: Iterable[str], text: str, language: str, today: datetime.date, conventions: Conventions = UNKNOWN
) -> dict[str, list[Reading]]:
    """The readings of each sort that has any: in the order of their spans, and the likeliest first in a span.

    The language is as Django spells it: "en-gb".
    """
    passage, found = Passage(text, get_language(language), today, conventions), {}
    for sort in sorts:
        if readings := _reader(sort)(passage):
            found[sort] = sorted(readings, key=_SPAN)
    return found


@cache
def _reader(sort: str) -> Callable[[Passage], list[Reading]]:
    reader: Callable[[Passage], list[Reading]] = resolve_name(f"{__name__}.{SORTS[sort]}")
    return reader
