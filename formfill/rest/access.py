"""Who may fill what, and with which of the site's data."""

from dataclasses import replace
from functools import partial
from typing import Any

from django.contrib.admin.sites import all_sites
from django.db.models import Model
from django.forms.widgets import ChoiceWidget
from django.http import HttpRequest
from django.utils.translation import gettext as _
from rest_framework.request import Request

from formfill.faults import contained, logger
from formfill.filling import Filler
from formfill.forms import FormFillMixin
from formfill.learning.subjects import shows_all_learned, subject_of
from formfill.permissions import may
from formfill.registry import Entry, is_generated
from formfill.rest.errors import FormUnavailable
from formfill.schema import FillOptions, FormControl, Source
from formfill.tenants import tenants
from formfill.tokens import Token

HOOK = "Override the class method for_request(request) to build the form as your view does."


def filler_for(request: Request, source: Source) -> Filler:
    tenant, model = tenants().of_request(request._request), source.model
    trusted = may(request, "view", model) and not _admin_hides_rows(request._request, model, tenant)
    return Filler(replace(source, may_view=partial(may, request, "view")), tenant, trusted)


def is_permitted(request: Request, model: type[Model] | None, options: FillOptions) -> bool:
    """Whether the caller may fill without the widget's token."""
    if model is None:
        return bool(options.allow and options.allow(request._request))
    return may(request, "add", model) or may(request, "change", model)


def source_for(request: Request, entry: Entry, token: Token | None = None) -> Source:
    """The form's fields, less those whose options may be wider than the host's own view would show."""
    form_class = entry.form_class
    assert form_class is not None
    has_hook = _overrides(form_class, "for_request")
    try:
        source: Source = form_class.for_request(request._request).formfill_source()
    except (AttributeError, LookupError, TypeError):
        if has_hook:
            raise
        logger.warning("Form %s cannot be built without arguments. %s", entry.key, HOOK)
        raise FormUnavailable(_("The site has not set this form up for filling.")) from None
    if unlisted := _unlisted(request, source):
        logger.warning(
            "Form %s: not filling %s, whose widget lists no options, for a caller who may not view them.",
            entry.key,
            ", ".join(unlisted),
        )
        source = source.without(unlisted)
    if token:
        return token.narrow(source)
    if not has_hook and (doubtful := _narrowable(source, form_class)):
        logger.warning(
            "Form %s: not filling %s for a caller with no token, since a view may narrow the options. %s",
            entry.key,
            ", ".join(doubtful),
            HOOK,
        )
        return source.without(doubtful)
    return source


def _admin_hides_rows(request: HttpRequest, model: Any, tenant: object) -> bool:
    """Staff get the view permission for the admin's sake, and the admin may show them only some rows."""
    with contained("ask the admin for its rows"):
        return any(
            not shows_all_learned(site.get_model_admin(model).get_queryset(request), tenant)
            for site in all_sites
            if site.is_registered(model) and site.has_permission(request)
        )
    return True


def _unlisted(request: Request, source: Source) -> list[str]:
    """Relations that take a typed key, such as a voucher's code, of rows that the caller may not view."""
    return [
        name
        for name, adapter in source.adapters.items()
        if isinstance(control := adapter.control, FormControl)
        and not isinstance(control.widget, ChoiceWidget)
        and (rows := control.queryset()) is not None
        and not may(request, "view", rows.model)
    ]


def _narrowable(source: Source, form_class: type) -> list[str]:
    """Relations that the host's code could narrow for each request, or whose rows belong to tenants."""
    is_open = _overrides(form_class, "__init__") or is_generated(form_class)
    subject = subject_of(source)
    scope = subject.scope.rpartition("__")[2] if subject else ""
    return [
        name
        for name, adapter in source.adapters.items()
        if (rows := adapter.control.queryset()) is not None and (is_open or hasattr(rows.model, scope))
    ]


def _overrides(form_class: type, method: str) -> bool:
    return any(
        method in vars(base)
        for base in form_class.__mro__
        if base not in (FormFillMixin, object) and not base.__module__.startswith("django.")
    )
