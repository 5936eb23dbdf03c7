"""Phone numbers in any country's layout. They are only marked, so nothing checks that they exist."""

import re
from collections.abc import Iterator

from formfill.engine.values.reading import Passage, Reading
from formfill.engine.values.searching import hinted

_DIGITS = range(7, 16)
_GROUP = r"(?:\(\+? ?[0-9]{1,5}(?:[ -][0-9]{1,4})? ?\)|[0-9]++)"
# Where a number is worth looking for: enough digits, with only a number's marks between them.
_DENSE = re.compile(r"[0-9(+](?=(?:[-()+./·• ]{0,10}+[0-9]){6})[-0-9()+./·• ]++")
_RUN = re.compile(rf"(?:\+ ?)?{_GROUP}(?>(?:(?: ?[-./] ?| {{1,2}}|[·•]|){_GROUP})*)")
# A slash follows an area code, or else it parts two numbers.
_CHUNK = re.compile(r"[0-9(+](?:(?:[^ /]{0,6}/){0,3}[^ /]*[0-9)])?")
_WITH_LETTERS = re.compile(
    r"(?<![\w.-])(?:1[-. ])?(?:\([0-9]{3}\) ?|[0-9]{3}[-.])"
    r"(?:[0-9]{3}[-. ][A-Z]{4}|(?=[0-9]?[A-Z]{2})(?:[0-9A-Z][-.]?){6,9}[A-Z])\b"
)
_LETTERS_HINT = re.compile(r"[0-9(](?<![\w.-].)(?=[-. 0-9()]{3,14}+[A-Z])")
_DAY = "(?:[0-2]?[0-9]|3[01])"
_YEAR = "(?:19|20)[0-9]{2}"
_DATE_OR_AMOUNT = re.compile(
    rf"{_DAY}([-./]){_DAY}\1(?:{_YEAR}|[0-9]{{2}})|{_YEAR}([-./]){_DAY}\2{_DAY}|{_YEAR}[-/]{_YEAR}"
    r"|[0-9]+\.[0-9]{1,2}(?:-[0-9]+\.[0-9]{1,2})?|[1-9][0-9]?(?:\.[0-9]{3}){1,2}|[0-9]{1,2}\.[0-9]{5,}"
)
_MONEY_OR_TIME_BEFORE = re.compile(r"(?<=[$€£])|(?<=[$€£] )|(?<=[0-9][,:])(?![0-9]{3})")
_MONEY_AFTER = re.compile(r" ?[€%]|,[0-9]{2}(?![0-9])")
_BETWEEN = re.compile(r" (?:[-/]? |(?<=[-.][0-9]{4} ))")
_NOT_DIGIT = re.compile("[^0-9]")


def read_phones(passage: Passage) -> list[Reading]:
    if not passage.has_digits:
        return []
    text, folded = passage.text, passage.folded
    lettered = hinted(_WITH_LETTERS, _LETTERS_HINT, text)
    readings = [Reading(*match.span(), match[0], ("letters",)) for match in lettered]
    for dense in _DENSE.finditer(folded):
        for run in _RUN.finditer(folded, *dense.span()):
            for stretch in _stretches(run) if len(run[0]) >= _DIGITS[0] else ():
                for start, end in _numbers(folded, *stretch):
                    tags = ("bare",) if folded[start:end].isdigit() else ()
                    readings.append(Reading(start, end, text[start:end], tags))
    return readings


def _numbers(text: str, start: int, end: int) -> list[tuple[int, int]]:
    """The stretch, if it is a number; or else the numbers that stand side by side in it."""
    if _is_number(text, start, end):
        return [(start, end)]
    edges = [start, *(edge for gap in _BETWEEN.finditer(text, start, end) for edge in gap.span()), end]
    parts = list(zip(edges[::2], edges[1::2], strict=True))
    return parts if len(parts) > 1 and all(_is_number(text, *part) for part in parts) else []


def _stretches(run: re.Match[str]) -> Iterator[tuple[int, int]]:
    """What is left of a run without its dates and amounts."""
    text = run.string
    start = end = -1
    for chunk in _CHUNK.finditer(text, *run.span()):
        # After a country or area code, "555.01.99" is no date.
        follows_code = start >= 0 and text[start] in "+(0" and chunk[0].count(".") > 1
        if follows_code or not _DATE_OR_AMOUNT.fullmatch(chunk[0]):
            start, end = chunk.start() if start < 0 else start, chunk.end()
        elif start >= 0:
            yield start, end
            start = -1
    if start >= 0:
        yield start, end


def _is_number(text: str, start: int, end: int) -> bool:
    number = text[start:end]
    return (
        len(_NOT_DIGIT.sub("", number)) in _DIGITS
        and number.count("(") == number.count(")")
        and not (_MONEY_OR_TIME_BEFORE.match(text, start) or _MONEY_AFTER.match(text, end))
    )
