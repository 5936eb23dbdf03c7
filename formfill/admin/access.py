"""What one request may fill, and with what: the admin's own form, permissions and querysets."""

import copy
from dataclasses import replace
from functools import partial
from typing import Any

from django.contrib.admin import ModelAdmin
from django.contrib.admin.options import BaseModelAdmin
from django.contrib.admin.utils import flatten_fieldsets, quote, unquote
from django.contrib.admin.widgets import AutocompleteMixin, ForeignKeyRawIdWidget
from django.core.exceptions import PermissionDenied
from django.db.models import Model
from django.http import Http404, HttpRequest, QueryDict
from django.urls import reverse

from formfill.admin.forms import equipped
from formfill.filling import Filler
from formfill.forms import FormFillMixin
from formfill.learning.subjects import shows_all_learned
from formfill.permissions import may
from formfill.schema import FormControl
from formfill.tenants import tenants


def editable_object(admin: "ModelAdmin[Any]", request: HttpRequest, object_id: str | None) -> Model | None:
    """The row that the request may change, or None if it names none and may add one."""
    if object_id is None:
        if not admin.has_add_permission(request):
            raise PermissionDenied
        return None
    row: Model | None = admin.get_object(request, unquote(object_id))
    if not admin.has_change_permission(request, row):
        raise PermissionDenied
    if row is None:
        raise Http404
    return row


def form_class(admin: "ModelAdmin[Any]", request: HttpRequest, row: Model | None = None) -> Any:
    fields = flatten_fieldsets(admin.get_fieldsets(request, row))
    form = admin.get_form(request, row, change=row is not None, fields=fields)
    # A host's get_form() need not call ours.
    if issubclass(form, FormFillMixin):
        return form
    return equipped(form, admin, admin.get_prepopulated_fields(request, row))


def form_filler(admin: "ModelAdmin[Any]", request: HttpRequest, row: Model | None = None) -> Filler:
    request = resubmitted(request)
    initial = {} if row else admin.get_changeform_initial_data(request)
    form = form_class(admin, request, row)(instance=row, initial=initial)
    return _filler(admin, request, form, row, trusted=sees_all_learned(request, admin))


def inline_filler(admin: "ModelAdmin[Any]", request: HttpRequest, row: Model | None, number: int) -> Filler:
    request = resubmitted(request)
    for formset_class, inline in admin.get_formsets_with_inlines(request, row):
        if getattr(formset_class, "formfill_number", None) == number:
            if not inline.has_add_permission(request, row):
                raise PermissionDenied
            prefix = formset_class.get_default_prefix()
            formset = formset_class(**admin.get_formset_kwargs(request, row or admin.model(), inline, prefix))
            trusted = sees_all_learned(request, admin, inline)
            return _filler(inline, request, formset.empty_form, row, trusted=trusted)
    raise Http404


def _filler(
    admin: "BaseModelAdmin[Any]", request: HttpRequest, form: Any, row: Model | None, *, trusted: bool
) -> Filler:
    shown = flatten_fieldsets(admin.get_fieldsets(request, row))
    for name, field in form.fields.items():
        _narrow_to_related_admin(admin, request, FormControl(name, field))
    source = form.formfill_source().without(form.fields.keys() - shown)
    source = replace(source, may_view=partial(may, request, "view"))
    return Filler(source, tenants().of_request(request), trusted)


def _narrow_to_related_admin(
    admin: "BaseModelAdmin[Any]", request: HttpRequest, control: FormControl
) -> None:
    """These widgets list no options: people find them through the related admin, which may show fewer."""
    options = control.queryset()
    if options is None or not isinstance(control.widget, AutocompleteMixin | ForeignKeyRawIdWidget):
        return
    if admin.admin_site.is_registered(options.model):
        related = admin.admin_site.get_model_admin(options.model)
        if not related.has_view_permission(request):
            control.field.queryset = options.none()
        else:
            control.field.queryset = options.filter(pk__in=related.get_queryset(request).values("pk"))
    elif not may(request, "view", options.model):
        control.field.queryset = options.none()


def sees_all_learned(request: HttpRequest, *admins: "BaseModelAdmin[Any]") -> bool:
    """Confidence can tell that a rare value is stored, so only those who see every row get its help.

    For an inline, name its parent's admin too, which hides a row's lines with the row.
    """
    tenant = tenants().of_request(request)
    return all(
        admin.has_view_permission(request) and shows_all_learned(admin.get_queryset(request), tenant)
        for admin in admins
    )


def is_throttled(request: HttpRequest) -> bool:
    """Count a page's fill against the same rate as the widget's."""
    # Only now, as `formfill.lazy_views` explains.
    from formfill.rest.throttles import FillThrottle

    return not FillThrottle().allow_page(request)


def resubmitted(request: HttpRequest, data: QueryDict | None = None) -> HttpRequest:
    """The request as the admin's hooks expect it: asking for the form, or posting `data` to it."""
    # Reads the body first, if it is a form's, so that the two do not both try.
    _ = request.POST
    duplicate = copy.copy(request)
    duplicate.method = "GET" if data is None else "POST"
    duplicate.POST = QueryDict() if data is None else data  # type: ignore[assignment]
    return duplicate


def admin_url(admin: "ModelAdmin[Any]", view: str, row: Model | None = None, **kwargs: Any) -> str:
    if row is not None:
        kwargs["object_id"] = quote(row.pk)
    name = f"admin:{admin.opts.app_label}_{admin.opts.model_name}_{view}"
    return reverse(name, kwargs=kwargs, current_app=admin.admin_site.name)


def with_query(url: str, request: HttpRequest) -> str:
    """The query string holds the change list's filters, and a host may build its form from it."""
    return f"{url}?{request.GET.urlencode()}" if request.GET else url
