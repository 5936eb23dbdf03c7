"""How a writer spells dates and numbers, where that is known from outside the text at hand."""

from typing import NamedTuple


class Conventions(NamedTuple):
    """Each overrules the language's custom, but not what the text itself shows. Empty is unknown."""

    date_order: str = ""  # "dmy" or "mdy"
    decimal_mark: str = ""


UNKNOWN = Conventions()
