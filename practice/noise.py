"""What makes real texts hard: clutter, superseded values and careless copying."""

import re

from practice.sheet import Sheet, capitalised

_BREAK = re.compile(r"\n\n|(?<=[a-z]{5}[.!?]) (?=[A-Z])")
_REVISIONS = {
    **dict.fromkeys(("money", "integer", "decimal"), "revision_number"),
    **dict.fromkeys(("date", "time"), "revision_moment"),
    **dict.fromkeys(("email", "landline", "any_phone", "mobile"), "revision_handle"),
    **dict.fromkeys(("code", "number", "tracking", "iban"), "revision_handle"),
}


def option(sheet: Sheet) -> str:
    """One of the form's own options, for a sentence that does not choose it."""
    facts = sheet.domain.facts
    names = [name for name in sheet.asked if facts[name].type in {"choice", "many"}]
    if not names:
        return sheet.running(sheet.expand("any_option"))
    return sheet.running(sheet.rng.choice(sheet.domain.options(sheet.rng.choice(names), sheet.locale))[0])


def caption(sheet: Sheet) -> str:
    """One of the form's own labels, for a sentence that gives it no value."""
    return _noun(sheet, sheet.rng.choice(list(sheet.asked)))


def _noun(sheet: Sheet, name: str) -> str:
    return sheet.running(sheet.rng.choice(sheet.domain.facts[name].form_labels(sheet.locale)))


def cluttered(sheet: Sheet, text: str) -> str:
    rng = sheet.rng
    for _ in range(rng.choice((1, 1, 2, 2, 3))):
        clutter = sheet.expand("clutter" if rng.random() < 0.8 else "digression")
        breaks = list(_BREAK.finditer(text))
        gap = rng.choice(("\n", "\n\n") if "\n" in text or not text.endswith(".") else " ")
        if breaks and rng.random() < 0.6:
            at = rng.choice(breaks)
            text = text[: at.end()] + clutter + text[at.start() :]
        else:
            text = clutter + gap + text if rng.random() < 0.4 else text + gap + clutter
    return text


def measured(sheet: Sheet, text: str) -> str:
    """Add a measurement, unless the form might ask for one."""
    facts, rules = sheet.domain.facts, sheet.domain.rules
    if any(facts[name].type in {"decimal", "duration"} or f"{name}_entry" in rules for name in sheet.asked):
        return text
    line, end, rest = text.partition("\n")
    return f"{line} {sheet.expand('measurement')}{end}{rest}"


def revision_rule(sheet: Sheet, name: str) -> str | None:
    if f"old_{name}" in sheet.asked:  # The superseded value would be a right one.
        return None
    fact = sheet.domain.facts[name]
    return _REVISIONS.get(fact.settings.get("from", name) if fact.type == "text" else fact.type)


def superseding(sheet: Sheet, rule: str, name: str, old: str) -> str:
    frame = sheet.expand(rule).replace("%", _noun(sheet, name))
    return frame.replace("‡", old).replace("§", sheet.entry(name))


def revised(sheet: Sheet, text: str) -> str:
    """Add a sentence that tells a value from the one it replaces."""
    rules = {name: rule for name in sheet.asked if (rule := revision_rule(sheet, name))}
    if not rules:
        return text
    name = sheet.rng.choice(list(rules))
    rival = sheet.rival(name)
    if name in sheet.stated and sheet.rng.random() < 0.3:
        sentence = superseding(rival, "correction", name, sheet.entry(name))
        sheet.stated[name] = rival.stated.get(name)
    else:
        sentence = superseding(sheet, rules[name], name, rival.entry(name))
    return text + (" " if text.endswith(".") else "\n") + capitalised(sentence)


def copied(sheet: Sheet, text: str) -> str:
    """The text as a hasty writer, a scanner or a clipboard leaves it."""
    rng = sheet.rng
    if len(text) > 500 and rng.random() < 0.15:
        text = " ".join(text.split())
    if sheet.habits.sloppy and rng.random() < 0.7:
        return text.lower()
    return text.upper() if rng.random() < 0.03 else text
