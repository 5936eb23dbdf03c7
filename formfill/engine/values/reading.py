"""What every reader takes and gives."""

import datetime
import re
from typing import NamedTuple

from formfill.engine.conventions import UNKNOWN, Conventions
from formfill.engine.schema import Item
from formfill.engine.values.language import Language
from formfill.engine.values.patterns import fold, only_letters

Tags = tuple[str, ...]
_DIGIT = re.compile("[0-9]")


class Reading(NamedTuple):
    start: int
    end: int
    value: Item
    tags: Tags
    # The unit written beside a number: a key of `units.UNITS`.
    unit: str = ""


class Passage:
    """A text, in the forms that the readers search."""

    __slots__ = ("conventions", "folded", "has_digits", "language", "letters", "text", "today", "words")

    def __init__(
        self, text: str, language: Language, today: datetime.date, conventions: Conventions = UNKNOWN
    ) -> None:
        self.conventions = conventions
        self.text, self.language, self.today = text, language, today
        self.folded = fold(text)
        self.has_digits = bool(_DIGIT.search(text))
        # After one space, so that every word follows one.
        self.letters = b" " + only_letters(self.folded)
        # The empty word stands for those of other scripts.
        self.words = {b"", *self.letters.split()}


def rank_tags(rank: int) -> Tags:
    """Every reading of a span but the first is an alternative."""
    return ("other",) if rank else ()
