"""Numbers, with what stands beside them: signs, multipliers, currencies, units and ranges."""

import re
from collections.abc import Iterable
from decimal import Decimal

from formfill.engine.values.language import Language, get_language, per_language
from formfill.engine.values.number_words import get_number_words
from formfill.engine.values.numerals import (
    FRACTIONS,
    MAX_LENGTH,
    Meaning,
    full_year,
    meanings,
    other_mark,
    pieces,
    plain,
    with_mark,
)
from formfill.engine.values.patterns import LETTER, WORD_END, any_of, fold
from formfill.engine.values.reading import Context, Reading, Tags
from formfill.engine.values.units import UNITS

CURRENCY_SIGN = "[$¢£¥\u20a0-\u20bf฿￥元円]"

# A run of digits and marks, and then what may make a longer number of it.
_NUMERAL = re.compile(
    rf"([0-9{FRACTIONS}](?:(?<=[0-9])[0-9]*+(?:[.,'][0-9]++)*+)?)"
    r"(?=((?: [0-9]{3}){1,4}(?:[.,][0-9]{1,4})?(?![0-9])"
    r"|(?:[ -][0-9]{1,2})?/[0-9]{1,2}(?![0-9]|/[0-9])"
    rf"| ?[{FRACTIONS}]|€[0-9]{{2}}(?![0-9])|,-)|)"
)
# More digits, as in a date or a phone number, mean that a dash joins no range.
_CHAIN = re.compile("[-/:][0-9]")
_BULLET = re.compile(r"(?m:^)-[0-9]+ ?[a-z]")


class _Surroundings:
    """A language's patterns for the two sides of a number. `before` reads the text backwards."""

    def __init__(self, language: Language) -> None:
        self.scales = {word: Decimal(size) for word, size in language.meanings("scales").items()}
        currencies = language.words("currency_codes")
        self.marks: dict[str, tuple[Tags, str]] = {
            **{
                word: ((f"unit:{UNITS[unit].dimension}",), unit)
                for word, unit in language.meanings("units").items()
            },
            **dict.fromkeys(currencies | language.words("currencies"), (("money",), "")),
            **dict.fromkeys(language.words("percent"), (("percent",), "")),
        }
        end = rf"(?:{WORD_END}|(?<![a-z])|(?=x[0-9]))"
        self.after = re.compile(
            rf"(?P<scale> ?{any_of(self.scales)}{end}(?![²³]|[23]\b|(?<=m)\^))?"
            rf"(?:(?P<ordinal>{language.pattern('ordinal_endings')}{WORD_END})"
            rf"|\+?[ -]?(?:(?P<sign>{CURRENCY_SIGN})(?![0-9])|(?P<mark>{any_of(self.marks)}){end}))?"
            rf"(?:(?P<link> ?(?:[-~]{{1,2}}|{language.pattern('until')}|(?P<both>{language.pattern('and')})) ?"
            rf"(?:[a-z]{{0,2}}{CURRENCY_SIGN} ?|{any_of(currencies)} ?)?)(?=[0-9]))?"
            rf"(?:(?<=[0-9])(?=(?P<glued>{LETTER})|(?P<joined>[-/:][0-9])))?"
        )
        self.before = re.compile(
            rf"(?P<minus>-(?![^\s(:=$€£])(?! [0-9]))?"
            rf"(?P<money> ?(?:{CURRENCY_SIGN}|\.?{any_of(code[::-1] for code in currencies)}{WORD_END}))?"
            rf"(?(money)(?P<owed>-(?![^\s(:=])(?! [0-9]))?|(?(minus)|(?:(?P<glued>{LETTER})|(?P<joined>[-/:][0-9]))?))"
        )
        self.between = re.compile(
            rf"[^0-9\n]{{0,5}}?\b{any_of(word[::-1] for word in language.words('between'))}\b"
        )


_get_surroundings = per_language(_Surroundings)


