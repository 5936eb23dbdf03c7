"""Keeping the review table in step with the text, the person's corrections and the admin's form."""

import json
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

from django.contrib.admin import ModelAdmin
from django.core.exceptions import NON_FIELD_ERRORS
from django.db.models import Model
from django.http import HttpRequest, QueryDict
from django.utils.translation import gettext as _

from formfill.admin.access import admin_url
from formfill.admin.review import saving
from formfill.admin.review.columns import Column
from formfill.admin.review.duplicates import likely_duplicates
from formfill.admin.review.table import DOUBTFUL, Cell, Row, Table
from formfill.filling import Filler
from formfill.results import FieldResult, FillResult, Status
from formfill.schema.source import TEXT_FIELD
from formfill.widgets import MARKS_FIELD

MOST_OFFERS = 2


def prefix_of(index: int) -> str:
    return f"row-{index}-"


class Review:
    def __init__(self, admin: "ModelAdmin[Any]", request: HttpRequest, filler: Filler, table: Table) -> None:
        self.admin = admin
        self.request = request
        self.filler = filler
        self.table = table
        self.page = saving.AddPage(admin, request)
        columns = [Column(name, field) for name, field in filler.source.fields.items() if name != TEXT_FIELD]
        self.labels = {column.name: column.label for column in columns}
        self.columns = {column.name: column for column in columns if column.carried}
        self.prepopulated = admin.get_prepopulated_fields(self.page.request)

    def take_edits(self, posted: QueryDict) -> bool:
        """Pin the cells that differ from what the page was sent with, and tell whether there were any."""
        edited = False
        for index in self.table.shown_rows:
            row = self.table.rows[index]
            if row.dropped:
                continue
            for name in self.columns.keys() & self.table.shown_columns:
                texts = self.columns[name].read(posted, prefix_of(index))
                if not self.columns[name].same(texts, row.texts(name)):
                    row.pin(name, texts)
                    edited = True
        return edited

    def decode(self) -> None:
        """Read all rows again, so that a correction in one mends the same mistake in the others."""
        if rows := self.table.kept:
            source = self.filler.source
            corrections = [
                {name: {"inputs": cell.texts} for name, cell in row.pins.items() if name in source.adapters}
                for row in rows
            ]
            spans = [(row.start, row.end) for row in rows]
            self.take(self.filler.fill_many(self.table.text, corrections=corrections, spans=spans))

    def take(self, results: Sequence[FillResult]) -> None:
        for row, result in zip(self.table.kept, results, strict=True):
            cells = row.pins
            for name, field in result.fields.items():
                if name in cells:
                    cells[name] = replace(cells[name], spans=list(field.spans))
                    continue
                cell, before = self._cell(name, field), row.cells.get(name)
                if cell.texts != (before.texts if before else None):
                    row.errors = None
                    cell = replace(cell, mended=row.defaults is not None)
                if cell.mended or cell.status != Status.EMPTY:
                    cells[name] = cell
            row.cells = cells
            if row.defaults is None:
                row.defaults = self._defaults() if self._same_defaults is None else self._same_defaults

    def _cell(self, name: str, field: FieldResult) -> Cell:
        column = self.columns[name]
        texts = column.texts_of(field.inputs) if field.filled else None
        offers = []
        if field.status in DOUBTFUL:
            others = field.alternatives if field.filled else [field, *field.alternatives]
            offers = [(other.display, column.texts_of(other.inputs)) for other in others[:MOST_OFFERS]]
        if texts and self.filler.source.adapters[name].many:
            # An alternative is then one more item, and only options can be added to.
            more = offers if column.multiple else []
            offers = [(f"{field.display}, {display}", texts + keys) for display, keys in more]
        spans = list(field.spans) if field.filled else []
        return Cell(field.status, texts, int(100 * field.confidence), spans, offers, field.note)

    @cached_property
    def _same_defaults(self) -> dict[str, list[str]] | None:
        """Every row's, unless a new form has new ones, such as a UUID."""
        first = self._defaults()
        return first if first == self._defaults() else None

    def _defaults(self) -> dict[str, list[str]]:
        form = self.page.blank_form()
        return {
            name: column.texts_of(column.control.inputs(form[name].initial))
            for name, column in self.columns.items()
            if form[name].initial not in (None, "")
        }

    def check(self, *, everything: bool = False) -> None:
        """Validate the rows whose values changed, and those whose errors another change may have ended."""
        rows = [row for row in self.table.kept if everything or row.errors != {}]
        records = []
        for row in rows:
            self._prepopulate(row)
            submission = saving.Submission(self.page, self._data(row))
            row.errors = submission.errors()
            if not row.filled:
                row.errors = {
                    NON_FIELD_ERRORS: [_("Nothing could be read here. Fill the row in, or drop it.")]
                }
            records.append(self._comparable(row, submission.form.cleaned_data))
        if rows and self.admin.has_view_permission(self.request):
            found = likely_duplicates(self.admin.get_queryset(self.request), records)
            for row, saved in zip(rows, found, strict=True):
                visible = saved is not None and self.admin.has_view_permission(self.request, saved)
                row.duplicate = (
                    {"label": str(saved), "url": admin_url(self.admin, "change", saved)} if visible else None
                )

    def _prepopulate(self, row: Row) -> None:
        """As the add page's script does. A slug that the person typed is a cell, and so comes first."""
        slugs = {
            name: self.columns[name].slug_of([text for source in sources for text in row.texts(source)])
            for name, sources in self.prepopulated.items()
            if name in self.columns
        }
        row.defaults = (row.defaults or {}) | slugs

    def _comparable(self, row: Row, cleaned: dict[str, Any]) -> dict[str, Any]:
        """The row's own values for the model's columns. Defaults and ticks do not tell rows apart."""
        values, filled = {}, row.filled
        for name, adapter in self.filler.source.adapters.items():
            column, value = adapter.control.model_field, cleaned.get(name)
            if column is None or column.many_to_many or name not in filled:
                continue
            if isinstance(value, Model):
                values[column.name] = value.serializable_value(adapter.control.option_field)
            elif value not in (None, "") and not isinstance(value, bool | list):
                values[column.name] = value
        return values

    def save(self) -> bool:
        """Save what the table holds, without reading the text again. False if a row is refused."""
        rows = self.table.kept
        # All are checked first, so that the host's save_model() runs for no row of a doomed table.
        self.check(everything=True)
        if any(row.errors for row in rows):
            return False
        try:
            saving.save_all(self.page, self.table.key, [self._data(row) for row in rows])
        except saving.RefusedRowError as refused:
            rows[refused.position].errors = refused.errors
            return False
        return True

    def _data(self, row: Row) -> QueryDict:
        data = QueryDict(mutable=True)
        for name, column in self.columns.items():
            column.write(data, row.texts(name))
        unreviewed = [name for name in row.filled if not row.cells[name].pinned]
        data[TEXT_FIELD] = self.table.excerpt(row)
        data[MARKS_FIELD] = json.dumps({"keep": self.table.keep, "unreviewed": unreviewed})
        return data
