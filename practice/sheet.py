"""Expands templates, and notes which facts the resulting text states."""

import datetime
import re
import string
import unicodedata
from collections.abc import Callable, Mapping
from copy import copy
from decimal import Decimal
from functools import cache
from random import Random
from typing import Any, NamedTuple

from faker import Factory, Generator

from practice import quantities
from practice.domains import Domain
from practice.habits import Habits, UnfitError
from practice.templates import Choice, Slot, Template, parse

TEXT_TYPES = frozenset({"text", "long_text", "email", "url"})
_CODE = {"#": string.digits, "%": "123456789", "?": "ABCDEFGHJKLMNPRSTUVWXYZ"}


class Picked(NamedTuple):
    label: str
    written: str


def slug(text: str, joiner: str = "") -> str:
    plain = unicodedata.normalize("NFKD", text.casefold()).encode("ascii", "ignore").decode()
    return joiner.join(re.findall("[a-z0-9]+", plain))


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def _headed(text: str) -> str:
    return capitalised(re.sub(r"(?<![\w'])\w{4,}|(?<=[:?] )\w+", lambda word: capitalised(word[0]), text))


_STYLES: dict[str, Callable[[str], str]] = {
    "upper": str.upper,
    "lower": str.lower,
    "cap": capitalised,
    "titled": string.capwords,
    "headed": _headed,
    "chatty": lambda text: re.sub(r"(?<=\w{4})\.(?=\s|$)", "", text.lower()),
    "quoted": lambda text: "> " + text.replace("\n", "\n> "),
}
# What these leave of a fact no longer states it.
_HINTS: dict[str, Callable[[str], str]] = {
    "slug": slug,
    "dashed": lambda text: slug(text, "-"),
    "letter": lambda text: slug(text)[:1],
    "hint": str,
}


@cache
def _faker(locale: str) -> Generator:
    generator: Generator = Factory.create(locale, use_weighting=False)
    return generator


