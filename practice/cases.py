"""Random forms, each with pasted texts and their right values.

`python -m practice.cases --show 5` prints some.
"""

import argparse
import datetime
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from random import Random

from formfill.engine.schema import Example, Field, Kind, Schema, Value
from practice import noise
from practice.arbitrary import invented
from practice.domains import Domain, domains
from practice.forms import Form, random_form
from practice.habits import UnfitError
from practice.layouts import LAYOUTS
from practice.sheet import Sheet

# A form's language, the locale of its users, and their weight.
_SITES = {
    ("en", "en_US"): 13,
    ("en-us", "en_US"): 22,
    ("en-gb", "en_GB"): 20,
    ("de", "de_DE"): 13,
    ("fr", "fr_FR"): 11,
    ("es", "es_ES"): 11,
    ("pt", "pt_PT"): 4,
    ("pt-br", "pt_BR"): 6,
}
_FIRST_DAY = datetime.date(2024, 1, 1)
_UNRELATED_SHARE = 0.09
_MISHAPS = {"revised": noise.revised, "cluttered": noise.cluttered, "measured": noise.measured}
_SENTENCE_END = re.compile(r"[^\W\d]{5}[.!?](?:\s|$)")
# Where an abbreviation ends a sentence.
_DOUBLED_STOP = re.compile(r"(?<=\w)\.\.(?!\.)")


@dataclass(frozen=True)
class Case:
    schema: Schema
    domain: str
    examples: tuple[Example, ...]


def cases(count: int, texts: int = 4, seed: int = 0) -> Iterator[Case]:
    """Yield `count` forms with `texts` examples each. A longer run begins with the shorter one."""
    known = list(domains().values())
    for number in range(count):
        rng = Random(f"{seed}/{number}")
        yield random_case(rng.choices(known, [domain.weight for domain in known])[0], rng, texts)


def random_case(domain: Domain, rng: Random, texts: int) -> Case:
    language, home = rng.choices(list(_SITES), list(_SITES.values()))[0]
    if "site" in domain.rules:
        home = Sheet(domain, rng, home, home, _FIRST_DAY).expand("site")
        language = home[:2]
    if "odd_form" in domain.rules:
        domain = invented(Sheet(domain, rng, home, home, _FIRST_DAY))
    form = random_form(Sheet(domain, rng, home, home, _FIRST_DAY))
    schema = Schema(form.fields, language)
    return Case(schema, domain.name, tuple(_example(form, rng, home) for _ in range(texts)))


def _example(form: Form, rng: Random, home: str) -> Example:
    rule = "unrelated" if rng.random() < _UNRELATED_SHARE else "paste"
    while True:
        with suppress(UnfitError):
            return _attempt(form, rng, home, rule)


def _attempt(form: Form, rng: Random, home: str, rule: str) -> Example:
    day = _FIRST_DAY + datetime.timedelta(rng.randrange(1800))
    locale = home if rng.random() < 0.8 else Sheet(form.domain, rng, home, home, day).expand("neighbour")
    sheet = Sheet(form.domain, rng, locale, home, day)
    sheet.layouts, sheet.asked, sheet.spares = LAYOUTS, form.asked, form.spares
    text = sheet.expand(rule).strip("\n ")
    in_boxes: dict[str, Value | None] = {}
    if not text.startswith(("BEGIN:", "{")):
        for mishap in sheet.expand("mishaps").split() if rule == "paste" else ():
            text = _MISHAPS[mishap](sheet, text)
        if form.boxes and rule == "paste":
            text, in_boxes = _with_paragraph(sheet, text, form.boxes)
        text = noise.copied(sheet, _DOUBLED_STOP.sub(".", text))
    values = form.values(sheet.stated)
    if rule == "paste" and all(value is None for value in values.values()) and rng.random() < 0.98:
        raise UnfitError
    for field, _, _ in form.questions:
        value = values[field.name]
        items = () if field.kind is Kind.CHOICE else value if isinstance(value, tuple) else (value,)
        if any(isinstance(item, str) and item.lower() not in text.lower() for item in items):
            raise UnfitError
    return Example(text, values | in_boxes, day=day)


def _with_paragraph(sheet: Sheet, text: str, boxes: tuple[Field, ...]) -> tuple[str, dict[str, Value | None]]:
    """A paragraph beside bare facts goes into the first box. Of other prose, nobody can say what would."""
    if _SENTENCE_END.search(text):
        return text, {}
    values: dict[str, Value | None] = {box.name: None for box in boxes}
    if sheet.rng.random() < 0.3:
        return text, values
    paragraph = " ".join(_DOUBLED_STOP.sub(".", sheet.expand("digression")).split())
    layout = sheet.expand("with_paragraph")
    return layout.replace("§", paragraph).replace("‡", text), values | {boxes[0].name: paragraph}


def main() -> None:
    parser = argparse.ArgumentParser(description="Print practice cases.")
    parser.add_argument("--show", type=int, default=5, metavar="N")
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    for case in cases(arguments.show, texts=1, seed=arguments.seed):
        (example,) = case.examples
        print(f"=== {case.domain}, {case.schema.language}, {example.day}\n{example.text}\n---")
        for field in case.schema.fields:
            print(f"  {field.label} ({field.kind}): {example.values.get(field.name)}")


if __name__ == "__main__":
    main()
