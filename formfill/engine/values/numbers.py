"""Numbers, with what stands beside them: signs, multipliers, currencies, units and ranges."""

import re
from decimal import Decimal

from formfill.engine.values.accounting import with_ledger_signs
from formfill.engine.values.number_sides import JOINED, get_sides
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
    scientific,
    with_mark,
)
from formfill.engine.values.reading import Passage, Reading, Tags

# A run of digits and marks, and then what may make a longer number of it.
_NUMERAL = re.compile(
    rf"([0-9{FRACTIONS}](?:(?<=[0-9])[0-9]*+(?>(?:[.,'][0-9]++)*))?)"
    r"(?=((?: [0-9]{3}){1,4}(?:[.,][0-9]{1,4})?(?![0-9])"
    r"|(?:[ -][0-9]{1,2})?/[0-9]{1,2}(?![0-9]|/[0-9])"
    rf"| ?[{FRACTIONS}]|€[0-9]{{2}}(?![0-9])|,-"
    r"|e[+-]?[0-9]{1,3}(?![0-9a-z]))|)"
)
# What East Asian numbers add after their ten thousands: "1万5000", "3만 5천".
_REST = re.compile(
    r"(?<=[万萬만億亿억])(?: ?(?=[0-9]{1,4}[千천万萬만])|(?=[0-9]{3}))"
    r"([0-9]{1,4}+)(?![0-9])([千천万萬만]?)"
)
_BULLET = re.compile(r"(?m:^)-[0-9]+ ?[a-z]")
# After a label, or before decimals within a line. Another dash may only part items, as in "Golf -120k".
_SURELY_SIGNED = re.compile(r"(?<=[:=] )-|(?<=[:=])-|(?<=[^\n])-[0-9]++[.,](?![0-9]{3}\b)[0-9]")


def read_numbers(passage: Passage) -> list[Reading]:
    return with_ledger_signs(_NumberReader(passage).read(), passage.folded)


def shown_decimal_mark(passage: Passage) -> str:
    """The decimal mark that the text's own numbers settle, if they do."""
    reader = _NumberReader(passage)
    return reader.mark if reader.settled else ""


