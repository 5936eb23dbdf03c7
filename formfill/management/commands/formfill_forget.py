from argparse import ArgumentParser
from typing import Any

from django.apps import apps
from django.core.exceptions import ValidationError
from django.core.management.base import BaseCommand, CommandError

from formfill.learning import erasing
from formfill.learning.refreshing import Result, refresh_now
from formfill.learning.subjects import subject_name, subjects


class Command(BaseCommand):
    help = "Erase now what formfill holds of some rows, of a tenant, or of everything."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("model", nargs="?", help="The rows' model, as app.Model.")
        parser.add_argument("keys", nargs="*", metavar="pk", help="The rows' primary keys.")
        parser.add_argument("--tenant", help="The rows' tenant; with no rows, erase the whole tenant.")
        parser.add_argument("--all", action="store_true", dest="everything", help="Erase everything.")

    def handle(
        self, *, model: str | None, keys: list[str], tenant: str | None, everything: bool, **options: Any
    ) -> None:
        if everything and not (model or tenant):
            erasing.forget_everything()
        elif tenant and not (model or everything):
            erasing.forget_tenant(tenant)
        elif model and keys and not everything:
            self._forget_rows(model, keys, tenant)
        else:
            raise CommandError("Give a model and primary keys, or --tenant, or --all.")
        if options["verbosity"]:
            self.stdout.write("Erased. Values that your own tables still hold will be learned again.")

    def _forget_rows(self, label: str, keys: list[str], tenant: str | None) -> None:
        if label.count(".") != 1:
            raise CommandError(f"Name the model as app.Model, not {label!r}.")
        try:
            model = apps.get_model(label)
            learners = {one for pk in keys for one in erasing.forget_row(model, pk, tenant=tenant)}
        except (LookupError, ValueError, ValidationError) as error:
            raise CommandError(error) from error
        for learner in sorted(learners):
            if learner.is_current and refresh_now(learner) is Result.FAILED:
                self.stderr.write(f"{learner}: its model is erased, but could not be rebuilt yet.")
        # Only now, since a form that has been removed may have left examples.
        if subject_name(model) not in subjects():
            raise CommandError(
                f"formfill does not learn {label}, so it holds nothing under that name. "
                f"A person's text may be with a row of: {', '.join(sorted(subjects())) or 'none'}."
            )
