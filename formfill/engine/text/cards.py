"""vCard and iCalendar as "Label: value" lines.

vobject reads a line at a time here: its components keep no offsets, and refuse a card that is cut short.
"""

import quopri
import re
from collections.abc import Iterator
from datetime import date, timedelta
from typing import NamedTuple

from formfill.engine.text.offsets import Rewrite, Writer, line_ranges, trim
from formfill.engine.text.values import write_value

_BEGIN = re.compile(r"^([ \t]*+)BEGIN:V(?:CARD|CALENDAR|EVENT|TODO) *+$", re.MULTILINE | re.IGNORECASE)
_UP_TO_LAST_END = re.compile(r".*END:V(?:CARD|CALENDAR|EVENT|TODO)", re.DOTALL | re.IGNORECASE)
_RECORDS = {"VCARD", "VEVENT", "VTODO"}
_NOISE = {"VTIMEZONE", "VALARM"}
_LABELS = {
    "FN": "Full name",
    "NICKNAME": "Nickname",
    "TITLE": "Job title",
    "ROLE": "Role",
    "TEL": "Phone",
    "EMAIL": "Email",
    "URL": "Website",
    "LABEL": "Address",
    "NOTE": "Notes",
    "CATEGORIES": "Categories",
    "SUMMARY": "Title",
    "LOCATION": "Location",
    "DESCRIPTION": "Description",
    "ORGANIZER": "Organizer",
    "ATTENDEE": "Attendee",
    "CONTACT": "Contact",
    "DURATION": "Duration",
}
_DATE_LABELS = {"DTSTART": "Start", "DTEND": "End", "DUE": "Due", "BDAY": "Birthday"}
_PART_LABELS = {
    "N": ("Last name", "First name", "Middle name", "Name prefix", "Name suffix"),
    "ADR": ("PO box", "Address line 2", "Street", "City", "State", "Postcode", "Country"),
    "ORG": ("Company", "Department"),
}
_PHONE_LABELS = {"FAX": "Fax", "CELL": "Mobile", "IPHONE": "Mobile"}
_PART = re.compile(r"(?>(?:[^;\\]++|\\.?)*);?")
_SCHEME = re.compile(r"(?:mailto:|tel:)?", re.IGNORECASE)
_ESCAPE = re.compile(r"(?>(?:\\[nN] *+)+)|\\[\\,;:]|\t")
_QUOTED_BYTES = re.compile(r"(?>(?:=0[AD])+)|(?>(?:=(?!0[AD])[0-9A-F]{2})+)")
_MOMENT = re.compile(r"(\d{4}-?\d\d-?\d\d)(?:T(\d\d):?(\d\d)(?::?\d\d)?(Z)?)?")
_DURATION = re.compile(r"PT(?=\d)(?:(\d{1,4})H)?(?:(\d{1,4})M)?(?:0+S)?")


class _Property(NamedTuple):
    name: str
    parameters: list[list[str]]
    start: int
    value_start: int
    end: int

    def has(self, word: str) -> bool:
        return any(word in item.upper().split(",") for parameter in self.parameters for item in parameter)

    def parameter(self, name: str) -> str:
        return next((items[-1] for items in self.parameters if items[0].upper() == name), "")


def _find_cards(text: str) -> re.Match[str] | None:
    return _BEGIN.search(text) if ":V" in text or ":v" in text else None


def unfold_cards(text: str) -> Rewrite | None:
    if not (begin := _find_cards(text)):
        return None
    last = _UP_TO_LAST_END.match(text, begin.end())
    # The second kind of fold is quoted-printable's, in vCard 2.1.
    folds = re.compile(rf"\n[ \t]{{{len(begin[1]) + 1}}}|=\n(?==[0-9A-F]{{2}}|[^\s:][^\n:]*+(?:\n|\Z))")
    writer = Writer(text)
    writer.keep_to(begin.end())
    writer.substitute_to(last.end() if last else len(text), folds, lambda _: "")
    return writer.finish()


def unwrap_cards(text: str) -> Rewrite | None:
    if not _find_cards(text):
        return None
    writer = Writer(text)
    for start, end, properties in _components(text):
        if start > writer.position:
            writer.keep_to(start)
        with writer.row(start, end, table=0):
            for item in properties:
                _write_property(writer, item)
        writer.resume(2)
    return writer.finish()


