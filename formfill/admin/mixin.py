"""The one line that a ModelAdmin needs."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from django import forms
from django.contrib import admin, messages
from django.contrib.admin.options import IS_POPUP_VAR
from django.contrib.admin.utils import flatten_fieldsets
from django.db.models import Model, QuerySet
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.template.response import TemplateResponse
from django.urls import URLPattern
from django.utils.translation import gettext, gettext_lazy

from formfill import registry
from formfill.admin.access import admin_url, resubmitted, with_query
from formfill.admin.forms import announce, equipped, fieldsets_without_box, without_box
from formfill.admin.handover import Paste
from formfill.admin.urls import urls_of
from formfill.schema.source import TEXT_FIELD

if TYPE_CHECKING:
    _Base = admin.ModelAdmin[Any]
else:
    _Base = object

BOX = (None, {"fields": (TEXT_FIELD,)})


class FormFillAdminMixin(_Base):
    """List it before `ModelAdmin`, and before any other admin class."""

    def __init_subclass__(cls, **kwargs: Any) -> None:
        super().__init_subclass__(**kwargs)
        registry.require_order(cls, FormFillAdminMixin, admin.ModelAdmin)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if self.actions is not None:
            self.actions = [*self.actions, "formfill_paste"]
        announce(self)
        for inline in self.inlines:
            # An inline that is set up wrongly is for Django's system checks to report.
            if hasattr(getattr(inline, "model", None), "_meta"):
                announce(inline(self.model, self.admin_site))

    def get_urls(self) -> list[URLPattern]:
        # First, because the stock URLs end in a catch-all.
        return [*urls_of(self), *super().get_urls()]

    def get_fields(self, request: HttpRequest, obj: Any = None) -> Any:
        fields = super().get_fields(request, obj)
        return fields if self.fields else without_box(fields)

    def get_form(self, request: HttpRequest, obj: Any = None, change: bool = False, **kwargs: Any) -> Any:
        if "fields" not in kwargs:
            kwargs["fields"] = flatten_fieldsets(self.get_fieldsets(request, obj))
        if isinstance(kwargs["fields"], list | tuple):
            kwargs["fields"] = without_box(kwargs["fields"])
        form = super().get_form(request, obj, change=change, **kwargs)
        return equipped(form, self, self.get_prepopulated_fields(request, obj))

    def get_formsets_with_inlines(self, request: HttpRequest, obj: Any = None) -> Iterator[Any]:
        for number, (formset, inline) in enumerate(super().get_formsets_with_inlines(request, obj)):
            form = equipped(formset.form, inline, inline.get_prepopulated_fields(request, obj))
            yield type(formset.__name__, (formset,), {"form": form, "formfill_number": number}), inline

    def changeform_view(
        self,
        request: HttpRequest,
        object_id: str | None = None,
        form_url: str = "",
        extra_context: dict[str, Any] | None = None,
    ) -> HttpResponse:
        paste = Paste.of(request)
        if paste or request.POST.get(TEXT_FIELD):
            request.sensitive_post_parameters = "__ALL__"  # type: ignore[attr-defined]
        if paste:
            # The text came by POST to keep it out of logs. It asks for the form, and saves nothing.
            request, extra_context = resubmitted(request), {**(extra_context or {}), "formfill_paste": paste}
        try:
            return super().changeform_view(request, object_id, form_url, extra_context)
        except Exception:
            # It was rolled back, and a host's view may go on to catch this.
            _note_row(request, saved=False)
            raise

    def render_change_form(
        self,
        request: HttpRequest,
        context: dict[str, Any],
        add: bool = False,
        change: bool = False,
        form_url: str = "",
        obj: Any = None,
    ) -> HttpResponse:
        # Here and not in get_fieldsets(), which hosts often override without calling super().
        page = context["adminform"]
        inlines = context["inline_admin_formsets"]
        for inline in inlines:
            inline.fieldsets = fieldsets_without_box(inline.fieldsets)
        if TEXT_FIELD in page.form.fields and (obj is None or self.has_change_permission(request, obj)):
            page.form.formfill_url = with_query(admin_url(self, "formfill_fill", obj), request)
            if TEXT_FIELD not in flatten_fieldsets(page.fieldsets):
                page.fieldsets = [BOX, *page.fieldsets]
            for inline in filter(_takes_items, inlines):
                # The class, which is this request's own, so as to reach the empty form too.
                row_form = inline.formset.form
                url = admin_url(self, "formfill_lines", obj, inline=inline.formset.formfill_number)
                row_form.formfill_url = row_form.formfill_many_url = with_query(url, request)
                inline.fieldsets.append(BOX)
            if paste := context.get("formfill_paste"):
                paste.put_into(page.form, self, request, obj)
            context["media"] += forms.Media(css={"all": ["formfill/admin/change-form.css"]})
        else:
            page.fieldsets = fieldsets_without_box(page.fieldsets)
        return super().render_change_form(
            request, context, add=add, change=change, form_url=form_url, obj=obj
        )

    def construct_change_message(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        # The add page asks for it once it has saved.
        _note_row(request, saved=True)
        return super().construct_change_message(request, *args, **kwargs)

    def response_add(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if _note_row(request, saved=True):
            # The review table has one message for all its rows.
            return HttpResponseRedirect(admin_url(self, "changelist"))
        return super().response_add(request, *args, **kwargs)

    def changelist_view(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> Any:
        response = super().changelist_view(request, extra_context=extra_context)
        if isinstance(response, TemplateResponse) and IS_POPUP_VAR not in request.GET:
            context = response.context_data
            if context and "cl" in context:
                # Extends whichever template the host, or another admin class, chose.
                context["formfill_host_template"] = response.resolve_template(response.template_name)
                response.template_name = "admin/formfill/list_tools.html"
        return response

    @admin.action(
        description=gettext_lazy("Paste text into the selected %(verbose_name)s"), permissions=["change"]
    )
    def formfill_paste(self, request: HttpRequest, queryset: "QuerySet[Model]") -> HttpResponse | None:
        rows = queryset[:2]
        if len(rows) != 1:
            self.message_user(request, gettext("Select one row to paste a text into."), messages.WARNING)
            return None
        url, filters = admin_url(self, "formfill_paste", rows[0]), self.get_preserved_filters(request)
        return HttpResponseRedirect(f"{url}?{filters}" if filters else url)


def _note_row(request: HttpRequest, *, saved: bool) -> bool:
    """Tell the review table what became of its row. False if the request is not one of its rows."""
    if row := getattr(request, "formfill_row", None):
        row.saved = saved
    return row is not None


def _takes_items(inline: Any) -> bool:
    """Whether the inline may get rows, and has a field that text can fill. One of pictures has none."""
    if not inline.has_add_permission or not hasattr(inline.formset, "formfill_number"):
        return False
    form = inline.formset.empty_form
    return TEXT_FIELD in form.fields and bool(form.formfill_source().adapters)
