"""Makes up a domain whose fields only their own labels, types and options explain."""

from dataclasses import replace

from practice.domains import Domain, Fact, Rule
from practice.sheet import Sheet, capitalised


def invented(sheet: Sheet) -> Domain:
    """Each alternative of the rule `odd_field` reads "description: label[: options]"."""
    facts: dict[str, Fact] = {}
    rules: dict[str, Rule] = {}
    labels = set()
    for number in range(sheet.rng.randint(4, 14)):
        description, label, *options = sheet.expand("odd_field").split(": ")
        if label in labels:
            continue
        labels.add(label)
        name, label = f"odd_{number}", capitalised(label)
        fact = facts[name] = Fact.parse(description, f"{label};{label}|{_shortened(label)}")
        if options:
            rules[name] = options[0].replace(", ", "|")
        if "unit" in fact.settings:
            rules[f"{name}_entry"] = f"{{{name}}}[[ ]{fact.settings['unit']}]"
    names = list(facts)
    asked = max(2, len(names) - sheet.rng.randint(0, 4))
    rules |= {"form": " ".join(names[:asked]), "listed": " ".join(names)}
    rules["sentence"] = "\n".join(_sentence(sheet, name, facts[name]) for name in names)
    domain = sheet.domain
    return replace(domain, facts={**domain.facts, **facts}, rules={**domain.rules, **rules})


def _shortened(label: str) -> str:
    words = label.split()
    longest = max(words, key=len)
    return " ".join(f"{word[:4]}." if word == longest and len(word) > 7 else word for word in words)


def _sentence(sheet: Sheet, name: str, fact: Fact) -> str:
    if fact.type in {"boolean", "long_text"}:
        return f"{{{name}}}" + "." * (fact.type == "boolean")
    label = fact.form_labels(sheet.locale)[0]
    frames = sheet.domain.rule("odd_sentence", sheet.locale).replace("§", f"{{{name}}}")
    return f"({frames.replace('%', label if sheet.locale[:2] == 'de' else label.lower())})"
