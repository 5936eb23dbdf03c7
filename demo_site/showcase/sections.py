"""The demo's four kinds of record, which share one set of pages."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from django import forms
from django.db import models

from demo_site.cars.forms import CarAdForm
from demo_site.contacts.forms import ContactForm
from demo_site.invoices.forms import InvoiceForm, LineItemFormSet
from demo_site.jobs.forms import JobAdForm


@dataclass(frozen=True)
class Sample:
    slug: str
    title: str
    text: str


@dataclass(frozen=True)
class Section:
    slug: str
    title: str
    summary: str
    form: "type[forms.ModelForm[Any]]"
    columns: tuple[str, ...]
    formset: "type[forms.BaseInlineFormSet[Any, Any, Any]] | None" = None

    @property
    def model(self) -> type[models.Model]:
        model: type[models.Model] = self.form._meta.model
        return model

    @property
    def noun(self) -> str:
        return str(self.model._meta.verbose_name)

    @property
    def samples(self) -> list[Sample]:
        """The texts in the app's `samples` folder, whose names are a position and a title."""
        folder = Path(self.model._meta.app_config.path) / "samples"
        texts = {path.stem.partition("-")[2]: path for path in sorted(folder.glob("*.txt"))}
        return [
            Sample(slug, slug.replace("-", " ").capitalize(), path.read_text(encoding="utf-8").strip())
            for slug, path in texts.items()
        ]


SECTIONS = {
    section.slug: section
    for section in [
        Section(
            "contacts",
            "Contacts",
            "Twenty-two fields from a signature or a note. Correct one, and its neighbours follow.",
            ContactForm,
            ("company", "email", "city"),
        ),
        Section(
            "cars",
            "Car ads",
            "Make and model from their own tables, a group of check boxes, and prices such as “12.5k”.",
            CarAdForm,
            ("price", "mileage", "city"),
        ),
        Section(
            "jobs",
            "Job ads",
            "A salary range, a deadline and a list of skills, picked out of running prose.",
            JobAdForm,
            ("company", "city", "deadline"),
        ),
        Section(
            "invoices",
            "Invoices",
            "One paste fills the invoice and adds a row for each of its line items.",
            InvoiceForm,
            ("supplier", "issued", "total"),
            LineItemFormSet,
        ),
    ]
}
