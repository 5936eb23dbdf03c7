"""Checking and saving the table's rows through the admin's add page."""

import uuid
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from django.contrib import messages
from django.contrib.admin import ModelAdmin
from django.contrib.messages.storage.base import BaseStorage, Message
from django.core.exceptions import NON_FIELD_ERRORS
from django.db import IntegrityError, connections, router, transaction
from django.http import HttpRequest, QueryDict
from django.utils import timezone
from django.utils.text import capfirst
from django.utils.translation import gettext as _

from formfill.admin.access import form_class, resubmitted
from formfill.admin.review.table import LIFETIME
from formfill.faults import logger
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
        self.inlines = {}
        counts: Counter[str] = Counter()
        for formset_class, inline in admin.get_formsets_with_inlines(self.request):
            # Numbered as the admin numbers them.
            prefix = formset_class.get_default_prefix()
            counts[prefix] += 1
            prefix = prefix if prefix and counts[prefix] == 1 else f"{prefix}-{counts[prefix]}"
            self.inlines[prefix] = formset_class, inline

    def blank_form(self) -> Any:
        return self.form_class(initial=self.admin.get_changeform_initial_data(self.request))

    def posted(self, data: QueryDict) -> HttpRequest:
        """One row, posted to the page with no rows in its inlines."""
        for prefix in self.inlines:
            data[f"{prefix}-TOTAL_FORMS"] = data[f"{prefix}-INITIAL_FORMS"] = "0"
        return resubmitted(self.request, data)

    def save(self, data: QueryDict) -> "RowOutcome":
        """Through the view itself, for the sake of whatever the host or a package wraps around it."""
        request: Any = self.posted(data)
        request._messages = HeldMessages(request)
        request.formfill_row = outcome = RowOutcome(request._messages)
        self.admin.add_view(request)
        return outcome

    def tell(self, outcomes: Iterable["RowOutcome"]) -> None:
        """Pass on what the host's code said of these rows, and each thing once."""
        said = {str(message): message for outcome in outcomes for message in outcome.messages}
        for message in said.values():
            messages.add_message(self.request, message.level, message.message, message.extra_tags or "")


class HeldMessages(BaseStorage):
    """Keeps a row's messages back, since they are untrue if a later row has it rolled back."""

    def _get(self, *args: Any, **kwargs: Any) -> tuple[list[Message], bool]:
        return [], True


@dataclass
class RowOutcome:
    """The admin's mixin notes a save here, since a response does not tell: a refusal may redirect too."""

    messages: Iterable[Message]
    saved: bool = False


class Submission:
    """One row, validated as the add page would."""

    def __init__(self, page: AddPage, data: QueryDict) -> None:
        request = page.posted(data)
        self.form = page.form_class(data)
        self.formsets = [
            formset_class(**page.admin.get_formset_kwargs(request, self.form.instance, inline, prefix))
            for prefix, (formset_class, inline) in page.inlines.items()
        ]

    def errors(self) -> Errors:
        try:
            self.form.full_clean()
        except Exception:
            # A host's clean() often counts on the required fields, and fresh rows often lack some.
            if not self.form.errors:
                raise
        errors = {name: list(found) for name, found in self.form.errors.items()}
        for formset in self.formsets:
            for message in formset.non_form_errors():
                inline = capfirst(formset.model._meta.verbose_name_plural)
                errors.setdefault(NON_FIELD_ERRORS, []).append(f"{inline}: {message}")
        return errors


def is_saved(key: str) -> bool:
    return _is_migrated() and Confirmation.objects.using(_database()).filter(key=key).exists()


def save_all(page: AddPage, key: str, rows: Sequence[QueryDict]) -> None:
    """Save every row or none, and only the first time that the table with this key is confirmed."""
    is_migrated, outcomes = _is_migrated(), []
    with transaction.atomic(_database()), transaction.atomic(router.db_for_write(page.admin.model)):
        if is_migrated:
            _confirm(key)
        else:
            logger.warning("A review table can be saved twice until formfill's migrations are applied.")
        for position, data in enumerate(rows):
            try:
                outcome = page.save(data)
            except IntegrityError:
                message = _("The database refused this row. It may repeat a value that must be unique.")
                raise RefusedRowError(position, {NON_FIELD_ERRORS: [message]}) from None
            if not outcome.saved:
                page.tell([outcome])
                # It passed alone, so it clashes with a row before it, or the host's view turned it away.
                errors = Submission(page, data).errors()
                message = _("The add page did not save this row.")
                raise RefusedRowError(position, errors or {NON_FIELD_ERRORS: [message]})
            outcomes.append(outcome)
    page.tell(outcomes)


def _confirm(key: str) -> None:
    try:
        # A second confirmation waits here, in whichever process, until the first has ended.
        Confirmation.objects.create(key=uuid.UUID(key))
    except IntegrityError:
        raise AlreadySavedError from None
    # No copy of a table that old can still be posted.
    Confirmation.objects.filter(created__lt=timezone.now() - 2 * LIFETIME).delete()


def _database() -> str:
    return router.db_for_write(Confirmation)


def _is_migrated() -> bool:
    # Asked first, because a query that fails for a lock must not pass for a missing table.
    return Confirmation._meta.db_table in connections[_database()].introspection.table_names()
