from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from demo_site.showcase.sections import SECTIONS, Section

PAGE_SIZE = 20


def page(request: HttpRequest, name: str, **context: Any) -> HttpResponse:
    return render(request, f"showcase/{name}.html", {"sections": SECTIONS.values(), **context})


def home(request: HttpRequest) -> HttpResponse:
    return page(request, "home")


def listing(request: HttpRequest, section: Section) -> HttpResponse:
    relations = [field.name for field in section.model._meta.fields if field.is_relation]
    newest_first = section.model._default_manager.prefetch_related(*relations).order_by("-pk")
    records = Paginator(newest_first, PAGE_SIZE).get_page(request.GET.get("page"))
    headings = [section.form.base_fields[name].label for name in section.columns]
    rows = [(record, [getattr(record, name) for name in section.columns]) for record in records]
    return page(request, "list", section=section, records=records, headings=headings, rows=rows)


def edit(request: HttpRequest, section: Section, pk: int | None = None) -> HttpResponse:
    record = section.model() if pk is None else get_object_or_404(section.model, pk=pk)
    data = request.POST if request.method == "POST" else None
    # A form that is rendered with text in its paste box fills itself.
    sample = next((each for each in section.samples if each.slug == request.GET.get("sample")), None)
    form = section.form(data, instance=record, initial={"formfill_text": sample.text} if sample else None)
    formset = section.formset(data, instance=record) if section.formset else None

    if form.is_valid() and (formset is None or formset.is_valid()):
        with transaction.atomic():
            form.save()
            if formset is not None:
                formset.save()
        messages.success(request, f"Saved “{record}”.")
        return redirect(f"{section.slug}:list")
    return page(request, "edit", section=section, record=record, form=form, formset=formset, sample=sample)
