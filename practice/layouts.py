"""Layouts that suit any domain: labelled lines, tables and JSON."""

import csv
import io
import json
import re
from collections.abc import Callable
from contextlib import suppress
from decimal import Decimal

from practice import noise
from practice.sheet import Sheet, capitalised, slug


def labelled(sheet: Sheet) -> str:
    pattern, case = sheet.expand("entry_pattern"), _label_case(sheet)
    entries = [(case(label), value) for label, value in _entries(sheet)]
    width = max(len(label) for label, _ in entries) + 2
    lines = []
    for label, value in entries:
        if sheet.rng.random() < 0.03:
            pattern = sheet.expand("entry_pattern")
        gap = width - len(label)
        line = pattern.replace("…", "." * (gap + 1)).replace("␣", " " * gap)
        lines.append(line.replace("%", label.rstrip(":")).replace("§", value))
    return "\n".join(lines)


def inline(sheet: Sheet) -> str:
    separator, joiner = sheet.expand("inline_separator"), sheet.expand("inline_joiner")
    breaks = sheet.rng.choice((0, 0.3, 0.5))
    pieces = []
    for label, value in _entries(sheet):
        pieces += [label + separator + value, "\n" if sheet.rng.random() < breaks else joiner]
    return "".join(pieces[:-1])


def emoji(sheet: Sheet) -> str:
    lines = []
    for name in _names(sheet):
        fact = sheet.domain.facts[name]
        icons = fact.settings.get("icon")
        lead = sheet.rng.choice(icons) if icons else f"{sheet.expand('any_icon')} {sheet.label(name)}:"
        lines.append(f"{lead} {sheet.entry(name)}")
    return "\n".join(lines)


def table(sheet: Sheet) -> str:
    rows = list(zip(*_entries(sheet), strict=True))
    if sheet.rng.random() < 0.2:
        rows.insert(1, ("---",) * len(rows[0]))
        return "\n".join(f"| {' | '.join(row)} |".replace("\n", " ") for row in rows)
    return _delimited(sheet, rows)


def row(sheet: Sheet) -> str:
    """A row without a header, which leaves out the boxes: a bare "yes" tells nothing."""
    names = [name for name in _names(sheet, ordered=True) if sheet.domain.facts[name].type != "boolean"]
    return _delimited(sheet, [tuple(sheet.entry(name) for name in names)])


def as_json(sheet: Sheet) -> str:
    joiner = sheet.rng.choice("__- ")
    record: dict[str, object] = {"id": sheet.rng.randrange(99999)} if sheet.rng.random() < 0.3 else {}
    for name in _names(sheet):
        first, *rest = slug(sheet.label(name), " ").split() or [name]
        key = first + "".join(map(str.title, rest)) if joiner == " " else joiner.join([first, *rest])
        if key not in record:
            text = sheet.state(name, "plain")
            record[key] = _json_value(sheet.stated.get(name), text)
    wrapped = {sheet.expand("json_wrapper"): record} if sheet.rng.random() < 0.2 else record
    return json.dumps(wrapped, ensure_ascii=False, indent=sheet.rng.choice((None, 2, 2, 4)))


def bystander(sheet: Sheet) -> str:
    """The signature of somebody who only passes the record on."""
    if any(name in sheet.asked and name not in sheet.stated for name in ("phone", "email")):
        return sheet.another().state("name")  # A reader might well take the sender's.
    return sheet.another().expand("signature")


def _json_value(value: object, text: str) -> object:
    if isinstance(value, Decimal):
        with suppress(ValueError):
            return json.loads(text)
    return value if isinstance(value, bool) else text


def _delimited(sheet: Sheet, rows: list[tuple[str, ...]]) -> str:
    out = io.StringIO()
    csv.writer(out, delimiter=sheet.rng.choice("\t\t\t,,;|"), lineterminator="\n").writerows(rows)
    return out.getvalue().rstrip("\n")


def _label_case(sheet: Sheet) -> Callable[[str], str]:
    cases: list[Callable[[str], str]] = [str.upper, str.lower, str.title]
    return sheet.rng.choice(cases) if sheet.rng.random() < 0.25 else str


def _names(sheet: Sheet, ordered: bool = False) -> list[str]:
    """The facts to list: those of the form itself, or of any other form in its domain."""
    rng = sheet.rng
    own = rng.random() < 0.35 or "listed" not in sheet.domain.rules
    names = list(sheet.asked) if own else sheet.expand("listed").split()
    share = rng.uniform(0.6, 1.1)
    names = [name for name in dict.fromkeys(names) if rng.random() < share] or names[:1]
    if not ordered and rng.random() < 0.35:
        rng.shuffle(names)
    return names


def _strange_label(sheet: Sheet, name: str) -> str:
    """A label that no list of synonyms would hold."""
    rng, rule = sheet.rng, f"{name}_alias"
    if rule in sheet.domain.rules and rng.random() < 0.8:
        return sheet.expand(rule)
    label = sheet.label(name)
    match rng.randrange(4):
        case 0:
            return re.sub(r"\B[aeiou]", "", label)
        case 1:
            return re.sub(r"(\w{3}[^\Waeiou]?)\w{2,}", r"\1" + rng.choice((".", "")), label)
    return capitalised(sheet.expand("label_padding").replace("%", sheet.running(label)))


def _entries(sheet: Sheet) -> list[tuple[str, str]]:
    rng = sheet.rng
    entries: dict[str, str] = {}
    rivals = []
    strangeness = rng.choice((0, 0.1, 0.3, 0.6))
    for name in _names(sheet):
        label = _strange_label(sheet, name) if rng.random() < strangeness else sheet.label(name)
        if label in entries:
            continue
        if rng.random() < 0.04:
            entries[label] = sheet.expand("blank")
        elif sheet.domain.facts[name].type == "many" and rng.random() < 0.4:
            sheet.state(name)
            entries |= {pick.written: sheet.answer(yes) for pick, yes in sheet.value(name).items()}
        elif noise.revision_rule(sheet, name) and rng.random() < 0.05:
            entries[label] = noise.superseding(sheet, "revised_value", name, sheet.rival(name).entry(name))
        else:
            entries[label] = sheet.entry(name)
            if name in sheet.spares and rng.random() < 0.5:
                spare, other = sheet.spares[name], sheet.rival(name)
                entries[spare] = other.entry(name)
                sheet.stated[spare] = other.stated.get(name)
            elif sheet.domain.facts[name].type not in {"boolean", "many", "datetime"} and rng.random() < 0.05:
                rival = sheet.expand("rival_label").replace("%", sheet.running(sheet.label(name)))
                rivals.append(f"{capitalised(rival)}: {sheet.rival(name).entry(name)}")
    pairs = list(entries.items())
    strays = [sheet.another().expand("stray_entry") for _ in range(rng.choice((0, 0, 1, 1, 2, 3, 5)))]
    for stray in rivals + strays:
        label, _, value = stray.partition(": ")
        if label not in dict(pairs) and label not in sheet.asked.values():
            pairs.insert(rng.randint(0, len(pairs)), (label, value))
    return pairs


LAYOUTS: dict[str, Callable[[Sheet], str]] = {
    "labelled": labelled,
    "inline": inline,
    "emoji": emoji,
    "table": table,
    "row": row,
    "json": as_json,
    "bystander": bystander,
    "option": noise.option,
    "caption": noise.caption,
}
