"""The words of all built-in languages at once: a paste need not be in the site's language."""

import tomllib
from functools import cache
from importlib.resources import files

from formfill.engine.values.patterns import any_of


@cache
def _languages() -> list[dict[str, list[str]]]:
    folder = files("formfill.engine.text") / "words"
    return [
        tomllib.loads(file.read_text("utf-8")) for file in folder.iterdir() if file.name.endswith(".toml")
    ]


@cache
def phrases(*names: str) -> frozenset[str]:
    """The lower-case entries of the named lists."""
    return frozenset(phrase for language in _languages() for name in names for phrase in language[name])


def pattern_of(name: str) -> str:
    return any_of(phrases(name))
