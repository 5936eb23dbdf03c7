"""Makes up a domain whose fields only their own labels, types and options explain."""

from dataclasses import replace

from practice.domains import Domain, Fact, Rule
from practice.sheet import Sheet, capitalised


def invented(sheet: Sheet) -> Domain:
    """Each line that the rule `odd_form` gives reads "description: label[ / synonym][: values]".

    The values of a box are two phrases, for yes and for no.
    """
    facts: dict[str, Fact] = {}
    rules: dict[str, Rule] = {}
    seen: set[str] = set()
    mentions, sentences = [], []
    for number, line in enumerate(sheet.expand("odd_form").split("\n")):
        description, wording, *values = line.split(": ")
        label, *synonyms = labels = [capitalised(each) for each in wording.split(" / ")]
        if seen.intersection(labels):
            continue
        seen.update(labels)
        name = f"odd_{number}"
        unit = Fact.parse(description).settings.get("unit")
        on_forms = f"{label}|{label} ({unit})" if unit else label
        fact = Fact.parse(description, f"{on_forms};" + "|".join([label, _shortened(label), *synonyms]))
        facts[name], mention = fact, f"{{{name}}}"
        if values and fact.type == "boolean":
            yes, no = values[0].split(", ")
            mention = f"({yes}{{{name}=yes}}|{no}{{{name}=no}})"
        elif values:
            rules[name] = values[0].replace(", ", "|")
        if unit:
            mention += f"[ ]{unit}"
            rules[f"{name}_entry"] = f"{mention}|{{{name}}}"
        sentences.append(_sentence(sheet, fact, mention))
        speaks = values or unit or fact.type in {"text", "list", "boolean", "email", "url", "long_text"}
        mentions.append(mention if speaks else f"{{!line_{name}}}")
    names = list(facts)
    unasked = sheet.rng.sample(names, sheet.rng.randint(0, len(names) // 3))
    asked = [name for name in names if name not in unasked]
    rules |= {"form": " ".join(asked), "listed": " ".join(names)}
    rules |= {"sentence": "\n".join(sentences), "mention": "\n".join(mentions)}
    domain = sheet.domain
    return replace(domain, facts={**domain.facts, **facts}, rules={**domain.rules, **rules})


def _shortened(label: str) -> str:
    words = label.split()
    longest = max(words, key=len)
    return " ".join(f"{word[:4]}." if word == longest and len(word) > 7 else word for word in words)


def _sentence(sheet: Sheet, fact: Fact, mention: str) -> str:
    if fact.type in {"boolean", "long_text"}:
        return mention + "." * (fact.type == "boolean")
    label = sheet.running(fact.form_labels(sheet.locale)[0])
    return f"({sheet.domain.rule('odd_sentence', sheet.locale).replace('%', label).replace('§', mention)})"
