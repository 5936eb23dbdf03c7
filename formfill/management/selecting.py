"""Choosing learners on the command line."""

from argparse import ArgumentParser
from collections.abc import Sequence

from django.core.management.base import CommandError
from django.db import Error

from formfill.learning.subjects import Learner, subjects
from formfill.learning.sweeping import all_learners


def add_selection(parser: ArgumentParser) -> None:
    parser.add_argument("names", nargs="*", help="Apps, models (app.Model) or forms' keys. By default, all.")
    parser.add_argument("--tenant", help="Only this tenant.")


def selected(names: Sequence[str], tenant: str | None) -> list[Learner]:
    try:
        learners = all_learners()
    except Error as error:
        raise CommandError("formfill's tables cannot be read. Run “manage.py migrate”.") from error
    wanted = {subject for name in names for subject in _subjects_named(name)}
    return [one for one in learners if (not names or one.name in wanted) and tenant in (None, one.tenant)]


def _subjects_named(name: str) -> list[str]:
    found = [
        subject.name
        for subject in subjects().values()
        if name.lower() == subject.name
        or (subject.model and name == subject.model._meta.app_label)
        or any(entry.key == name for entry in subject.entries)
    ]
    if not found:
        raise CommandError(
            f"Nothing is called {name!r}. There are: {', '.join(sorted(subjects())) or 'none'}."
        )
    return found
