"""What a number's own spelling says, whatever stands around it."""

import re
import unicodedata
from collections.abc import Iterator
from decimal import Decimal
from functools import lru_cache

from formfill.engine.values.reading import Tags

Meaning = tuple[Decimal, Tags]

FRACTIONS = "¼½¾⅓⅔⅕⅛⅜⅝⅞"
# Longer runs of digits are codes.
MAX_DIGITS = 18
MAX_LENGTH = 30
YEARS = range(1800, 2101)

_LAYOUTS = {
    mark: re.compile(
        rf"(?P<whole>[0-9]*|[1-9][0-9]{{0,2}}(?P<group>[{group}' ])(?:[0-9]{{3}}(?P=group))*[0-9]{{3}}"
        rf"|[1-9][0-9]?(?:,[0-9]{{2}})+,[0-9]{{3}})(?:[{mark}](?P<decimals>[0-9]+))?"
    )
    for mark, group in (".,", ",.")
}
# A mark or a sign tells it from a code such as "4e2".
_SCIENTIFIC = re.compile(r"[0-9](?:[.,][0-9]+e[+-]?|e[+-])([0-9]+)")
_FRACTION = re.compile(rf"(?:([0-9]+)[ -]?)??(?:([0-9]+)/([0-9]+)|([{FRACTIONS}]))")


def other_mark(mark: str) -> str:
    return "," if mark == "." else "."


@lru_cache(maxsize=4096)
def meanings(numeral: str, mark: str, settled: bool) -> tuple[Meaning, ...]:
    """The values of a numeral, first with `mark` as the decimal mark; once that is settled, only one."""
    if numeral.isdecimal():
        return ((Decimal(numeral), _whole_tags(numeral)),) if len(numeral) <= MAX_DIGITS else ()
    if fraction := _FRACTION.fullmatch(numeral):
        return _fraction(*fraction.groups())
    first, second = with_mark(numeral, mark), with_mark(numeral, other_mark(mark))
    if first and second and first[0] != second[0] and not settled:
        return first, (second[0], (*second[1], "other"))
    only = first or second
    return (only,) if only else ()


@lru_cache(maxsize=4096)
def with_mark(numeral: str, mark: str) -> Meaning | None:
    match = _LAYOUTS[mark].fullmatch(numeral)
    if not match:
        return None
    written, group, decimals = match.group("whole", "group", "decimals")
    whole, decimals = written.replace(group or ",", ""), decimals or ""
    if len(whole + decimals) > MAX_DIGITS:
        return None
    tags: Tags = ("grouped", "spaced") if group == " " else ("grouped",) if whole != written else ()
    if decimals:
        tags += ("decimals", "two-decimals") if len(decimals) == 2 else ("decimals",)
    return Decimal(f"{whole}.{decimals}"), tags + _whole_tags(whole, alone=numeral == whole)


def scientific(numeral: str) -> tuple[Meaning, ...]:
    match = _SCIENTIFIC.fullmatch(numeral)
    if not match or int(match[1]) >= MAX_DIGITS:
        return ()
    value = plain(Decimal(numeral.replace(",", ".")))
    return ((value, ("decimals",) if value % 1 else ()),)


def _whole_tags(digits: str, *, alone: bool = True) -> Tags:
    if len(digits) > 1 and digits[0] == "0":
        return ("leading-zero",)
    return ("year",) if alone and len(digits) == 4 and int(digits) in YEARS else ()


def pieces(numeral: str, start: int) -> Iterator[tuple[int, str]]:
    """The numbers in a run that is not one itself, such as "1.5,2.5" or "18.03.2027", with their starts."""
    separator = next((mark for mark in ",'." if mark in numeral), None)
    for piece in numeral.split(separator) if separator else ():
        if piece and len(piece) <= MAX_LENGTH and meanings(piece, ".", True):
            yield start, piece
        else:
            yield from pieces(piece, start)
        start += len(piece) + 1


def plain(value: Decimal) -> Decimal:
    """Without trailing zeros, and without an exponent."""
    return Decimal(f"{value.normalize():f}")


def full_year(short: int, this_year: int) -> int:
    """Two digits name a year at most twenty years ahead."""
    latest = this_year + 20
    return latest - (latest - short) % 100


def _fraction(
    whole: str | None, top: str | None, bottom: str | None, sign: str | None
) -> tuple[Meaning, ...]:
    if sign:
        top, bottom = unicodedata.normalize("NFKD", sign).split("⁄")
    if not top or not bottom or "0" in (top[0], bottom[0]) or int(top) >= int(bottom):
        return ()
    return ((plain(int(whole or 0) + round(Decimal(top) / Decimal(bottom), 6)), ("fraction",)),)
