"""One page of the review table, as its template shows it."""

from collections.abc import Sequence
from itertools import accumulate, pairwise
from typing import Any

from django import forms
from django.conf import settings
from django.utils.text import capfirst
from django.utils.translation import gettext as _

from formfill.admin.review.columns import Column
from formfill.admin.review.session import Review, prefix_of
from formfill.admin.review.table import Cell, Row
from formfill.results import Status

MOST_ROWS = 25
# Room in a request for the page's own inputs, and for more options to be ticked in each cell.
OWN_INPUTS = 20
SPARE_OPTIONS = 5


class Display:
    def __init__(self, review: Review, at: int, cutting: int | None = None) -> None:
        """The page that holds the row with index `at`. The table is told what is shown."""
        self.review = review
        self.table = table = review.table
        self.cutting = cutting
        withheld = review.filler.source.withheld
        self.editable = [
            column for name, column in review.columns.items() if column.editable and name not in withheld
        ]
        self.columns = self.editable if table.all_columns else self._columns_in_use()
        self.numbers = list(accumulate(0 if row.dropped else 1 for row in table.rows))
        self.repeats = self._repeats()
        indices, size = range(len(table.rows)), self._page_size()
        self.pages = [indices[start : start + size] for start in indices[::size]]
        table.shown_rows = list(self.pages[min(at // size, len(self.pages) - 1)])
        table.shown_columns = [column.name for column in self.columns]

    def _columns_in_use(self) -> list[Column]:
        used = {name for row in self.table.kept for name in (*row.cells, *(row.errors or ()))}
        used.update(self.review.prepopulated)
        return [column for column in self.editable if column.required or column.name in used] or self.editable

    def _page_size(self) -> int:
        """As many rows as Django lets one request hold the inputs of."""
        limit = settings.DATA_UPLOAD_MAX_NUMBER_FIELDS
        if limit is None:
            return MOST_ROWS
        inputs = sum(
            max(len(row.texts(column.name)) for row in self.table.rows) + SPARE_OPTIONS
            if column.multiple
            else len(column.control.input_names())
            for column in self.editable
        )
        return max(1, min(MOST_ROWS, (limit - OWN_INPUTS) // max(inputs, 1)))

    def _repeats(self) -> dict[int, int]:
        """For each row that has the very values of an earlier one, that row's number."""
        first: dict[str, int] = {}
        repeats = {}
        for index, row in enumerate(self.table.rows):
            if not row.dropped and row.filled:
                earliest = first.setdefault(str(sorted(row.filled.items())).casefold(), index)
                if earliest != index:
                    repeats[index] = self.numbers[earliest]
        return repeats

    def context(self) -> dict[str, Any]:
        table = self.table
        return {
            "columns": self.columns,
            "all_columns": table.all_columns,
            "hidden_columns": len(self.editable) - len(self.columns),
            "rows": [self._row(index) for index in table.shown_rows],
            "tally": self._tally(range(len(table.rows))),
            "pages": [
                {"start": page[0], "current": page[0] == table.shown_rows[0], **self._tally(page)}
                for page in self.pages
            ],
            "media": sum((column.media for column in self.editable), forms.Media() + self.review.admin.media),
        }

    def _tally(self, indices: Sequence[int]) -> dict[str, int]:
        rows = {index: row for index in indices if not (row := self.table.rows[index]).dropped}
        cells = [cell for row in rows.values() for cell in row.cells.values()]
        return {
            "first": self.numbers[min(rows, default=indices[0])],
            "last": self.numbers[indices[-1]],
            "kept": len(rows),
            "invalid": sum(bool(row.errors) for row in rows.values()),
            "duplicates": sum(bool(row.duplicate) or index in self.repeats for index, row in rows.items()),
            "doubtful": sum(cell.doubtful for cell in cells),
            "mended": sum(cell.mended for cell in cells),
        }

    def _row(self, index: int) -> dict[str, Any]:
        table, row = self.table, self.table.rows[index]
        if row.dropped:
            return {"index": index, "dropped": True, "pieces": self._pieces(row)}
        cuts = table.cuts(row)
        edges = pairwise([row.start, *cuts, row.end] if index == self.cutting else [])
        return {
            "index": index,
            "number": self.numbers[index],
            "pieces": self._pieces(row),
            "cuts": [(start, table.text[start:end]) for start, end in edges],
            "can_split": bool(cuts),
            "can_merge": index + 1 < len(table.rows),
            "errors": self._errors_without_cell(row),
            "duplicate": row.duplicate,
            "repeats": self.repeats.get(index),
            "cells": [self._cell(index, row, column) for column in self.columns],
        }

    def _pieces(self, row: Row) -> list[tuple[str, str]]:
        """The row's text on one line, in parts that each name the field they filled, if any."""
        text, position, pieces = self.table.text, row.start, []
        for start, end, name in sorted(
            (start, end, name) for name, cell in row.cells.items() for start, end in cell.spans
        ):
            if position <= start and end <= row.end:
                pieces += [(text[position:start], ""), (text[start:end], name)]
                position = end
        pieces.append((text[position : row.end], ""))
        return [(piece.replace("\n", " ↵ "), name) for piece, name in pieces]

    def _errors_without_cell(self, row: Row) -> list[str]:
        labels = self.review.labels
        return [
            f"{capfirst(labels[name])}: {message}" if name in labels else message
            for name, messages in (row.errors or {}).items()
            if name not in self.table.shown_columns
            for message in messages
        ]

    def _cell(self, index: int, row: Row, column: Column) -> dict[str, Any]:
        cell = row.cells.get(column.name, Cell(Status.EMPTY))
        errors = (row.errors or {}).get(column.name)
        remarks_id = f"{prefix_of(index)}{column.name}-remarks"
        label = _("%(field)s, row %(number)s") % {
            "field": capfirst(column.label),
            "number": self.numbers[index],
        }
        attrs = {
            "aria-label": label,
            "aria-describedby": remarks_id,
            **({"aria-invalid": "true"} if errors else {}),
        }
        return {
            "column": column,
            "control": column.render(prefix_of(index), row.texts(column.name), attrs),
            "remarks_id": remarks_id,
            "state": cell,
            "errors": errors,
            "lacking": len(self.table.lacking(column.name)) if cell.pinned and cell.filled else 0,
        }
