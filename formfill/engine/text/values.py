"""Writing one unwrapped value, so that it stays on its line."""

import re
from collections.abc import Callable

from formfill.engine.text.offsets import Writer

_CAMEL = re.compile(r"(?<=[a-z])(?=[A-Z][a-z]|[A-Z]{2})|(?<=[A-Z]{2})(?=[A-Z][a-z]{2})")
_BREAKS = re.compile(r"[\n\r\v\f\x85\u2028\u2029]")
MAX_LABEL = 80


def label_words(key: str) -> str:
    """A key or header cell as words: "firstName" and "first_name" both give two."""
    return " ".join(_CAMEL.sub(" ", key[:MAX_LABEL]).replace("_", " ").split()).rstrip(": ")


def write_value(
    writer: Writer, start: int, end: int, escapes: re.Pattern[str], decode: Callable[[str], str]
) -> None:
    """Write `start:end` of the source with its `escapes` decoded, and its lines parted by commas."""

    def replace(match: re.Match[str]) -> str:
        text = decode(match[0])
        if not text.isspace():
            return " ".join(_BREAKS.split(text)).replace("\t", " ")
        if match.start() == start or match.end() == end:
            return ""
        return ", " if _BREAKS.search(text) and writer.source[match.start() - 1].isalnum() else " "

    writer.skip_to(start)
    writer.substitute_to(end, escapes, replace)
