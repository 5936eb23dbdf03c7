"""Fields whose options are rows of a table."""

import threading
import time
from collections.abc import Hashable, Iterable
from functools import cache
from typing import TYPE_CHECKING, Any, NamedTuple

from django.db import connections
from django.db.models import ForeignKey, Model, QuerySet
from django.utils.functional import cached_property
from django.utils.translation import get_language

from formfill.memory import memory
from formfill.queries import rows_of, spelled, statement_of
from formfill.schema.choices import ChoiceAdapter, Menu
from formfill.tenants import key_of, tenants

if TYPE_CHECKING:
    from formfill.schema.shortlist import Index

# A larger table is not read for each fill: the engine gets a shortlist for the text.
MAX_OPTIONS = 2000
OPTION_BYTES = 600
# A label may come from another table, whose changes do not show in the option's own row.
LABEL_SECONDS = 60

_indexing = threading.Lock()


@cache
def foreign_keys(model: type[Model]) -> "list[ForeignKey[Any, Any]]":
    """Those that hold a primary key, but for the one that inheritance adds."""
    keys = [field for field in model._meta.concrete_fields if isinstance(field, ForeignKey)]
    return [key for key in keys if key.target_field.primary_key and not key.remote_field.parent_link]


class _CachedMenu(NamedTuple):
    menu: Menu
    content: int
    stale_after: float

    @property
    def nbytes(self) -> int:
        return OPTION_BYTES * len(self.menu.options)


class RelationAdapter(ChoiceAdapter):
    """The engine's key is always the primary key, so that all forms of a model agree on it."""

    # The rows of a large table that this fill may choose: corrections, then the text's shortlist.
    _picked: tuple[Model, ...] = ()
    # The keys that this fill needs though the text may not spell them: corrections, and children's parents.
    _expected: frozenset[str] = frozenset()

    @property
    def is_stored(self) -> bool:
        column = self.control.model_field
        return column is not None and column.is_relation and column.many_to_many == self.many

    @property
    def is_large(self) -> bool:
        return self._whole_menu is None

    @cached_property
    def model(self) -> type[Model] | None:
        if self._offered is not None:
            return self._offered.model
        column: Any = self.control.model_field
        return column.related_model if self.is_stored else None

    @cached_property
    def menu(self) -> Menu:
        return self._whole_menu or self.menu_of(self._picked)

    def menu_of(self, rows: Iterable[Model]) -> Menu:
        field, label = self.control.option_field, self.control.option_label
        by_key = {str(row.pk): row for row in rows}
        entries = ((key, row.serializable_value(field), label(row)) for key, row in by_key.items())
        parents = {
            key.attname: tuple([_parent(row, key.attname) for row in by_key.values()])
            for key in (foreign_keys(self.model) if self.model else ())
        }
        return Menu.of(entries, self.options.option_synonyms(self.name))._replace(parents=parents)

    def details(self, text: str) -> dict[str, Any]:
        if self.is_large:
            self._pick(self._index().shortlist(self._queryset, text, self._expected))
        return super().details(text)

    def expect(self, keys: Iterable[str]) -> None:
        self._expected = self._expected.union(keys)

    def parents_meant(self, attname: str, text: str) -> list[str]:
        """The parents of the options that this fill may come to: all of a shortlist, else those named."""
        text = text.casefold()
        return [
            parent
            for (key, label, synonyms), parent in zip(
                self.menu.options, self.menu.parents[attname], strict=True
            )
            if parent is not None
            and (
                self.is_large
                or key in self._expected
                or any(name.casefold() in text for name in (label, *synonyms))
            )
        ]

    def submitted(self, value: Any) -> str:
        return str(value.serializable_value(self.control.option_field) if isinstance(value, Model) else value)

    def keys_of(self, submitted: list[str]) -> tuple[str, ...]:
        if self.is_large and (missing := set(submitted) - set(self.menu.keys)):
            self._pick(self._queryset.filter(**{f"{self.control.option_field}__in": missing}))
        keys = super().keys_of(submitted)
        self.expect(keys)
        return keys

    def fingerprint(self) -> str:
        return "none" if self._offered is None else rows_of(self._offered)

    def _pick(self, rows: Iterable[Model]) -> None:
        self._picked = (*self._picked, *rows)
        self.menu = self.menu_of(self._picked)

    @cached_property
    def _offered(self) -> "QuerySet[Any] | None":
        return self.control.queryset()

    @property
    def _queryset(self) -> "QuerySet[Any]":
        assert self._offered is not None
        return self._offered

    @cached_property
    def _query(self) -> tuple[str, tuple[Any, ...]] | None:
        """The SQL for one row more than is read whole, or None if there can be no rows."""
        return None if self._offered is None else statement_of(self._offered, MAX_OPTIONS + 1)

    @cached_property
    def _identity(self) -> Hashable:
        synonyms = self.options.option_synonyms(self.name)
        tenant = key_of(tenants().current())
        return self._queryset.db, tenant, self._query and spelled(*self._query), get_language(), synonyms

    @cached_property
    def _whole_menu(self) -> Menu | None:
        """Every option as the table holds it now, or None if there are too many."""
        if self._query is None:
            return self.menu_of(())
        if (index := memory.get(("index", self._identity))) and index.is_fresh:
            return None
        # Plain tuples show whether anything changed, at a fraction of the cost of instances and labels.
        with connections[self._queryset.db].cursor() as cursor:
            cursor.execute(*self._query)
            rows = cursor.fetchall()
        if len(rows) > MAX_OPTIONS:
            return None
        if self.control.option_style is None:
            return self.menu_of(self._queryset.all())
        key = "menu", self._identity, self.control.option_style
        content = hash(repr(rows))
        cached: _CachedMenu | None = memory.get(key)
        if cached is None or cached.content != content or cached.stale_after < time.monotonic():
            cached = _CachedMenu(
                self.menu_of(self._queryset.all()), content, time.monotonic() + LABEL_SECONDS
            )
            memory.put(key, cached)
        return cached.menu

    def _index(self) -> "Index":
        from formfill.schema.shortlist import Index

        key = "index", self._identity
        index: Index | None = memory.get(key)
        if index is None or not index.is_fresh:
            with _indexing:
                # Another thread may have built it while this one waited.
                if (index := memory.get(key)) is None or not index.is_fresh:
                    index = Index(self._queryset, self.menu_of)
                    memory.put(key, index)
        return index


class MultipleRelationAdapter(RelationAdapter):
    many = True


def _parent(row: Model, attname: str) -> str | None:
    # Reading a column that the queryset defers would cost a query for each row.
    key = vars(row).get(attname)
    return None if key is None else str(key)
