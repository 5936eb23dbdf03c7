"""Hearing of the host's saves and deletes. No fault here may reach the host."""

from functools import cache
from typing import Any

from django.apps import apps
from django.db import router, transaction
from django.db.models import Model
from django.db.models.signals import post_delete, post_save, pre_delete

from formfill import registry
from formfill.conf import config
from formfill.faults import contained, savepoint
from formfill.learning import erasing, keeping, scheduling
from formfill.learning.encoding import row_key
from formfill.learning.statements import insert
from formfill.learning.subjects import Learner, Subject, subject_name, subjects
from formfill.models import Mark

DELETED = "_formfill_deleted"


def listen() -> None:
    registry.registered.connect(_listen_to, dispatch_uid=__name__)
    for entry in registry.entries():
        _listen_to(entry)


def _listen_to(entry: registry.Entry, **kwargs: Any) -> None:
    _subjects_of.cache_clear()
    if entry.model is None or (concrete := entry.model._meta.concrete_model) is None:
        return
    # Only to learned models, since a listener turns off fast deletes. A proxy or a child signals alone.
    for model in apps.get_models():
        if issubclass(model, concrete):
            post_save.connect(_saved, model, dispatch_uid=__name__)
        if model._meta.concrete_model is concrete:
            pre_delete.connect(_deleting, model, dispatch_uid=__name__)
            post_delete.connect(_deleted, model, dispatch_uid=__name__)


@cache
def _subjects_of(model: type[Model]) -> list[Subject]:
    return [subject for subject in subjects().values() if subject.model and issubclass(model, subject.model)]


def _saved(sender: type[Model], instance: Model, created: bool, raw: bool, using: str, **kwargs: Any) -> None:
    if raw:
        return
    if not config().AUTO_REFRESH:
        keeping.keep_waiting(instance)
        return
    reason = Mark.Reason.ADDED if created else Mark.Reason.CHANGED
    marked = keeping.keep_waiting(instance, reason)
    for subject in _subjects_of(sender):
        if marked and marked.name == subject.name:
            continue
        with contained(f"note a save of {subject.name}"):
            if subject.model and using == subject.database and (learner := subject.learner_of(instance)):
                _mark_on_commit(learner, reason, row_key(subject.model, instance), using)


def _mark_on_commit(learner: Learner, reason: str, row: str, using: str) -> None:
    # After the commit it needs no savepoint, so a save costs one query more.
    def mark() -> None:
        with contained(f"note a save of {learner.name}"), learner.entered():
            with savepoint(router.db_for_write(Mark)):
                # Should a crash lose it, the sweep finds that the table has drifted.
                insert(Mark(**learner.owner, reason=reason, row=row), durable=False)
            scheduling.ask(learner)

    transaction.on_commit(mark, using)


class _Deletion:
    """The keys of the rows that one delete takes, by learner."""

    def __init__(self) -> None:
        self.rows: dict[Learner | None, list[str]] = {}
        self._learners: dict[tuple[str, object], Learner | None] = {}

    def add(self, subject: Subject, row: Model) -> None:
        assert subject.model is not None
        # A scope across a relation takes a query, which the rows of one parent can share.
        step = subject.scope.partition("__")[0]
        parent = subject.name, step and row.serializable_value(step)
        if parent not in self._learners:
            self._learners[parent] = subject.learner_of(row)
        self.rows.setdefault(self._learners[parent], []).append(row_key(subject.model, row))


def _deleting(sender: type[Model], instance: Model, using: str, origin: object = None, **kwargs: Any) -> None:
    """Every row of a delete is announced before the first is gone, so they are gathered and erased once."""
    with contained("note a delete"):
        subject = subjects().get(subject_name(sender))
        if subject and subject.model and using == subject.database:
            _holder(instance, origin).setdefault(DELETED, _Deletion()).add(subject, instance)


def _deleted(instance: Model, using: str, origin: object = None, **kwargs: Any) -> None:
    with contained("note a delete"):
        if deletion := _holder(instance, origin).pop(DELETED, None):
            for learner, rows in deletion.rows.items():
                erasing.erase_deleted(learner, rows, using)


def _holder(instance: Model, origin: object) -> dict[str, Any]:
    return vars(instance if origin is None else origin)
