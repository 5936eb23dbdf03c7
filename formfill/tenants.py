"""How a site tells its tenants apart."""

from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, nullcontext
from functools import cache

from django.http import HttpRequest
from django.utils.module_loading import import_string

from formfill.conf import config


class Tenants:
    """Subclass this, and name the subclass in `FORMFILL["TENANTS"]`.

    A tenant is a model instance, or the value that the `scope` column holds. None is "unknown".
    """

    # True where each tenant has a database, a schema or a filtering manager of its own. Every form
    # then learns for each tenant, with or without `scope`, and all four methods are needed.
    isolated = False

    def of_request(self, request: HttpRequest) -> object:
        return self.current()

    def current(self) -> object:
        """The tenant that the running code has entered."""
        return None

    def all(self) -> Iterable[object]:
        return ()

    def enter(self, key: str) -> AbstractContextManager[object]:
        """Send queries to the tenant whose primary key or value reads `key`."""
        return nullcontext()


def tenants() -> Tenants:
    return _load(config().TENANTS)


@cache
def _load(path: str | None) -> Tenants:
    tenants_class: type[Tenants] = import_string(path) if path else Tenants
    return tenants_class()


def key_of(tenant: object) -> str | None:
    key = getattr(tenant, "pk", tenant)
    return None if key is None or key == "" else str(key)


def partitions() -> Iterator[dict[str, str]]:
    """Enter each place where formfill's tables may be, and yield the filter for what belongs there."""
    if not tenants().isolated:
        yield {}
        return
    for key in filter(None, map(key_of, tenants().all())):
        with tenants().enter(key):
            yield {"tenant": key}
