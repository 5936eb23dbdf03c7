"""Reading the data files, and the tables of phrases made from them."""

import gzip
import tomllib
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from importlib import resources
from typing import Any, TypeVar

from formfill.engine.knowledge.folding import words

K = TypeVar("K")
Phrase = tuple[str, ...]
PhraseTable = dict[Phrase, frozenset[str]]

_DATA = resources.files("formfill.engine.knowledge") / "data"


def read_toml(path: str) -> dict[str, Any]:
    return tomllib.loads(_DATA.joinpath(path).read_text(encoding="utf-8"))


def read_derived(path: str) -> Iterator[list[str]]:
    """The rows of a tab-separated file that scripts/build_lexicons.py wrote."""
    for line in gzip.decompress(_DATA.joinpath(path).read_bytes()).decode().splitlines():
        yield line.split("\t")


def split(listing: str) -> list[str]:
    """The entries of a comma-separated list, as they are written."""
    return [" ".join(entry.split()) for entry in listing.split(",") if entry.strip()]


def phrases(listing: str) -> list[Phrase]:
    return [words(entry) for entry in split(listing)]


@cache
def _union(first: frozenset[str], second: frozenset[str]) -> frozenset[str]:
    # Cached so that the many phrases with the same tags share one set.
    return first | second


def tag(table: dict[K, frozenset[str]], entries: Iterable[K], tags: Iterable[str]) -> None:
    """Add the tags to each of the entries."""
    added = frozenset(tags)
    for phrase in entries:
        known = table.get(phrase)
        table[phrase] = added if known is None else _union(known, added)


def tag_listings(table: PhraseTable, listings: Mapping[str, str]) -> None:
    """Add a section of a data file, whose keys are tags and whose values are lists."""
    for name, listing in listings.items():
        tag(table, phrases(listing), [name])
