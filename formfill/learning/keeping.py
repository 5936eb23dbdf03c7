"""Keeping a pasted text, with what was saved after it, as an example."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from django.db import router, transaction
from django.db.models import Model

from formfill.conf import config
from formfill.engine.results import MAX_CHARACTERS
from formfill.faults import contained, logger
from formfill.learning import scheduling
from formfill.learning.encoding import dump_value, row_key, storable
from formfill.learning.sealing import seal_row
from formfill.learning.statements import insert
from formfill.learning.subjects import Learner, subject_of
from formfill.models import Example, Mark
from formfill.schema import Source

WAITING = "formfill_paste"


@dataclass(frozen=True)
class Paste:
    source: Source = field(repr=False)
    text: str = field(repr=False)
    # The validated values, by field name. Those that a column holds are read from the row instead.
    values: Mapping[str, Any] = field(repr=False)
    # Names of the fields whose suggestion nobody looked at.
    unreviewed: Collection[str] = ()


class _Waiting:
    """Holds a paste on an instance, and comes out empty when that is pickled into a cache."""

    def __init__(self, paste: Paste | None = None) -> None:
        self.paste = paste

    def __reduce__(self) -> tuple[Any, ...]:
        return _Waiting, ()


def keeps(source: Source) -> bool:
    return config().MAX_EXAMPLES > 0 and subject_of(source) is not None


def keep(paste: Paste, row: Model | None = None, *, tenant: object = None, saved: str = "") -> Learner | None:
    """Keep the paste of a saved row, or of a plain form. A fault is logged and never raised.

    `saved` is the reason for the row's own mark, which then shares a statement with the paste's.
    It returns the learner that was marked.
    """
    with contained("keep an example"):
        subject = subject_of(paste.source)
        if subject is None or not keeps(paste.source) or not paste.text.strip():
            return None
        if subject.model is None:
            row = None
            learner = subject.learner(paste.values.get(subject.scope) if tenant is None else tenant)
        elif row is not None and row._state.db == subject.database:
            learner = subject.learner_of(row)
        else:
            learner = None
        if learner is None:
            logger.warning("An example of %s was not kept: its row or its tenant is unknown.", subject.name)
            return None
        with learner.entered():
            example = _example(learner, paste, row)
        marks = [Mark(**learner.owner, reason=Mark.Reason.PASTED)]
        if saved:
            marks.append(Mark(**learner.owner, reason=saved, row=example.row))
        if write_with_row(learner, lambda: insert(example), marks, None if row is None else row._state.db):
            return learner
    return None


def keep_when_saved(paste: Paste | None, instance: Model) -> None:
    """Hold the paste until the instance is saved, and forget it if that never happens."""
    if paste is None:
        vars(instance._state).pop(WAITING, None)
    else:
        vars(instance._state)[WAITING] = _Waiting(paste)


def keep_waiting(instance: Model, saved: str = "") -> Learner | None:
    waiting = vars(instance._state).pop(WAITING, None)
    return keep(waiting.paste, instance, saved=saved) if waiting and waiting.paste else None


def _example(learner: Learner, paste: Paste, row: Model | None) -> Example:
    adapters = paste.source.adapters.values()
    example = Example(
        **learner.owner,
        text=storable(paste.text.replace("\r\n", "\n")[:MAX_CHARACTERS]),
        fields=[adapter.column for adapter in adapters],
        unreviewed=[adapter.column for adapter in adapters if adapter.name in paste.unreviewed],
        values={
            adapter.column: dump_value(adapter.kind, adapter.items_of(paste.values[adapter.name]))
            for adapter in adapters
            if not adapter.is_stored and adapter.name in paste.values
        },
    )
    if row is not None and (model := learner.subject.model):
        example.row = row_key(model, row)
        example.digests = seal_row(row, adapters, paste.values, example.text)
    return example


def write_with_row(
    learner: Learner, change: Callable[[], object], marks: Sequence[Mark], row_db: str | None
) -> bool:
    """Change the examples and leave marks, if and only if the host's transaction commits.

    False if it has failed already.
    """
    using = router.db_for_write(Example)

    def write() -> bool:
        with contained(f"write the examples of {learner}"):
            with learner.entered(), transaction.atomic(using):
                change()
                insert(*marks)
                transaction.on_commit(lambda: scheduling.ask(learner), using)
            return True
        return False

    if row_db in (None, using):
        return write()
    transaction.on_commit(write, row_db)
    return True
