"""Fields with a list of options."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from types import MappingProxyType
from typing import Any, NamedTuple, Self

from django.core.exceptions import ValidationError
from django.utils.functional import cached_property
from django.utils.translation import get_language, gettext_lazy, pgettext_lazy

from formfill.engine.schema import Item, Kind, Option, Value
from formfill.schema.adapters import Adapter

Synonyms = tuple[tuple[str, tuple[str, ...]], ...]
# People write "CA", "B2B" and "part-time". They do not write "17", "opt3" or a UUID.
CODE = re.compile(r"[A-Z][A-Z0-9+-]{0,7}|[^\W\d_]{2,20}(?:[ _-][^\W\d_]{1,20}){0,3}")
# Lazy texts that depend on the language alone. Each lazy function has a class of its own.
LAZY_LABELS = frozenset({type(gettext_lazy("")), type(pgettext_lazy("", ""))})
BLANKS = (None, "")


class Menu(NamedTuple):
    """A field's options, by the engine's key for each."""

    options: tuple[Option, ...]
    values: Mapping[str, Any]
    labels: Mapping[str, str]
    # From an option's value as it is submitted. The two differ where a relation is chosen by its slug.
    keys: Mapping[str, str]
    # For each foreign key of a relation's table: the row that each option in turn points to.
    parents: Mapping[str, tuple[str | None, ...]] = MappingProxyType({})

    @classmethod
    def of(cls, entries: Iterable[tuple[str, Any, str]], synonyms: Synonyms) -> Self:
        """From each option's key, value and label."""
        named = dict(synonyms)
        options, values = {}, {}
        for key, value, label in entries:
            names = [*named.get(label, ()), *named.get(str(value), ())]
            if isinstance(value, str) and CODE.fullmatch(value) and value.casefold() != label.casefold():
                names.append(value.replace("_", " "))
            options[key] = Option(key, label, tuple(dict.fromkeys(names)))
            values[key] = value
        labels = {key: option.label for key, option in options.items()}
        return cls(
            tuple(options.values()), values, labels, {str(value): key for key, value in values.items()}
        )


@dataclass(frozen=True)
class _LazyLabels:
    """Equal to others that read the same in each language."""

    identities: tuple[int | str, ...]
    # Holding them keeps each alive, and so its `id` unique.
    labels: Sequence[Any] = field(compare=False)


@lru_cache(maxsize=512)
def _translated(lazy: _LazyLabels, language: str | None) -> tuple[str, ...]:
    return tuple(map(str, lazy.labels))


def _texts(labels: Sequence[Any]) -> tuple[str, ...]:
    if LAZY_LABELS.isdisjoint(map(type, labels)):
        return tuple(map(str, labels))
    # Translating every label would cost more than the rest of the fill, for a list of countries.
    identities = [id(label) if type(label) in LAZY_LABELS else str(label) for label in labels]
    return _translated(_LazyLabels(tuple(identities), labels), get_language())


@lru_cache(maxsize=512)
def _fixed_menu(
    keys: tuple[str, ...], values: tuple[Any, ...], labels: tuple[str, ...], synonyms: Synonyms
) -> Menu:
    entries = zip(keys, values, labels, strict=True)
    return Menu.of((entry for entry in entries if entry[1] not in BLANKS), synonyms)


class ChoiceAdapter(Adapter):
    kind = Kind.CHOICE

    @cached_property
    def menu(self) -> Menu:
        # Cached by content, since a form may narrow its choices for each request.
        values, labels = tuple(zip(*self.control.choices(), strict=True)) or ((), ())
        return _fixed_menu(
            tuple(map(str, values)), values, _texts(labels), self.options.option_synonyms(self.name)
        )

    def to_value(self, item: Any) -> Any:
        return self.menu.values[item]

    def to_item(self, value: Any) -> Item:
        return str(getattr(value, "pk", value))

    def display(self, item: Any) -> str:
        return self.menu.labels[item]

    def details(self, text: str) -> dict[str, Any]:
        return {"options": self.menu.options}

    def read(self, data: Any) -> Value | None:
        given = data if self.many and not isinstance(data, str | int) else [data]
        keys = self.keys_of([self.submitted(value) for value in given if value != ""])
        return (keys if self.many else keys[0]) if keys else None

    def submitted(self, value: Any) -> str:
        return str(value)

    def keys_of(self, submitted: list[str]) -> tuple[str, ...]:
        if not all(value in self.menu.keys for value in submitted):
            raise ValidationError("That is not one of the options.")
        return tuple(dict.fromkeys(self.menu.keys[value] for value in submitted))

    def labels(self, items: Sequence[Item]) -> dict[str, str]:
        return {str(self.to_value(item)): self.display(item) for item in items}

    def fingerprint(self) -> str:
        return repr(sorted([str(value) for value, _ in self.control.choices() if value not in BLANKS]))


class MultipleChoiceAdapter(ChoiceAdapter):
    many = True
