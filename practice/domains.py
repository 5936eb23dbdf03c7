"""Domains as the data files describe them. Every domain inherits the files in data/common.

A rule is a template: one for all languages, a list in the order of LANGUAGES, or a table keyed by
locale, language or "any", which a later file may add to.
A fact is a list of its description ("money 5 900 of=price") and its
labels in each language; labels after a semicolon occur in texts but never on forms.
"""

import re
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path

LANGUAGES = ("en", "de", "fr", "es", "pt")
DATA = Path(__file__).parent / "data"

Rule = str | list[str] | dict[str, str]


@dataclass(frozen=True)
class Fact:
    """Something that a text can state and a form can ask for."""

    type: str
    bounds: tuple[float, ...]
    settings: Mapping[str, str]
    labels: tuple[str, ...]

    @classmethod
    def parse(cls, description: str, *labels: str) -> "Fact":
        type_, *words = description.split()
        bounds = tuple(float(word) for word in words if "=" not in word)
        return cls(type_, bounds, dict(word.split("=") for word in words if "=" in word), labels)

    def related(self, relation: str) -> list[str]:
        return self.settings[relation].split(",") if relation in self.settings else []

    def form_labels(self, locale: str) -> list[str]:
        return _for_language(self.labels, locale).partition(";")[0].split("|")

    def text_labels(self, locale: str) -> list[str]:
        return re.split("[|;]", _for_language(self.labels, locale))


@dataclass(frozen=True)
class Domain:
    name: str
    weight: float
    facts: Mapping[str, Fact]
    rules: Mapping[str, Rule]

    def rule(self, name: str, locale: str) -> str:
        rule = self.rules[name]
        if isinstance(rule, dict):
            return next(rule[key] for key in (locale, locale[:2], "any") if key in rule)
        return rule if isinstance(rule, str) else _for_language(tuple(rule), locale)

    def options(self, name: str, locale: str) -> tuple[tuple[str, ...], ...]:
        """Each option's spellings, its label first. The rule is plain: "Petrol~gas|Diesel"."""
        return _options(self.rule(self.facts[name].settings.get("from", name), locale))


@cache
def domains() -> dict[str, Domain]:
    common = Domain("", 0, {}, {})
    for path in sorted(DATA.glob("common/*.toml")):
        common = _extended(common, path)
    return {path.stem: _extended(common, path) for path in sorted(DATA.glob("domains/*.toml"))}


def _extended(base: Domain, path: Path) -> Domain:
    data = tomllib.loads(path.read_text(encoding="utf-8"))
    facts = {name: Fact.parse(*entry) for name, entry in data.get("facts", {}).items()}
    rules = dict(base.rules)
    for name, rule in data["rules"].items():
        inherited = rules.get(name)
        rules[name] = inherited | rule if isinstance(inherited, dict) and isinstance(rule, dict) else rule
    return Domain(path.stem, data.get("weight", 0), {**base.facts, **facts}, rules)


def _for_language(texts: tuple[str, ...], locale: str) -> str:
    language = locale[:2]
    return texts[LANGUAGES.index(language) if len(texts) > 1 and language in LANGUAGES else 0]


@cache
def _options(source: str) -> tuple[tuple[str, ...], ...]:
    return tuple(tuple(option.split("~")) for option in re.split(r"[|\n]", source.strip()))