def _components(text: str) -> Iterator[tuple[int, int, list[_Property]]]:
    """Each card or event; and, with no properties, each line of the calendar around them."""
    record: list[_Property] = []
    in_calendar, noise = False, ""
    for item in _properties(text):
        value = text[item.value_start : item.end].upper()
        begins, ends = (value if item.name == name else "" for name in ("BEGIN", "END"))
        if begins in _RECORDS:
            if record:
                yield record[0].start, record[-1].end, record
            record, noise = [item], ""
        elif not record:
            if in_calendar or begins == "VCALENDAR":
                in_calendar = ends != "VCALENDAR"
                yield item.start, item.end, []
        elif ends in _RECORDS:
            yield record[0].start, item.end, record
            record = []
        elif noise or begins in _NOISE:
            noise = "" if ends == noise != "" else noise or begins
        else:
            record.append(item)
    if record:
        yield record[0].start, record[-1].end, record


def _properties(text: str) -> Iterator[_Property]:
    from vobject.base import ParseError, parseLine

    for line in line_ranges(text):
        start, end = trim(text, *line)
        try:
            name, parameters, value, _group = parseLine(text[start:end])
        except ParseError:
            continue
        yield _Property(name.upper(), parameters, start, end - len(value), end)


def _write_property(writer: Writer, item: _Property) -> None:
    text = writer.source
    if item.name in _PART_LABELS:
        parts = _PART.finditer(text, item.value_start, item.end)
        for label, part in zip(_PART_LABELS[item.name], parts, strict=False):
            _write_text(writer, item, label, part.start(), part.end() - part[0].endswith(";"))
    elif item.name in _DATE_LABELS:
        _write_moment(writer, item)
    elif item.name == "DURATION" and (match := _DURATION.fullmatch(text, item.value_start, item.end)):
        writer.start_line(_LABELS[item.name])
        writer.skip_to(item.value_start)
        writer.replace_to(item.end, f"{int(match[1] or 0) * 60 + int(match[2] or 0)} minutes")
    elif label := _LABELS.get(item.name, ""):
        if item.name == "TEL":
            label = next((name for kind, name in _PHONE_LABELS.items() if item.has(kind)), label)
        if _write_parameter(writer, item, "CN", label):
            label += " email"
        scheme = _SCHEME.match(text, item.value_start, item.end)
        _write_text(writer, item, label, scheme.end() if scheme else item.value_start, item.end)


def _write_parameter(writer: Writer, item: _Property, name: str, label: str) -> bool:
    value = item.parameter(name)
    start = writer.source.find(value, item.start + len(item.name), item.value_start) if value else -1
    if start >= 0:
        _write_text(writer, item, label, start, start + len(value))
    return start >= 0


def _write_text(writer: Writer, item: _Property, label: str, start: int, end: int) -> None:
    start, end = trim(writer.source, start, end)
    if start == end:
        return
    writer.start_line(label)
    if item.has("QUOTED-PRINTABLE"):
        charset = "cp1252" if item.parameter("CHARSET").upper().startswith(("ISO", "WINDOWS")) else "utf-8"
        write_value(
            writer,
            start,
            end,
            _QUOTED_BYTES,
            lambda run: quopri.decodestring(run.encode()).decode(charset, "replace"),
        )
    else:
        write_value(
            writer, start, end, _ESCAPE, lambda escape: "\n" if escape[1:2] in ("n", "N") else escape[-1]
        )


def _write_moment(writer: Writer, item: _Property) -> None:
    label = _DATE_LABELS[item.name]
    if item.name == "DTSTART":
        _write_parameter(writer, item, "TZID", "Time zone")
    match = _MOMENT.fullmatch(writer.source, item.value_start, item.end)
    day = match and _day(match[1], exclusive=item.name == "DTEND" and not match[2])
    if not (match and day):
        _write_text(writer, item, label, item.value_start, item.end)
        return
    writer.start_line(label)
    writer.skip_to(match.start())
    writer.replace_to(match.end(1), day.isoformat())
    if match[2]:
        writer.replace_to(match.start(2), " ")
        writer.replace_to(match.end() - bool(match[4]), f"{match[2]}:{match[3]}")
        writer.replace_to(match.end(), " UTC" if match[4] else "")


def _day(digits: str, *, exclusive: bool) -> date | None:
    """An all-day event's DTEND is the day after its last (RFC 5545, 3.6.1)."""
    try:
        return date.fromisoformat(digits) - timedelta(days=exclusive)
    except (ValueError, OverflowError):
        return None
