"""Working out a learner's next model. It only reads, so it can run in a thread beside SQLite."""

import threading
import time
from array import array
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from django.utils import timezone

from formfill.engine.schema import Record
from formfill.learning.drifting import checksums, has_plainly_drifted, has_rested
from formfill.learning.encoding import key_value
from formfill.learning.reading import Reader, reading
from formfill.learning.subjects import Learner
from formfill.models import Example, LearnedModel, Mark

if TYPE_CHECKING:
    from formfill.engine.evidence import Evidence
    from formfill.engine.model import Model

Progress = Callable[[str, float], None]
Reason = Mark.Reason

# More rows alone change the counts at once, and the weights when the table has grown by this factor.
RETRAIN_GROWTH = 1.25
# Training takes much memory, and limits BLAS for the whole process, which two at once could fail to undo.
_training = threading.Lock()


@dataclass
class Outcome:
    # New values for the stored model's columns, with "data" if there is a new model.
    changes: dict[str, Any] = field(default_factory=dict, repr=False)
    marks: list[int] = field(default_factory=list)
    examples_to_delete: list[int] = field(default_factory=list)
    examples_to_update: list[Example] = field(default_factory=list)


def compute(learner: Learner, progress: Progress, *, rebuild: bool = False) -> Outcome:
    with reading(learner) as reader:
        return _Computation(reader, progress).run(rebuild)


def read_model(stored: LearnedModel) -> "Model | None":
    from formfill.engine.model import DamagedModelError, Model

    try:
        return Model.from_bytes(bytes(stored.data)) if stored.version else None
    except DamagedModelError:
        return None


class _Computation:
    def __init__(self, reader: Reader, progress: Progress) -> None:
        self.started = time.monotonic()
        self.reader = reader
        self.learner = reader.learner
        self.progress = progress
        self.stored = self.learner.own(LearnedModel).first() or LearnedModel()
        # Read before the rows are, so that a mark is only cleared by a refresh that saw its row.
        self.marks: dict[str, dict[int, str]] = defaultdict(dict)
        for pk, reason, row in self.learner.own(Mark).values_list("pk", "reason", "row"):
            self.marks[reason][pk] = row
        added = set(self.marks[Reason.ADDED].values())
        self.added = [key_value(reader.model, row) for row in sorted(added)] if reader.model else []
        self.deferred = {pk for pk, row in self.marks[Reason.CHANGED].items() if row not in added}
        self.changes: dict[str, Any] = {}

    def run(self, rebuild: bool) -> Outcome:
        previous = None if rebuild or self._needs_rebuild() else read_model(self.stored)
        if previous is None:
            self.changes |= self._rebuild()
        elif self.added or self.marks[Reason.PASTED]:
            self.changes |= self._update(previous)
        marks = [pk for marks in self.marks.values() for pk in marks if pk not in self.deferred]
        erased, redacted, resealed = self.reader.pastes.revision
        return Outcome(self.changes, marks, [*erased, *self.reader.pastes.surplus], [*redacted, *resealed])

    def _needs_rebuild(self) -> bool:
        stored, revision = self.stored, self.reader.pastes.revision
        if self.marks[Reason.ERASED] or self.marks[Reason.REQUESTED] or revision.erased or revision.redacted:
            return True
        if stored.signature != self.reader.fields.signature:
            return True
        if not has_rested(stored, stored.rebuilt):
            return False
        if self.deferred or has_plainly_drifted(self.learner, stored, len(self.added)):
            return True
        if not has_rested(stored, stored.checked):
            return False
        self.changes["checked"] = timezone.now()
        return self._checksum() != self._checksum_with_added()

    def _checksum_with_added(self) -> int:
        return self.stored.checksum + sum(checksums(self.learner, self.reader.fields, self.added))

    def _checksum(self) -> int:
        total = 0
        for part in checksums(self.learner, self.reader.fields):
            total += part
            self.progress("checking", 0)
        return total

    def _rebuild(self) -> dict[str, Any]:
        self.deferred = set()
        return {
            # Before the rows are counted, so that what changes meanwhile shows as drift.
            "checksum": self._checksum(),
            **self._train(self._count_all(), start=None),
            "checked": timezone.now(),
            "signature": self.reader.fields.signature,
            "rebuilt": timezone.now(),
            "rebuild_seconds": time.monotonic() - self.started,
        }

    def _update(self, previous: "Model") -> dict[str, Any]:
        reader = self.reader
        if reader.model is None:
            return self._train(self._count_all(), previous)
        evidence = previous.evidence.copy()
        self.changes["checksum"] = self._checksum_with_added()
        evidence.add(reader.training_set.schema, (record for _, record in reader.records(self.added)))
        if self.marks[Reason.PASTED] or evidence.rows >= self.stored.trained_rows * RETRAIN_GROWTH:
            return self._train(evidence, previous)
        return {"data": previous.with_evidence(evidence).to_bytes(), "rows": evidence.rows}

    def _count_all(self) -> "Evidence":
        from formfill.engine.evidence import Evidence

        data = self.reader.training_set
        records = self._scan() if self.reader.model else (example.values for example in data.examples)
        evidence = Evidence()
        evidence.add(data.schema, records)
        return evidence

    def _scan(self) -> Iterator[Record]:
        total = self.learner.rows().count()
        counted = array("q")
        for page in self.reader.scan():
            counted.extend(hash(pk) for pk, _ in page)
            yield from (record for _, record in page)
            self.progress("counting", min(len(counted) / max(total, 1), 1))
        self._clear_marks_of(counted)

    def _clear_marks_of(self, counted: Iterable[int]) -> None:
        """A row that was added during the scan, and met by it, must not be counted again."""
        model = self.reader.model
        assert model is not None
        marks = self.learner.own(Mark).filter(reason=Reason.ADDED).values_list("pk", "row")
        late = {hash(key_value(model, row)): pk for pk, row in marks if pk not in self.marks[Reason.ADDED]}
        self.marks[Reason.ADDED].update((late[key], "") for key in late.keys() & counted)

    @contextmanager
    def _turn_to_train(self) -> Iterator[None]:
        while not _training.acquire(timeout=1):
            self.progress("waiting", 0)  # which keeps the claim
        try:
            yield
        finally:
            _training.release()

    def _train(self, evidence: "Evidence", start: "Model | None") -> dict[str, Any]:
        from formfill.engine.model import Model
        from formfill.engine.training import train

        data = self.reader.training_set
        if data.schema.fields and (data.rows or data.examples):
            with self._turn_to_train():
                model = train(
                    data.schema, evidence, data.rows, data.examples, start=start, progress=self.progress
                )
        else:
            model = Model()
        return {
            "data": model.to_bytes(),
            "rows": evidence.rows,
            "trained_rows": evidence.rows,
            "examples": len(data.examples),
            "accuracy": {
                name: {"precision": found.precision, "recall": found.recall, "examples": found.examples}
                for name, found in model.accuracy.items()
            },
        }