class _NumberReader:
    def __init__(self, passage: Passage) -> None:
        self.passage = passage
        self.text = passage.folded
        self.backwards = self.text[::-1]
        self.language = passage.language
        self.sides = get_sides(self.language)
        self.readings: list[Reading] = []
        self.numerals = list(_NUMERAL.finditer(self.text))
        self.mark, self.settled = self._decimal_mark()
        # Where a range's connector ends: the indices of the readings before it.
        self.links: dict[int, range] = {}
        # Where a number starts: the indices of its longest readings, and their multiplier.
        self.longest: dict[int, tuple[range, Decimal | None]] = {}
        # Where a unit or a multiplier ends, which may look like a number itself: "m2", "million".
        self.taken: set[int] = set()

    def read(self) -> list[Reading]:
        covered = 0
        for match in self.numerals:
            start, end = match.span()
            numeral, more = match.groups()
            if more == ",-" and len(numeral) <= MAX_LENGTH:
                self._add(start, end, meanings(numeral, ",", True), ("money",))
                continue
            if more and start >= covered and self._add_longer(start, numeral, more):
                covered = end + len(more)
            self._add_numeral(start, numeral, start < covered or end in self.taken)
        for start, end, value, tags in get_number_words(self.language).find(self.passage):
            self._add(start, end, ((value, tags),), ("part",) if end in self.taken else ())
        for following, lows in self.links.items():
            if following in self.longest:
                self._mark_range(lows, *self.longest[following])
        return self.readings

    def _decimal_mark(self) -> tuple[str, bool]:
        """The decimal mark, and whether the text settles it.

        Only a clear case overrules the locale, since Germans too write "2.0 TDI, 85.000 km".
        """
        usual = self.language.decimal_mark
        agrees = differs = False
        for match in self.numerals:
            numeral = match[1]
            if numeral.isdigit() or len(numeral) > MAX_LENGTH:
                continue
            expected, unexpected = with_mark(numeral, usual), with_mark(numeral, other_mark(usual))
            if expected and not unexpected:
                agrees = True
            elif unexpected and not expected:
                tags = unexpected[1]
                differs |= "grouped" in tags or ("two-decimals" in tags and self._is_money(*match.span()))
        if not (agrees or differs) and (known := self.passage.conventions.decimal_mark):
            return known, True
        return (other_mark(usual) if differs and not agrees else usual), agrees != differs

    def _is_money(self, start: int, end: int) -> bool:
        before, after = self._sides(start, end)
        tags, _ = self.sides.marks.get(after["mark"], ((), ""))
        return bool(before["money"] or after["sign"] or "money" in tags)

    def _sides(self, start: int, end: int) -> tuple[re.Match[str], re.Match[str]]:
        before = self.sides.before.match(self.backwards, len(self.text) - start)
        after = self.sides.after.match(self.text, end)
        # Both patterns match the empty string.
        assert before
        assert after
        return before, after

    def _add_longer(self, start: int, numeral: str, more: str) -> bool:
        """Add "2 150", "1 1/2", "246€40" or "1.5e3", if that is what the numeral starts."""
        if len(numeral) > MAX_LENGTH or self.text[start - 1 : start] == "/":
            return False
        end = start + len(numeral) + len(more)
        before, _ = self._sides(start, end)
        # The digits of "S23" end a code, so they start nothing longer.
        if before["glued"] and more[0] in " e":
            return False
        if more[0] == "e":
            return self._add(start, end, scientific(numeral + more))
        if more[0] == "€":
            return self._add(start, end, meanings(f"{numeral},{more[1:]}", ",", True), ("money",))
        return self._add(start, end, meanings(numeral + more, self.mark, self.settled))

    def _add_numeral(self, start: int, numeral: str, inside: bool) -> None:
        end = start + len(numeral)
        if len(numeral) <= MAX_LENGTH:
            if self.text[start - 1 : start] in (".", "'") and numeral.isdigit():
                inside |= self._add_abbreviated(start - 1, end)
            if self._add(start, end, meanings(numeral, self.mark, self.settled), ("part",) if inside else ()):
                return
        for position, piece in pieces(numeral, start):
            self._add(position, position + len(piece), meanings(piece, self.mark, True), ("part",))

    def _add_abbreviated(self, start: int, end: int) -> bool:
        """Add ".64" or "'13", unless the mark ends what comes before."""
        lead, numeral = self.text[start - 1 : start], self.text[start:end]
        if lead.isalnum() or lead == ".":
            return False
        if numeral[0] == ".":
            return self._add(start, end, meanings(numeral, ".", True))
        if len(numeral) != len("'13"):
            return False
        year = full_year(int(numeral[1:]), self.passage.today.year)
        return self._add(start, end, ((Decimal(year), ("year",)),))

    def _add(self, start: int, end: int, found: tuple[Meaning, ...], tags: Tags = ()) -> bool:
        """Add a span's meanings, if it has any, as its two sides qualify them."""
        if not found:
            return False
        before, after = self._sides(start, end)
        if not (before.lastindex or after.lastindex):
            self.longest.setdefault(start, (self._append(start, end, found, tags, ""), None))
            return True
        scale, unit, side_tags = self._qualifiers(before, after)
        tags = _with(tags, *side_tags) if tags else side_tags
        if unit:
            found = tuple((value, tuple(tag for tag in own if tag != "year")) for value, own in found)
        if scale:
            self._append(start, end, found, _with(tags, "part"), "")
            end, rest = after.end("scale"), Decimal(0)
            if more := _REST.match(self.text, end):
                end, rest = more.end(), int(more[1]) * self.sides.scales.get(more[2], Decimal(1))
                self.taken.add(more.end(1))
            found = tuple((plain(value * scale + rest), _scaled(own)) for value, own in found)
        if before.lastindex and (before["minus"] or before["owed"]) and self._is_negative(start, found[0][0]):
            negated = tuple((-value, own) for value, own in found)
            sign = start - before.end("minus" if before["minus"] else "owed") + before.start()
            if "money" not in tags and _SURELY_SIGNED.match(self.text, sign):
                start, found, tags = sign, negated, (*tags, "negative")
            else:
                self._append(sign, end, negated, (*tags, "negative"), unit)
                tags = _with(tags, "part")
        indices = self._append(start, end, found, tags, unit)
        self.longest.setdefault(start, (indices, scale))
        if scale or unit:
            self.taken.add(after.end("mark") if after["mark"] else end)
        if after["link"] and (not after["both"] or self.sides.between.match(self.backwards, before.start())):
            self.links.setdefault(after.end("link"), indices)
        return True

    def _append(self, start: int, end: int, found: tuple[Meaning, ...], tags: Tags, unit: str) -> range:
        first = len(self.readings)
        for value, own in found:
            self.readings.append(Reading._make((start, end, value, own + tags, unit)))
        return range(first, first + len(found))

    def _qualifiers(self, before: re.Match[str], after: re.Match[str]) -> tuple[Decimal | None, str, Tags]:
        """The multiplier, the unit and the tags that the two sides give."""
        _, currency, _, glued_before, joined_before = before.groups()
        joined, glued, multiplier, ordinal, sign, mark, _, _ = after.groups()
        money, scale = currency or sign, None
        if multiplier:
            # A small "m" is metres, except in an amount of money.
            if self.passage.text[after.start() : after.end("scale")].lstrip() == "m" and not money:
                mark = "m"
            else:
                scale = self.sides.scales[multiplier.lstrip()]
        tags, unit = self.sides.marks.get(mark, ((), ""))
        if money and "money" not in tags:
            tags += ("money",)
        if ordinal:
            tags += ("ordinal",)
        if glued_before or (glued and not scale):
            tags += ("glued",)
        if joined_before or joined:
            tags += ("joined",)
        return scale, unit, tags

    def _is_negative(self, start: int, value: Decimal) -> bool:
        """Whether the dash before a number is a sign, and neither a bullet nor part of "10 -20"."""
        if start in self.links and _amount(self.readings[self.links[start][0]]) < value:
            return False
        return not _BULLET.match(self.text, start - 1)

    def _mark_range(self, lows: range, highs: range, scale: Decimal | None) -> None:
        """Tag both ends, and let them share a multiplier, a unit and a currency."""
        readings = self.readings
        low, high = readings[lows[0]], readings[highs[0]]
        chained = JOINED.match(self.text, high.end) or JOINED.match(
            self.backwards, len(self.text) - low.start
        )
        if chained or _amount(low) >= _amount(high):
            return
        shared = [tag for tag in high.tags if tag in ("money", "percent") or tag.startswith("unit:")]
        for index in lows:
            tags = _with(readings[index].tags, "range-start", *(() if low.unit else shared))
            readings[index] = readings[index]._replace(tags=tags, unit=low.unit or high.unit)
        for index in highs:
            tags = _with(readings[index].tags, "range-end", *(tag for tag in low.tags if tag == "money"))
            readings[index] = readings[index]._replace(tags=tags)
        if scale and "scaled" not in low.tags and _amount(low) * scale < _amount(high):
            low = readings[lows[0]]
            readings[lows[0]] = low._replace(value=plain(_amount(low) * scale), tags=_scaled(low.tags))
            readings.append(low._replace(tags=_with(low.tags, "other")))


def _amount(reading: Reading) -> Decimal:
    assert isinstance(reading.value, Decimal)
    return reading.value


def _with(tags: Tags, *more: str) -> Tags:
    return tuple(dict.fromkeys(tags + more))


def _scaled(tags: Tags) -> Tags:
    return (*(tag for tag in tags if tag not in ("decimals", "two-decimals", "year")), "scaled")
