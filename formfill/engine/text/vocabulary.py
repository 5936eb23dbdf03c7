"""The words of all built-in languages at once: a paste need not be in the site's language."""

import re
import tomllib
from functools import cache
from importlib.resources import files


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


def any_of(*names: str) -> str:
    """A pattern for the entries, longest first."""
    ordered = sorted(phrases(*names), key=lambda phrase: (-len(phrase), phrase))
    return f"(?:{'|'.join(map(re.escape, ordered))})"
