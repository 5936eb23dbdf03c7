"""The schema that a subject is trained for: the union of the fields of all that serve it."""

from collections.abc import Collection, Iterable, Mapping
from typing import Any

from django.conf import settings
from django.db.models import Model, QuerySet

from formfill.engine.schema import Field, Kind, Option, Record, Schema
from formfill.faults import contained
from formfill.learning.encoding import digest
from formfill.learning.subjects import Learner, Subject
from formfill.schema import Adapter, ChoiceAdapter, RelationAdapter
from formfill.schema.choices import Menu
from formfill.schema.links import paths_between
from formfill.schema.relations import MAX_OPTIONS


class Fields:
    def __init__(self, subject: Subject) -> None:
        self.subject = subject
        self.adapters: dict[str, Adapter] = {}
        for entry in subject.entries:
            with contained(f"read the fields of {entry.origin}"):
                for adapter in entry.source().adapters.values():
                    if adapter.column not in (subject.scope, subject.source_column):
                        self.adapters.setdefault(adapter.column, adapter)
        stored = [adapter for adapter in self.adapters.values() if adapter.is_stored]
        self.links = [adapter for adapter in stored if isinstance(adapter, RelationAdapter) and adapter.many]
        self.columns = [adapter for adapter in stored if adapter not in self.links]

    @property
    def signature(self) -> str:
        """Changes when a stored model no longer fits the fields, or the rows within reach."""
        from formfill.engine.model import FORMAT_VERSION

        fields = sorted((name, adapter.kind.value, adapter.many) for name, adapter in self.adapters.items())
        subject = self.subject
        shape = digest((FORMAT_VERSION, fields, subject.scope, subject.source_column, settings.LANGUAGE_CODE))
        return f"{shape}:{subject.reach()}"

    def schema(self, learner: Learner, records: Collection[Record]) -> Schema:
        """A relation's options are those that the records name, and a sample of the tenant's others."""
        menus = {
            column: adapter.menu_of(_related_rows(adapter, learner, _keys(records, column)))
            for column, adapter in self.adapters.items()
            if isinstance(adapter, RelationAdapter)
        }
        fields = (self._field(adapter, menus.get(column)) for column, adapter in self.adapters.items())
        links = (path.link(menus[path.child]) for path in paths_between(self.adapters.values()))
        return Schema(tuple(fields), settings.LANGUAGE_CODE, tuple(links))

    def _field(self, adapter: Adapter, related: Menu | None) -> Field:
        if related:
            return adapter.describe_with(options=related.options)
        if isinstance(adapter, ChoiceAdapter):
            return adapter.describe_with(options=_fixed_options(adapter))
        return adapter.describe()


def is_within_reach(subject: Subject, signature: str) -> bool:
    """Whether the model with this signature was learned from the rows that the running code is given."""
    return signature.partition(":")[2] == subject.reach()


def with_known_options(schema: Schema, records: Iterable[Record]) -> list[Record]:
    """Nothing is known of a field whose saved option has since been removed."""
    keys = {
        field.name: {o.key for o in field.options} for field in schema.fields if field.kind is Kind.CHOICE
    }
    return [
        {
            name: value
            for name, value in record.items()
            if name not in keys or _keys([record], name) <= keys[name]
        }
        for record in records
    ]


def _keys(records: Iterable[Mapping[str, Any]], column: str) -> set[str]:
    values = (value for record in records if (value := record.get(column)) is not None)
    return {key for value in values for key in (value if isinstance(value, tuple) else (value,))}


def _fixed_options(adapter: ChoiceAdapter) -> tuple[Option, ...]:
    # A form that is built with no request may have narrowed its choices to none.
    column = adapter.control.model_field
    entries = ((str(key), key, str(label)) for key, label in (column.flatchoices if column else ()))
    wide = Menu.of(entries, adapter.options.option_synonyms(adapter.name)).options
    return tuple({option.key: option for option in (*wide, *adapter.menu.options)}.values())


def _related_rows(adapter: RelationAdapter, learner: Learner, keys: set[str]) -> list[Model]:
    column: Any = adapter.control.model_field if adapter.is_stored else None
    offered = adapter.control.queryset()
    model = column.related_model if column else offered.model if offered is not None else None
    if model is None:
        return []
    table: QuerySet[Any] = model._default_manager.order_by("pk")
    if learner.subject.scope:
        # The table may hold other tenants' rows too, so only those that this tenant uses are safe.
        sample = table.filter(pk__in=learner.rows().values(f"{column.name}__pk")) if column else table.none()
    else:
        sample = table.complex_filter(column.get_limit_choices_to()) if column else table
    rows = {str(row.pk): row for row in sample[:MAX_OPTIONS]}
    if len(rows) == MAX_OPTIONS and keys:
        rows = {}  # Any sample of a large table is noise beside the rows that the records name.
    missing = [model._meta.pk.to_python(key) for key in sorted(keys - set(rows))]
    return sorted([*rows.values(), *table.in_bulk(missing).values()], key=lambda row: row.pk)
