"""What is learned belongs to a model and a tenant, whichever form, admin or serializer taught it."""

import datetime
from collections.abc import Mapping
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Any, NamedTuple, TypeVar

from django.conf import settings
from django.db import connections, router
from django.db.models import Manager, Model, QuerySet
from django.dispatch import receiver
from django.utils import timezone

from formfill import registry
from formfill.learning.encoding import digest
from formfill.learning.sessions import table_seen
from formfill.models import Owned
from formfill.queries import conditions_of
from formfill.schema import Source
from formfill.tenants import key_of, tenants

OwnedT = TypeVar("OwnedT", bound=Owned)


@dataclass(frozen=True, eq=False)
class Subject:
    """A concrete model with all the entries that serve it, or one plain form."""

    name: str
    model: type[Model] | None
    entries: tuple[registry.Entry, ...]
    scope: str
    source_column: str

    @property
    def has_tenants(self) -> bool:
        return bool(self.scope) or tenants().isolated

    @property
    def database(self) -> str:
        """Where the rows are written, since a replica may lag."""
        assert self.model is not None
        return router.db_for_write(self.model)

    def rows(self) -> "QuerySet[Any]":
        assert self.model is not None
        return self.model._default_manager.using(self.database).order_by()

    def reach(self) -> str:
        """A digest of which rows the host's manager, routers and schema give the running code.

        A model serves only code with the reach that it was learned with, so that tenants whom the host
        did not declare get built-in knowledge and not each other's.
        """
        if self.model is None or self.has_tenants:
            return ""
        database = self.database
        connection = connections[database]
        conditions = conditions_of(self.rows()) if _may_filter(self.model._default_manager) else ""
        # django-tenants and its forks note the entered schema on the connection.
        entered = getattr(connection, "schema_name", "")
        return _reach((database, entered, table_seen(self.model, connection), conditions))

    def learner(self, tenant: object = None) -> "Learner | None":
        """None if the subject has tenants and this one is unknown."""
        if not self.has_tenants:
            return Learner(self.name, "")
        key = key_of(tenants().current() if tenant is None else tenant)
        return None if key is None else Learner(self.name, key)

    def learner_of(self, row: Model) -> "Learner | None":
        if not self.scope:
            return self.learner()
        *path, last = self.scope.split("__")
        owner: Any = row
        for step in path:
            if (owner := getattr(owner, step)) is None:
                return None
        field = owner._meta.get_field(last)
        if field.is_relation and not field.target_field.primary_key:
            tenant = getattr(owner, last)
        else:
            tenant = field.to_python(getattr(owner, field.attname))
        return None if tenant is None else self.learner(tenant)

    @property
    def scope_lookup(self) -> str:
        """The path from a row to its tenant's key."""
        model: Any = self.model
        for step in self.scope.split("__"):
            model = model._meta.get_field(step).related_model
        return f"{self.scope}__pk" if model else self.scope

    def learners(self) -> list["Learner"]:
        """One for each tenant that the host lists or has rows for."""
        if not self.has_tenants:
            return [Learner(self.name, "")]
        if tenants().isolated or self.model is None:
            found = tenants().all()
        else:
            found = self.rows().values_list(self.scope_lookup, flat=True).distinct()
        return [Learner(self.name, key) for tenant in found if (key := key_of(tenant))]


class Learner(NamedTuple):
    """A subject and one of its tenants: the unit that is refreshed, stored and erased."""

    name: str
    tenant: str = ""

    def __str__(self) -> str:
        return f"{self.name} [{self.tenant}]" if self.tenant else self.name

    @property
    def subject(self) -> Subject:
        return subjects()[self.name]

    @property
    def is_current(self) -> bool:
        """False for what was stored before a form was removed, or its `scope` added or removed."""
        return self.name in subjects() and self.subject.has_tenants == bool(self.tenant)

    @property
    def owner(self) -> dict[str, str]:
        return {"subject": self.name, "tenant": self.tenant}

    def entered(self) -> AbstractContextManager[object]:
        return tenants().enter(self.tenant) if self.tenant else nullcontext()

    def own(self, table: type[OwnedT]) -> "QuerySet[OwnedT]":
        return table.objects.filter(**self.owner)

    def rows(self) -> "QuerySet[Any]":
        subject = self.subject
        return subject.rows().filter(**{subject.scope_lookup: self.tenant} if subject.scope else {})


_reach = lru_cache(maxsize=256)(digest)


def _may_filter(manager: "Manager[Any]") -> bool:
    """Every fill asks, and most managers are Django's own, which need not make a queryset to tell."""
    is_stock = type(manager) is Manager and "get_queryset" not in vars(manager)
    return not is_stock and bool(manager.all().query.where)


def subject_name(model: type[Model] | None, key: str = "") -> str:
    return (model._meta.concrete_model or model)._meta.label_lower if model else f"form:{key}"


@cache
def subjects() -> Mapping[str, Subject]:
    groups: dict[str, list[registry.Entry]] = {}
    # Sorted, so that every process prefers the same entry whatever it imported first.
    for entry in sorted(registry.entries(), key=lambda entry: (entry.form_class is None, entry.origin)):
        groups.setdefault(subject_name(entry.model, entry.key), []).append(entry)
    return {
        name: Subject(
            name,
            group[0].model and group[0].model._meta.concrete_model,
            tuple(group),
            scope=next((entry.options.scope for entry in group if entry.options.scope), ""),
            source_column=next((entry.options.source for entry in group if entry.options.source), ""),
        )
        for name, group in groups.items()
    }


@receiver(registry.registered)
def _regroup(**kwargs: Any) -> None:
    subjects.cache_clear()


def subject_of(source: Source) -> Subject | None:
    return subjects().get(subject_name(source.model, source.key))


def shows_all_learned(rows: "QuerySet[Any]", tenant: object) -> bool:
    """Whether the queryset is known to hide none of the rows that the tenant's model learns from."""
    if not (conditions := conditions_of(rows)):
        return True
    subject = subjects().get(subject_name(rows.model))
    if subject is None or (learner := subject.learner(tenant)) is None:
        return False
    return conditions in (conditions_of(subject.rows()), conditions_of(learner.rows()))


def today(moment: datetime.datetime | None = None) -> datetime.date:
    return timezone.localdate(moment) if settings.USE_TZ else (moment or timezone.now()).date()