def read_numbers(text: str, context: Context) -> list[Reading]:
    return _NumberReader(text, context).read()


class _NumberReader:
    def __init__(self, text: str, context: Context) -> None:
        self.original = text
        self.text = fold(text)
        self.backwards = self.text[::-1]
        self.today = context.today
        self.language = get_language(context.language)
        self.sides = _get_surroundings(self.language)
        self.readings: list[Reading] = []
        # For each number that a range's connector follows: its readings, and where the next number starts.
        self.links: list[tuple[range, int]] = []
        # The readings that start at each place and take in most, with their multiplier.
        self.longest: dict[int, tuple[range, Decimal | None]] = {}

    def read(self) -> list[Reading]:
        matches = list(_NUMERAL.finditer(self.text))
        self.mark, self.settled = self._decimal_mark(matches)
        covered = 0
        for match in matches:
            start, end = match.span()
            numeral, more = match.groups()
            if more == ",-" and len(numeral) <= MAX_LENGTH:
                self._add(start, end, meanings(numeral, ",", True), ("money",))
                continue
            inside = start < covered
            if more and not inside and self._add_longer(start, numeral, more):
                covered, inside = end + len(more), True
            self._add_numeral(start, numeral, ("part",) if inside else ())
        for start, end, value, tags in get_number_words(self.language).find(self.text):
            self._add(start, end, ((value, tags),))
        for indices, following in self.links:
            self._mark_range(indices, following)
        return self.readings

    def _decimal_mark(self, matches: Iterable[re.Match[str]]) -> tuple[str, bool]:
        """The decimal mark, and whether the text settles it.

        Only a clear case overrules the locale, since Germans too write "2.0 TDI, 85.000 km".
        """
        usual = self.language.decimal_mark
        agrees = differs = False
        for match in matches:
            numeral = match[1]
            if numeral.isdigit() or len(numeral) > MAX_LENGTH:
                continue
            expected, unexpected = with_mark(numeral, usual), with_mark(numeral, other_mark(usual))
            if expected and not unexpected:
                agrees = True
            elif unexpected and not expected:
                tags = unexpected[1]
                differs |= "grouped" in tags or ("two-decimals" in tags and self._is_money(*match.span()))
        return (other_mark(usual) if differs and not agrees else usual), agrees != differs

    def _is_money(self, start: int, end: int) -> bool:
        before, after = self._sides(start, end)
        return bool(
            before["money"] or after["sign"] or "money" in self.sides.marks.get(after["mark"], [()])[0]
        )

    def _sides(self, start: int, end: int) -> tuple[re.Match[str], re.Match[str]]:
        before = self.sides.before.match(self.backwards, len(self.text) - start)
        after = self.sides.after.match(self.text, end)
        assert before and after  # noqa: PT018 (both patterns match the empty string)
        return before, after

    def _add_longer(self, start: int, numeral: str, more: str) -> bool:
        """Add "2 150", "1 1/2" or "246€40", if that is what the numeral starts."""
        if len(numeral) > MAX_LENGTH or self.text[start - 1 : start] == "/":
            return False
        end = start + len(numeral) + len(more)
        if more[0] == "€":
            return self._add(start, end, meanings(f"{numeral},{more[1:]}", ",", True), ("money",))
        return self._add(start, end, meanings(numeral + more, self.mark, self.settled))

    def _add_numeral(self, start: int, numeral: str, tags: Tags) -> None:
        end = start + len(numeral)
        lead = self.text[start - 1 : start]
        if lead in (".", "'") and numeral.isdigit() and len(numeral) <= MAX_LENGTH:
            self._add_abbreviated(start - 1, lead + numeral)
        if len(numeral) > MAX_LENGTH or not self._add(
            start, end, meanings(numeral, self.mark, self.settled), tags
        ):
            for position, piece in pieces(numeral, start):
                self._add(position, position + len(piece), meanings(piece, self.mark, True), ("part",))

    def _add_abbreviated(self, start: int, numeral: str) -> None:
        """Add ".64" or "'13"."""
        lead, end = self.text[start - 1 : start], start + len(numeral)
        if lead.isalnum() or lead == ".":
            return
        if numeral[0] == ".":
            self._add(start, end, meanings(numeral, ".", True))
        elif len(numeral) == 3:
            self._add(start, end, ((Decimal(full_year(int(numeral[1:]), self.today.year)), ("year",)),))

    def _add(self, start: int, end: int, found: tuple[Meaning, ...], tags: Tags = ()) -> bool:
        if not found:
            return False
        before, after = self._sides(start, end)
        minus, money, owed, glued, joined = before.groups()
        scale_word, ordinal, sign, mark, link, both, glued_after, joined_after = after.groups()
        scale, unit = None, ""
        if scale_word:
            scale = self.sides.scales[scale_word.lstrip()]
            # A small "m" is metres, except in an amount of money.
            if self.original[end : after.end("scale")].lstrip() == "m" and not (money or sign):
                scale, mark = None, "m"
        if mark:
            mark_tags, unit = self.sides.marks[mark]
            tags += mark_tags
        if (money or sign) and "money" not in tags:
            tags += ("money",)
        if ordinal:
            tags += ("ordinal",)
        if glued or glued_after or (self.text[end : end + 1].isalpha() and not scale):
            tags += ("glued",)
        if joined or joined_after:
            tags += ("joined",)

        readings = self.readings
        if scale:
            readings += [Reading(start, end, value, (*own, *_with(tags, "part"))) for value, own in found]
            found = tuple((plain(value * scale), _scaled(own)) for value, own in found)
            end = after.end("scale")
        if (minus or owed) and not _BULLET.match(self.text, start - 1):
            first = start - 1 if minus else start - len(before[0])
            readings += [Reading(first, end, -value, (*own, *tags, "negative"), unit) for value, own in found]
            tags = _with(tags, "part")
        first = len(readings)
        for value, own in found:
            readings.append(Reading(start, end, value, own + tags, unit))
        indices = range(first, len(readings))
        self.longest.setdefault(start, (indices, scale))
        if link and (not both or self.sides.between.match(self.backwards, len(self.text) - start)):
            self.links.append((indices, after.end("link")))
        return True

    def _mark_range(self, lows: range, following: int) -> None:
        """Tag both ends, and let the start share the multiplier, the unit and the currency of the end."""
        if following not in self.longest:
            return
        highs, scale = self.longest[following]
        readings = self.readings
        low, high = readings[lows[0]], readings[highs[0]]
        assert isinstance(low.value, Decimal) and isinstance(high.value, Decimal)  # noqa: PT018
        if (
            low.value >= high.value
            or _CHAIN.match(self.text, high.end)
            or _CHAIN.match(self.backwards, len(self.text) - low.start)
        ):
            return
        shared = [tag for tag in high.tags if tag in ("money", "percent") or tag.startswith("unit:")]
        for index in lows:
            tags = _with(readings[index].tags, "range-start", *(() if low.unit else shared))
            readings[index] = readings[index]._replace(tags=tags, unit=low.unit or high.unit)
        if scale and "scaled" not in low.tags and low.value * scale < high.value:
            unscaled = readings[lows[0]]
            readings[lows[0]] = unscaled._replace(value=plain(low.value * scale), tags=_scaled(unscaled.tags))
            readings.append(unscaled._replace(tags=_with(unscaled.tags, "other")))
        for index in highs:
            tags = _with(readings[index].tags, "range-end", *(tag for tag in low.tags if tag == "money"))
            readings[index] = readings[index]._replace(tags=tags)


def _with(tags: Tags, *more: str) -> Tags:
    return tuple(dict.fromkeys(tags + more))


def _scaled(tags: Tags) -> Tags:
    return (*(tag for tag in tags if tag not in ("decimals", "two-decimals", "year")), "scaled")
