"""Phone numbers in any country's layout. The pattern decides, since fictional numbers are not valid."""

import re
from collections.abc import Iterator
from functools import lru_cache

import phonenumbers
from phonenumbers import PhoneNumberType

from formfill.engine.values.language import Language, per_language
from formfill.engine.values.reading import Passage, Reading, Tags
from formfill.engine.values.searching import hinted

_DIGITS = range(7, 16)
_GROUP = r"(?:\(\+? ?[0-9]{1,5}(?:[ -][0-9]{1,4})? ?\)|[0-9]++)"
# Where a number is worth looking for.
_DENSE = re.compile(r"[0-9(+][-0-9()+./·• ]{6,}")
_RUN = re.compile(rf"(?:\+ ?)?{_GROUP}(?:(?: ?[-./] ?| {{1,2}}|[·•]|){_GROUP})*+")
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
_NOT_DIGIT = re.compile("[^0-9]")
_MOST_CHUNKS = 8


def read_phones(passage: Passage) -> list[Reading]:
    text, folded, language = passage.text, passage.folded, passage.language
    lettered = hinted(_WITH_LETTERS, _LETTERS_HINT, text)
    readings = [Reading(*match.span(), match[0], ("letters",)) for match in lettered]
    for run in (run for dense in _DENSE.finditer(folded) for run in _RUN.finditer(folded, *dense.span())):
        if len(run[0]) < _DIGITS[0]:
            continue
        for chunks in _stretches(run):
            for start, end, tags in _numbers(folded, chunks, language.region):
                readings.append(Reading(start, end, text[start:end], tags))
                if extension := _extension(language).match(folded, end):
                    end = extension.end()
                    readings.append(Reading(start, end, text[start:end], (*tags, "extension")))
    return readings


def _stretches(run: re.Match[str]) -> Iterator[list[tuple[int, int]]]:
    """The spans between a run's spaces, in lists that dates and amounts divide."""
    text = run.string
    chunks: list[tuple[int, int]] = []
    for chunk in _CHUNK.finditer(text, *run.span()):
        # After a country or area code, "555.01.99" is no date.
        follows_code = chunks and text[chunks[0][0]] in "+(0" and chunk[0].count(".") > 1
        if _DATE_OR_AMOUNT.fullmatch(chunk[0]) and not follows_code:
            yield chunks
            chunks = []
        else:
            chunks.append(chunk.span())
    yield chunks


def _numbers(text: str, chunks: list[tuple[int, int]], region: str) -> Iterator[tuple[int, int, Tags]]:
    """The whole stretch; unless that is a valid number, also its parts, since a postcode may adjoin one."""
    if not chunks:
        return
    start, end = chunks[0][0], chunks[-1][1]
    if _MONEY_OR_TIME_BEFORE.match(text, start) or _MONEY_AFTER.match(text, end):
        return
    whole = _tags(text[start:end], region)
    if whole is not None:
        yield start, end, whole
    if len(chunks) == 1 or "valid" in (whole or ()):
        return
    parts = [(start, last) for _, last in chunks[:_MOST_CHUNKS]] + [
        (first, end) for first, _ in chunks[-_MOST_CHUNKS:]
    ]
    for first, last in dict.fromkeys(parts + chunks):
        tags = _tags(text[first:last], region) if _DIGITS[0] <= last - first < end - start else None
        if tags is not None and (whole is None or "possible" in tags):
            yield first, last, (*tags, "part")


def _tags(number: str, region: str) -> Tags | None:
    digits = _NOT_DIGIT.sub("", number)
    if len(digits) not in _DIGITS or number.count("(") != number.count(")"):
        return None
    if number.startswith(("+", "(+")):
        return ("international", *_standing(f"+{digits}", region))
    return ("bare", *_standing(digits, region)) if number == digits else _standing(digits, region)


@lru_cache(maxsize=1024)
def _standing(digits: str, region: str) -> Tags:
    if digits[0] not in "+0" and len(digits) not in _national_lengths(region):
        return ()
    try:
        number = phonenumbers.parse(digits, region)
    except phonenumbers.NumberParseException:
        return ()
    if phonenumbers.is_possible_number_with_reason(number) != phonenumbers.ValidationResult.IS_POSSIBLE:
        return ()
    kind = phonenumbers.number_type(number)
    if kind == PhoneNumberType.UNKNOWN:
        return ("possible",)
    return ("possible", "valid", "mobile") if kind == PhoneNumberType.MOBILE else ("possible", "valid")


@lru_cache(maxsize=256)
def _national_lengths(region: str) -> set[int]:
    """With or without a trunk prefix. Checking these spares most of the slow parsing."""
    metadata = phonenumbers.PhoneMetadata.metadata_for_region(region)
    lengths = metadata.general_desc.possible_length if metadata and metadata.general_desc else ()
    return {length + prefix for length in lengths for prefix in (0, 1)}


@per_language
def _extension(language: Language) -> re.Pattern[str]:
    return re.compile(rf",? ?(\()?{language.pattern('extension')}[.:]? ?[0-9]{{1,6}}(?![0-9])(?(1)\))")
