"""Choosing learners on the command line."""

from argparse import ArgumentParser
from collections.abc import Sequence

from django.core.management.base import CommandError
from django.db import Error

from formfill.learning.subjects import Learner, subjects
from formfill.learning.sweeping import all_learners


def add_selection(parser: ArgumentParser) -> None:
    parser.add_argument("names", nargs="*", help="Models (app.Model) or forms' keys. By default, all.")
    parser.add_argument("--tenant", help="Only this tenant.")


def selected(names: Sequence[str], tenant: str | None) -> list[Learner]:
    try:
        learners = all_learners()
    except Error as error:
        raise CommandError("formfill's tables cannot be read. Run “manage.py migrate”.") from error
    wanted = {_subject_named(name) for name in names}
    return [one for one in learners if (not names or one.name in wanted) and tenant in (None, one.tenant)]


def _subject_named(name: str) -> str:
    for subject in subjects().values():
        if name.lower() == subject.name or any(entry.key == name for entry in subject.entries):
            return subject.name
    raise CommandError(f"Nothing is called {name!r}. There are: {', '.join(subjects()) or 'none'}.")
