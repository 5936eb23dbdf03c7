from contextlib import contextmanager
from contextvars import ContextVar

from formfill.tenants import Tenants

current = ContextVar("current", default=None)


class ByHeader(Tenants):
    def of_request(self, request):
        return request.headers.get("X-Tenant")


class Isolated(Tenants):
    """Each tenant is named after its database."""

    isolated = True

    def current(self):
        return current.get()

    def all(self):
        return ["default", "other"]

    @contextmanager
    def enter(self, key):
        token = current.set(key)
        try:
            yield
        finally:
            current.reset(token)


class TenantRouter:
    """Everything goes to the current tenant's database."""

    def db_for_read(self, model, **hints):
        return current.get()

    db_for_write = db_for_read


class SharedTablesRouter:
    """The host's rows go to the tenant's database, and formfill's tables are shared."""

    def db_for_read(self, model, **hints):
        return "default" if model._meta.app_label == "formfill" else current.get()

    db_for_write = db_for_read


class SideRouter:
    """formfill's tables are in a database of their own."""

    def db_for_read(self, model, **hints):
        return "other" if model._meta.app_label == "formfill" else None

    db_for_write = db_for_read
