"""The review table's state. It travels in the page, signed, so nothing is stored before it is confirmed."""

import datetime
import re
import uuid
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Self

from django.core import signing

from formfill.engine.text.offsets import trim
from formfill.results import Status

LIFETIME = datetime.timedelta(days=7)
DOUBTFUL = (Status.CHECK, Status.INFERRED, Status.CANDIDATE)
# A longer record is split between its lines only.
MOST_CUTS = 200
WORD = re.compile(r"[^\W\d_]{2}")

# A field's value as the browser submits it: one text an input, or the keys of the chosen options.
Texts = list[str]


@dataclass(frozen=True)
class Cell:
    status: str
    # None leaves the field at its default.
    texts: Texts | None = None
    percent: int = 0
    spans: Sequence[Sequence[int]] = field(default_factory=list)
    # Each other value, as it reads and as it is submitted.
    offers: list[tuple[str, Texts]] = field(default_factory=list)
    note: str = ""
    # Whether the last correction of another cell changed this one.
    mended: bool = False

    @property
    def pinned(self) -> bool:
        return self.status == Status.CORRECTED

    @property
    def filled(self) -> bool:
        return any(self.texts or ())

    @property
    def doubtful(self) -> bool:
        return self.status in DOUBTFUL


@dataclass
class Row:
    start: int
    end: int
    dropped: bool = False
    # A field of which the text says nothing has no cell.
    cells: dict[str, Cell] = field(default_factory=dict)
    # Each row has its own, since a default may be a new UUID. None until the row is first read.
    defaults: dict[str, Texts] | None = None
    # Messages by field name. None until the row's present values have been checked.
    errors: dict[str, list[str]] | None = None
    # The label and URL of a saved row that this one probably repeats.
    duplicate: dict[str, str] | None = None

    @property
    def filled(self) -> dict[str, Texts]:
        return {name: self.texts(name) for name, cell in self.cells.items() if cell.filled}

    @property
    def pins(self) -> dict[str, Cell]:
        return {name: cell for name, cell in self.cells.items() if cell.pinned}

    def texts(self, name: str) -> Texts:
        cell = self.cells.get(name)
        return (self.defaults or {}).get(name, []) if cell is None or cell.texts is None else cell.texts

    def pin(self, name: str, texts: Texts) -> None:
        self.cells[name] = Cell(Status.CORRECTED, texts)
        self.errors = None


@dataclass
class Table:
    text: str
    rows: list[Row]
    # Names this table when it is confirmed.
    key: str = field(default_factory=lambda: uuid.uuid4().hex)
    keep: bool = True
    all_columns: bool = False
    # What the page showed, and so what its inputs stand for: indices of rows, and names of fields.
    shown_rows: list[int] = field(default_factory=list)
    shown_columns: list[str] = field(default_factory=list)

    @classmethod
    def of(cls, text: str, spans: Iterable[tuple[int, int]]) -> Self:
        """A row for each record, and a dropped one for any words between, so that no text goes unseen."""
        rows, position = [], 0
        for start, end in [*spans, (len(text), len(text))]:
            if WORD.search(text, position, start):
                rows.append(Row(*trim(text, position, start), dropped=True))
            rows.append(Row(start, end))
            position = end
        return cls(text, rows[:-1])

    def dumps(self, salt: str) -> str:
        # Not `asdict`, which copies every value of every cell.
        rows = [
            vars(row) | {"cells": {name: vars(cell) for name, cell in row.cells.items()}} for row in self.rows
        ]
        return signing.dumps(vars(self) | {"rows": rows}, salt=salt, compress=True)

    @classmethod
    def loads(cls, signed: str, salt: str) -> Self:
        """Raises `signing.BadSignature` for a table that is too old, or not signed with this salt."""
        state = signing.loads(signed, salt=salt, max_age=LIFETIME)
        for row in state["rows"]:
            row["cells"] = {name: Cell(**cell) for name, cell in row["cells"].items()}
        return cls(**state | {"rows": [Row(**row) for row in state["rows"]]})

    @property
    def kept(self) -> list[Row]:
        return [row for row in self.rows if not row.dropped]

    def lacking(self, name: str) -> list[Row]:
        """The rows in which neither the text nor the person has given the field a value."""
        return [
            row for row in self.kept if not (cell := row.cells.get(name)) or not (cell.pinned or cell.filled)
        ]

    def excerpt(self, row: Row) -> str:
        return self.text[row.start : row.end]

    def cuts(self, row: Row) -> list[int]:
        """Where a second row could start: at a word, or in a long record at a line."""
        for pattern in (r"\S+", r"\S.*"):
            starts = [row.start + match.start() for match in re.finditer(pattern, self.excerpt(row))]
            if len(starts) <= MOST_CUTS or "\n" not in self.excerpt(row):
                break
        return starts[1:]

    # These three replace rows and change none, so that a copy of the list can take a step back.

    def set_dropped(self, index: int, dropped: bool) -> None:
        self.rows[index] = replace(self.rows[index], dropped=dropped)

    def merge(self, index: int) -> None:
        """Join a row and the next. Where both have a correction of a field, the first one's stays."""
        first, second = self.rows[index], self.rows[index + 1]
        self.rows[index : index + 2] = [Row(first.start, second.end, cells=second.pins | first.pins)]

    def split(self, index: int, cut: int) -> None:
        """Start a new row at the cut. A correction goes with the part of the text that holds its value."""
        row = self.rows[index]
        first, second = Row(*trim(self.text, row.start, cut)), Row(cut, row.end)
        for name, cell in row.pins.items():
            (second if cell.spans and cell.spans[0][0] >= cut else first).cells[name] = cell
        self.rows[index : index + 1] = [first, second]
