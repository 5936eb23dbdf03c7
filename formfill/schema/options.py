"""The inner `FormFill` class of a form, an admin or a serializer."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field, fields
from typing import Self

from django.http import HttpRequest


@dataclass(frozen=True, eq=False)
class FillOptions:
    name: str = ""
    exclude: Collection[str] = ()
    lists: Collection[str] = ()
    # For each field, other names of the field, or other names of each of its options.
    synonyms: Mapping[str, Sequence[str] | Mapping[str, Sequence[str]]] = field(default_factory=dict)
    # Relations of which any caller may learn what each option belongs to.
    public_links: Collection[str] = ()
    source: str = ""
    scope: str = ""
    # Who may fill a plain form without the widget's token.
    allow: Callable[[HttpRequest], bool] | None = None
    # Attributes that are not options, for the system checks.
    unknown: tuple[str, ...] = ()

    @classmethod
    def read(cls, declared: type | None) -> Self:
        known = {option.name for option in fields(cls)} - {"unknown"}
        names = [name for name in dir(declared) if not name.startswith("_")]
        given = {name: getattr(declared, name) for name in names if name in known}
        return cls(
            **{name: value for name, value in given.items() if value is not None},
            unknown=tuple(name for name in names if name not in known),
        )

    def field_synonyms(self, name: str) -> tuple[str, ...]:
        given = self.synonyms.get(name)
        return () if not given or isinstance(given, Mapping) else tuple(map(str, given))

    def option_synonyms(self, name: str) -> tuple[tuple[str, tuple[str, ...]], ...]:
        """Pairs of an option's label or key, and its other names."""
        given = self.synonyms.get(name)
        if not given or not isinstance(given, Mapping):
            return ()
        return tuple((str(option), tuple(map(str, names))) for option, names in given.items())