class Sheet:
    """One thing to write about. Its facts are drawn when first needed, and then stay."""

    def __init__(self, domain: Domain, rng: Random, locale: str, home: str, today: datetime.date) -> None:
        self.domain, self.rng, self.locale = domain, rng, locale
        self.habits = Habits(rng, locale, home, today, self.expand)
        self.layouts: Mapping[str, Callable[[Sheet], str]] = {}
        # The facts that the form asks for, in its order, with their labels there.
        self.asked: Mapping[str, str] = {}
        self.spares: Mapping[str, str] = {}
        self.stated: dict[str, Any] = {}
        self._values: dict[str, Any] = {}
        self._parts: dict[str, dict[str, Any]] = {}

    def another(self) -> "Sheet":
        """A different thing by the same writer."""
        other = copy(self)
        other.stated, other._values, other._parts = {}, {}, {}
        return other

    def rival(self, name: str) -> "Sheet":
        """A different thing, whose value for this fact could be taken for ours."""
        other, value = self.another(), self.value(name)
        if isinstance(value, Decimal):
            other._values[name] = quantities.near(value, self.rng)
        elif isinstance(value, datetime.date):
            other._values[name] = value + datetime.timedelta(self.rng.choice((-14, -7, -2, -1, 1, 3, 7)))
        return other

    def expand(self, rule: str) -> str:
        return self._write(self.rng.choice(self._alternatives(rule)))

    def state(self, name: str, style: str = "") -> str:
        """Write a fact, and note that the text states it."""
        fact, habits = self.domain.facts[name], self.habits
        if fact.type == "datetime":
            day, time = fact.related("parts")
            joiner = "T" if style == "plain" else self.expand("at_time")
            return self.state(day, style) + joiner + self.state(time, style)
        value = self.value(name)
        self.stated = self._parts.get(name, {}) | {name: value} | self.stated
        match fact.type:
            case "choice":
                return str(value.written)
            case "many":
                return self._listed(value, style)
            case "list":
                return self.expand("list_joiner").join(value)
            case "boolean":
                if style == "answer":
                    return self.answer(value)
                return self._mentioned(self.rng.choice(fact.form_labels(self.locale)), value)
            case "date":
                if style == "day" and value.day > 20:  # The range might end in another month.
                    raise UnfitError
                return habits.date(value, style)
            case "time":
                return habits.time(value, style)
            case "duration":
                return habits.duration(value)
            case "money" if style not in {"bare", "plain"}:
                return self._priced(habits.number(value, style))
            case "money" | "integer" | "decimal":
                return habits.number(value, style)
        return str(value)

    def label(self, name: str) -> str:
        if self.asked.get(name) and self.rng.random() < 0.3:
            return self.asked[name]
        return self.rng.choice(self.domain.facts[name].text_labels(self.locale))

    def entry(self, name: str) -> str:
        """Write a fact as it stands after its label: with its unit, say."""
        rule = f"{name}_entry"
        return self.expand(rule) if rule in self.domain.rules else self.state(name, "answer")

    def answer(self, affirmed: bool) -> str:
        return self.habits.usual("yes_no").split("/")[not affirmed]

    def running(self, words: str) -> str:
        """A label as it is written inside a sentence."""
        return words[0].lower() + words[1:] if self.locale[:2] != "de" and words[1:2].islower() else words

    def value(self, name: str) -> Any:
        if name not in self._values:
            self._values[name] = self._draw(name)
        return self._values[name]

    def _draw(self, name: str) -> Any:
        fact, rng = self.domain.facts[name], self.rng
        if fact.type in TEXT_TYPES:
            outer, self.stated = self.stated, {}
            text = self.expand(fact.settings.get("from", name)).strip()
            self._parts[name], self.stated = self.stated, outer
            return text
        if fact.type == "boolean":
            return rng.random() < 0.6
        if fact.type == "list":
            source = fact.settings.get("from", name)
            return tuple(dict.fromkeys(self.expand(source) for _ in range(rng.randint(1, 6))))
        if fact.type == "many":
            options = self.domain.options(name, self.locale)
            some = rng.sample(options, rng.randint(1, min(5, len(options))))
            return {self._picked(option): rng.random() < 0.8 for option in some}
        if fact.type == "choice":
            options = self.domain.options(name, self.locale)
            pick = fact.settings.get("pick")
            return self._picked(options[int(self.habits.usual(pick))] if pick else rng.choice(options))
        return quantities.draw(fact, rng, self.habits.today, self.value)

    def _picked(self, spellings: tuple[str, ...]) -> Picked:
        return Picked(spellings[0], self.habits.spelling(self.rng.choice(spellings)))

    def _mentioned(self, words: str, affirmed: bool) -> str:
        return self.expand("affirmed" if affirmed else "negated").replace("%", self.running(words))

    def _listed(self, picks: dict[Picked, bool], style: str) -> str:
        if style == "lines":
            marks = self.expand("tick_marks").split("/")
            return "\n".join(marks[not yes].replace("%", pick.written) for pick, yes in picks.items())
        *first, last = (self._mentioned(pick.written, yes) for pick, yes in picks.items())
        return ", ".join(first) + self.expand("last_joiner") + last if first else last

    def _priced(self, amount: str) -> str:
        pattern = self.habits.usual("money_pattern")
        if "¤" in pattern:
            pattern = pattern.replace("¤", self.state("currency"))
        return re.sub(r"(?<=[A-Z]{3})%|%(?=[A-Z]{3})", " % ", pattern).strip().replace("%", amount)

    def _alternatives(self, rule: str) -> tuple[Template, ...]:
        return parse(self.domain.rule(rule, self.locale)).alternatives

    def _write(self, template: Template) -> str:
        pieces = []
        for part in template:
            if isinstance(part, str):
                pieces.append(part)
            elif isinstance(part, Choice):
                pieces.append(self._write(self.rng.choice(part.alternatives)))
            elif part.style in _HINTS:
                pieces.append(_HINTS[part.style](self._unnoted(part)))
            else:
                pieces.append(_STYLES.get(part.style, str)(self._fill(part)))
        return "".join(pieces)

    def _unnoted(self, slot: Slot) -> str:
        before = dict(self.stated)
        text = self._fill(slot)
        self.stated = before
        return text

    def _fill(self, slot: Slot) -> str:
        match slot.sigil:
            case "~":
                return self.another()._fill(slot._replace(sigil=""))
            case "!" if slot.name not in self.layouts:
                part, _, name = slot.name.partition("_")
                label = self.label(name)
                return label if part == "label" else label + self.habits.usual("colon") + self.entry(name)
            case "!":
                return self.layouts[slot.name](self)
            case "-":
                return str(self.rng.randint(int(slot.least), int(slot.most)))
            case "=":
                return "".join(self.rng.choice(_CODE.get(mark, mark)) for mark in slot.name)
            case "@":
                faker = _faker(self.expand("abroad") if slot.style == "abroad" else self.locale)
                faker.random = self.rng
                return str(faker.format(slot.name))
        if slot.joiner:
            return self._several(slot)
        if slot.forced:
            return self._force(slot.name, slot.forced)
        if slot.rule:
            text = self.expand(slot.rule)
            self._values.setdefault(slot.name, text.strip())
            self.stated.setdefault(slot.name, text.strip())
            return text
        if slot.name in self.domain.facts:
            return self.state(slot.name, slot.style)
        return self.habits.usual(slot.name) if slot.style == "usual" else self.expand(slot.name)

    def _force(self, name: str, forced: str) -> str:
        if forced.isdigit():
            label = self.domain.options(name, self.locale)[int(forced)][0]
            agrees = self._values.setdefault(name, Picked(label, label)).label == label
        else:
            agrees = self._values.setdefault(name, forced == "yes") == (forced == "yes")
        if not agrees:
            raise UnfitError
        self.stated[name] = self._values[name]
        return ""

    def _several(self, slot: Slot) -> str:
        alternatives = self._alternatives(slot.name)
        count = min(self.rng.randint(int(slot.least), int(slot.most)), len(alternatives))
        places = self.rng.sample(range(len(alternatives)), count)
        if self.rng.random() < 0.6:
            places.sort()
        pieces = [self._write(alternatives[place]) for place in places]
        if slot.style == "sentences":
            pieces = [capitalised(piece) for piece in pieces]
        return self.expand(slot.joiner).join(filter(None, pieces))
