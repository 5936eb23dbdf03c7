"""Pairs of relation fields whose options are linked by a foreign key: a city belongs to its country."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import lru_cache
from itertools import permutations
from typing import Any, NamedTuple

from django.db.models import Model
from django.utils.text import camel_case_to_spaces

from formfill.engine.schema import Link, Schema
from formfill.schema.adapters import Adapter
from formfill.schema.choices import Menu
from formfill.schema.relations import RelationAdapter, foreign_keys

# A field's column, and the model of its options.
End = tuple[str, type[Model]]


class Path(NamedTuple):
    child: str
    parent: str
    # Where a row of the child's table holds its parent's key.
    attname: str
    presumed: bool

    def link(self, children: Menu) -> Link:
        return Link(self.child, self.parent, children.parents[self.attname], self.presumed)


def linked_schema(
    adapters: Mapping[str, Adapter], text: str, language: str, is_visible: Callable[[RelationAdapter], bool]
) -> Schema:
    """From adapters by column. `is_visible` says whether the caller may know a child's parents."""
    relations = {name: one for name, one in adapters.items() if isinstance(one, RelationAdapter)}
    fields, links = {}, []
    for path in paths_between(relations.values()):
        child, parent = relations[path.child], relations[path.parent]
        if is_visible(child):
            if path.child not in fields:
                fields[path.child] = child.describe(text)
            links.append(path.link(child.menu))
            # A small parent may have a large one of its own.
            if any(relation.is_large for relation in relations.values()):
                parent.expect(child.parents_meant(path.attname, text))
    described = [fields.get(name) or adapter.describe(text) for name, adapter in adapters.items()]
    return Schema(tuple(described), language, tuple(links))


def paths_between(adapters: Iterable[Adapter]) -> tuple[Path, ...]:
    """A field's links to its children come before those to its parents."""
    single = [adapter for adapter in adapters if isinstance(adapter, RelationAdapter) and not adapter.many]
    if len(single) < 2:
        return ()
    return _paths(tuple([(adapter.column, adapter.model) for adapter in single if adapter.model]))


@lru_cache(maxsize=256)
def _paths(ends: tuple[End, ...]) -> tuple[Path, ...]:
    found = [path for child, parent in permutations(ends, 2) for path in _between(child, parent)]
    # Beside `billing_city`, a `shipping_city` says nothing of the `billing_country`.
    settled = {path.parent for path in found if path.presumed}
    paths = [path for path in found if path.presumed or path.parent not in settled]
    depths = dict.fromkeys((name for name, _ in ends), 0)
    for _ in ends:
        for path in paths:
            depths[path.parent] = max(depths[path.parent], depths[path.child] + 1)
    return tuple(sorted(paths, key=lambda path: depths[path.child]))


def _between(child: End, parent: End) -> Iterator[Path]:
    """A link is presumed to be a rule if the names agree: `birth_city.country` is the `birth_country`, but
    `customer.country` need not be the `shipping_country`."""
    table = parent[1]._meta.concrete_model
    # Two fields of one table have the same options, so a mention does not say which is the child.
    if child[1]._meta.concrete_model is table:
        return
    keys: list[Any] = [
        key for key in foreign_keys(child[1]) if key.related_model._meta.concrete_model is table
    ]
    named = [key for key in keys if _role(*parent) == _role(*child) | _role(key.name, parent[1])]
    if len(candidates := named or keys) == 1:
        yield Path(child[0], parent[0], candidates[0].attname, bool(named))


def _role(name: str, model: type[Model]) -> set[str]:
    """The words of a relation's name that do not just name its table."""
    table = model._meta.concrete_model or model
    return set(name.lower().split("_")) - {
        *camel_case_to_spaces(table.__name__).split(),
        table.__name__.lower(),
        "id",
    }
