"""Telling an edit that erases a saved value from an ordinary one, without keeping the value.

A text may hold whatever was saved after it, so its example must go once the row has lost any of that.
"""

import re
from typing import Any

from django.db.models import Model

from formfill.engine.schema import Kind
from formfill.learning.encoding import digest, folded
from formfill.schema import Adapter

# A digest of the value; for a text, its length and digests of the whole and of each half; or ANY_ROW.
Seal = str | list[Any]
ANY_ROW = "*"
NAME_WORD = re.compile(r"\w{3,}")


def may_be_personal(adapter: Adapter) -> bool:
    column = adapter.control.model_field
    if column is None or column.many_to_many:
        return False
    return column.is_relation or adapter.kind not in (Kind.BOOLEAN, Kind.CHOICE)


def seal(adapter: Adapter, saved: object, cleaned: object, text: str) -> Seal:
    """`saved` is what the column holds, and `cleaned` what the form gave."""
    if adapter.kind is Kind.CHOICE and isinstance(cleaned, Model):
        # A row that the text never names, such as a status or an owner, may give way to another.
        words, text = NAME_WORD.findall(adapter.control.option_label(cleaned).casefold()), text.casefold()
        return ANY_ROW if words and not any(word in text for word in words) else digest(saved)
    if isinstance(saved, str) and adapter.is_stored and adapter.kind is not Kind.CHOICE:
        letters = folded(saved)
        return [len(letters), *_digests(letters, len(letters))]
    return digest(saved)


def is_broken(sealed: Seal, value: object, text: str) -> bool:
    """Whether the column, which now holds `value`, has lost what was sealed."""
    if value is None:
        return True
    if isinstance(sealed, str):
        return sealed not in (ANY_ROW, digest(value))
    length, whole, head, tail = sealed
    letters = folded(str(value))
    start, new_head, new_tail = _digests(letters, length)
    if start == whole:
        return False  # At most respaced, recased or added to.
    # A slip was mended if half the value still stands, and the rest now reads as the text does.
    is_alike = len(letters) >= max(length - 1, 4) and (new_head == head or new_tail == tail)
    return not (is_alike and letters in folded(text))


def _digests(letters: str, length: int) -> tuple[str, str, str]:
    half = max(length // 2, 2)
    return digest(letters[:length]), digest(letters[:half]), digest(letters[-half:])
