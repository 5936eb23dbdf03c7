"""Checking and saving the table's rows as the admin's add page would."""

import uuid
from collections.abc import Sequence
from typing import Any

from django.contrib.admin import ModelAdmin
from django.core.exceptions import NON_FIELD_ERRORS
from django.db import IntegrityError, router, transaction
from django.http import HttpRequest, QueryDict
from django.utils import timezone
from django.utils.text import capfirst
from django.utils.translation import gettext as _

from formfill.admin.access import form_class, resubmitted
from formfill.admin.review.table import LIFETIME
from formfill.models import Confirmation

Errors = dict[str, list[str]]


class AlreadySavedError(Exception):
    pass


class RefusedRowError(Exception):
    def __init__(self, position: int, errors: Errors) -> None:
        super().__init__(position)
        self.position = position
        self.errors = errors


class AddPage:
    """The classes of the admin's add page, built once for all rows."""

    def __init__(self, admin: "ModelAdmin[Any]", request: HttpRequest) -> None:
        self.admin = admin
        self.request = resubmitted(request)
        self.form_class = form_class(admin, self.request)
        self.inlines = list(admin.get_formsets_with_inlines(self.request))

    def blank_form(self) -> Any:
        return self.form_class(initial=self.admin.get_changeform_initial_data(self.request))


class Submission:
    """One row, posted to the add page with no rows in its inlines."""

    def __init__(self, page: AddPage, data: QueryDict) -> None:
        self.admin = page.admin
        self.request = resubmitted(page.request, data)
        self.form = page.form_class(data)
        self.formsets = []
        for formset_class, inline in page.inlines:
            prefix = formset_class.get_default_prefix()
            data[f"{prefix}-TOTAL_FORMS"] = data[f"{prefix}-INITIAL_FORMS"] = "0"
            options = self.admin.get_formset_kwargs(self.request, self.form.instance, inline, prefix)
            self.formsets.append(formset_class(**options))

    def errors(self) -> Errors:
        errors = {name: list(messages) for name, messages in self.form.errors.items()}
        for formset in self.formsets:
            for message in formset.non_form_errors():
                inline = capfirst(formset.model._meta.verbose_name_plural)
                errors.setdefault(NON_FIELD_ERRORS, []).append(f"{inline}: {message}")
        return errors

    def save(self) -> None:
        admin, request, form = self.admin, self.request, self.form
        row = admin.save_form(request, form, change=False)
        admin.save_model(request, row, form, False)
        admin.save_related(request, form, self.formsets, False)
        admin.log_addition(request, row, admin.construct_change_message(request, form, self.formsets, True))


def is_saved(key: str) -> bool:
    return Confirmation.objects.using(router.db_for_write(Confirmation)).filter(key=key).exists()


def save_all(page: AddPage, key: str, rows: Sequence[QueryDict]) -> None:
    """Save every row or none, and only the first time that the table with this key is confirmed."""
    ours, hosts = router.db_for_write(Confirmation), router.db_for_write(page.admin.model)
    with transaction.atomic(ours), transaction.atomic(hosts):
        try:
            # A second confirmation waits here, in whichever process, until the first has ended.
            Confirmation.objects.create(key=uuid.UUID(key))
        except IntegrityError:
            raise AlreadySavedError from None
        # No copy of a table that old can still be posted.
        Confirmation.objects.filter(created__lt=timezone.now() - 2 * LIFETIME).delete()
        for position, data in enumerate(rows):
            # Checked only now, so that it is checked against the rows before it too.
            submission = Submission(page, data)
            if errors := submission.errors():
                raise RefusedRowError(position, errors)
            try:
                submission.save()
            except IntegrityError:
                message = _("The database refused this row. It may repeat a value that must be unique.")
                raise RefusedRowError(position, {NON_FIELD_ERRORS: [message]}) from None
