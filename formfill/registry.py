"""The forms, admins and serializers that formfill serves, as they announce themselves."""

from collections.abc import Callable, Collection
from importlib import import_module
from typing import Any, NamedTuple

from django.apps import apps
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.db.models import Model
from django.dispatch import Signal
from django.urls import get_resolver
from django.utils.module_loading import module_has_submodule

from formfill.faults import contained
from formfill.schema import FillOptions, Source

# Sent with `entry`, for each one.
registered = Signal()


class Entry(NamedTuple):
    key: str
    # What the developer wrote, as a dotted path. Registering an origin again replaces its entry.
    origin: str
    model: type[Model] | None
    options: FillOptions
    # Builds the fields with no request, for learning and for system checks.
    source: Callable[[], Source]
    # Set for the forms that `formfill.urls` serves.
    form_class: type[Any] | None = None
    # For an admin or a viewset: the fields that its form or serializer declares.
    declared: Collection[str] = ()


_entries: dict[str, Entry] = {}


def register(entry: Entry) -> None:
    """Have the entry's model learned. Call it at import time, so that no save or delete is missed."""
    _entries[entry.origin] = entry
    registered.send(Entry, entry=entry)


def entries() -> list[Entry]:
    """Those announced so far. Call `discover()` first where no request has loaded the URLconf."""
    return list(_entries.values())


def forms() -> dict[str, Entry]:
    """The forms that `formfill.urls` serves, by key."""
    return {entry.key: entry for entry in entries() if entry.form_class}


def is_generated(cls: type) -> bool:
    """Whether the admin or a form factory made the class, perhaps for one request."""
    return cls.__module__.startswith(("django.", "formfill."))


def require_order(cls: type, mixin: type, base: type) -> None:
    """The base's methods do not call super(), so a mixin that follows it would silently do nothing."""
    if base in cls.__mro__[: cls.__mro__.index(mixin)]:
        raise ImproperlyConfigured(f"List {mixin.__name__} first among the bases of {cls.__qualname__}.")


def default_key(cls: type) -> str:
    """`app_label.ClassName`; outside any app, the top package stands for the label."""
    app = apps.get_containing_app_config(cls.__module__) if apps.apps_ready else None
    return f"{app.label if app else cls.__module__.partition('.')[0]}.{cls.__name__}"


def import_forms() -> None:
    for app in apps.get_app_configs():
        if not app.name.startswith("django.") and module_has_submodule(app.module, "forms"):
            # Nothing else may import this module, so a fault in it must not stop the site.
            with contained(f"import {app.name}.forms"):
                import_module(f"{app.name}.forms")


def discover() -> None:
    """Load the URLconf, and with it the views and admin sites that announce the remaining entries."""
    if getattr(settings, "ROOT_URLCONF", None):
        _ = get_resolver().url_patterns
