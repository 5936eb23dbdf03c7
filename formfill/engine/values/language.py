"""A language's words, from our data files, and its conventions, from Babel. English is always understood."""

import tomllib
from functools import lru_cache
from importlib.resources import files
from itertools import chain
from string import ascii_lowercase
from typing import Any, Literal

from babel import Locale, localedata

from formfill.engine.values.patterns import any_of, fold

# Patterns are compiled once for each language that is in use.
per_language = lru_cache(maxsize=128)

# Few forms ask for so much, and its short names mostly mean something else: "nt", "tn", "京".
_TRILLION = 10**12


class Language:
    def __init__(self, code: str) -> None:
        base, *rest = code.lower().replace("_", "-").split("-")
        names = [f"{base}_{part.upper() if len(part) == 2 else part.title()}" for part in rest]
        known = [name for name in (*names, base) if name in localedata.locale_identifiers()]
        self.locale = Locale.parse(known[0] if known else "en_001")
        self._locales = (Locale("en"), self.locale)
        self._files = [_load(name) for name in dict.fromkeys(("en", self.locale.language))]

        self.decimal_mark = "," if self.locale.number_symbols["latn"]["decimal"] == "," else "."
        short_date = self.locale.date_formats["short"].pattern.lower()
        self.date_order = "".join(sorted("dmy", key=short_date.find))

    def words(self, *names: str) -> frozenset[str]:
        listings = (data.get(name, "") for data in self._files for name in names)
        return frozenset(fold(word) for listing in listings for word in listing.split(", ") if word)

    def pattern(self, *names: str) -> str:
        return any_of(self.words(*names))

    def meanings(self, name: str) -> dict[str, str]:
        """Each spelling in a table, with the key that it is listed under."""
        return {
            fold(word): key
            for data in self._files
            for key, words in data.get(name, {}).items()
            for word in words.split(", ")
        }

    def scales(self) -> dict[str, int]:
        """The words that multiply a number. Babel's serve a language that has no data file."""
        scales, taken = {}, {"", *ascii_lowercase, *self.meanings("units")}
        if not _load(self.locale.language):
            for by_plural in self.locale.compact_decimal_formats.values():
                for size, form in chain.from_iterable(sizes.items() for sizes in by_plural.values()):
                    zeros, word = form.pattern.count("0"), fold(form.pattern).strip("0'. \xa0")
                    if form.pattern[0] == "0" and word not in taken and int(size) < _TRILLION:
                        scales[word] = int(size) // 10 ** (zeros - 1)
        return scales | {word: int(size) for word, size in self.meanings("scales").items()}

    def calendar(self, part: Literal["months", "days"], *widths: str) -> dict[str, int]:
        """Names of months, January being 1, or of weekdays, Monday being 0."""
        names = {word: int(number) for word, number in self.meanings(part).items()}
        for locale in self._locales:
            for use in ("format", "stand-alone"):
                for width in widths:
                    for number, name in getattr(locale, part)[use][width].items():
                        names[fold(name).rstrip(".")] = number
        ordinary = self.words("false_friends")
        return {
            name: number
            for name, number in names.items()
            if name not in ordinary and not any(map(str.isdigit, name))
        }


@per_language
def get_language(code: str) -> Language:
    return Language(code)


def _load(name: str) -> dict[str, Any]:
    path = files(__package__) / "words" / f"{name}.toml"
    return tomllib.loads(path.read_text(encoding="utf-8")) if path.is_file() else {}
