"""What becomes of an example when its row is edited.

Its text may hold any value that the row has lost. After an ordinary edit that value is cut out, and the
rest goes on teaching. If the edit looks like anonymising, or the value cannot be found, the example goes.
"""

import datetime
import re
import unicodedata
from collections.abc import Collection, Mapping
from itertools import filterfalse
from typing import Any

from django.conf import settings

from formfill.engine.splicing import spliced
from formfill.learning.encoding import digest, folded
from formfill.learning.sealing import (
    DIGITS,
    NAME_WORD,
    PastedText,
    Seal,
    is_broken,
    quantity_digest,
    seal_value,
)
from formfill.learning.subjects import today
from formfill.models import Example

Spans = list[tuple[int, int]]
WORD = re.compile(r"[^\W_]+")
MOST_LOST_LETTERS = 200
# Fewer figures than this turn up by chance in any telephone number.
TELLING_FIGURES = 3


def redacted(example: Example, row: Mapping[str, Any]) -> tuple[str, dict[str, Seal]] | None:
    """The example's text and seals for the row as it now is, or None if it must go."""
    text = example.text
    seals = {name: sealed for name, sealed in example.digests.items() if name in row}
    broken = [name for name, sealed in seals.items() if is_broken(sealed, row[name], text)]
    held = [row[name] for name, sealed in seals.items() if not isinstance(sealed, str)]
    cuts: Spans = []
    for name in broken:
        sealed, value = seals[name], row[name]
        if value in (None, "") or isinstance(sealed, str):
            return None
        if isinstance(sealed, dict):
            found = _old_quantity(sealed, example, held)
        else:
            found = _lost_words(sealed, folded(str(value)), text, held)
        if found is None:
            return None
        cuts += found
    paste = PastedText(text)
    return _without(cuts, text), example.digests | {name: seal_value(row[name], paste) for name in broken}


def _old_quantity(sealed: Mapping[str, Any], example: Example, held: Collection[object]) -> Spans | None:
    """Where the text spells a number, date or time that was changed. None if it may do so unrecognised."""
    from formfill.engine.text import prepare
    from formfill.engine.values import read

    still_held = set(map(quantity_digest, held))
    if sealed["digest"] in still_held:
        return []  # It was moved to the field where it belongs.
    document = prepare(example.text, lambda label: False)
    found: Spans = []
    old = None
    is_suspect = sealed["in_text"]
    sort = sealed["sort"]
    for reading in read([sort], document.text, settings.LANGUAGE_CODE, today(example.created)).get(sort, ()):
        if (value := quantity_digest(reading.value)) == sealed["digest"]:
            found.append(document.to_source(reading.start, reading.end))
            old = reading.value
        elif (reading.unit or "scaled" in reading.tags) and "other" not in reading.tags:
            is_suspect |= value not in still_held  # It may have been converted or rounded.
    if found:
        is_suspect = _has_figures_of(old, _without(found, example.text))
    return None if is_suspect else found


def _has_figures_of(value: Any, text: str) -> bool:
    """As a reference or an address may hold a number or a date of birth a second time."""
    if isinstance(value, datetime.date):
        spellings = [value.strftime(order) for order in ("%d%m%y", "%m%d%y", "%y%m%d", "%d%m%Y", "%m%d%Y")]
    else:
        spellings = DIGITS.findall(str(value))[:1]
    digits = "".join(DIGITS.findall(text))
    return any(len(figures) >= TELLING_FIGURES and figures in digits for figures in spellings)


def _lost_words(sealed: list[Any], left: str, text: str, held: Collection[object]) -> Spans | None:
    """Wherever the text has the words that were trimmed off a value. None if it was not just trimmed."""
    length, whole, *_ = sealed
    lost = length - len(left)
    if not 0 < lost < min(len(left), MOST_LOST_LETTERS):
        return None
    places = [at for at, character in enumerate(text) for part in character.casefold() if part.isalnum()]
    letters = folded(text)
    if not places or (kept := letters.find(left)) < 0:
        return None
    starts = range(max(kept - lost, 0), kept + 1)
    start = next((at for at in starts if digest(letters[at : at + length]) == whole), None)
    if start is None:
        return None
    words: list[re.Match[str]] = []
    for copy in re.finditer(re.escape(letters[start : start + length]), letters):
        first = copy.start() + kept - start
        words += WORD.finditer(text, places[copy.start()], places[first])
        words += WORD.finditer(text, places[first + len(left) - 1] + 1, places[copy.end() - 1] + 1)
    still_held = set(WORD.findall(" ".join(map(str, held)).casefold()))
    words = [word for word in words if word[0].casefold() not in still_held]
    # A name also hides inside an e-mail address. A shorter word is cut only where it was.
    names = {word[0].lower() for word in words if NAME_WORD.match(word[0])}
    words += (use for name in names for use in re.finditer(re.escape(name), text, re.IGNORECASE))
    found = [word.span() for word in words]
    rest = _without_accents(_without(found, text))
    return None if any(_without_accents(name) in rest for name in names) else found


def _without_accents(text: str) -> str:
    return "".join(filterfalse(unicodedata.combining, unicodedata.normalize("NFKD", text.casefold())))


def _without(cuts: Spans, text: str) -> str:
    return spliced(text, ((cut, "") for cut in cuts))
