"""Showing the review table, and doing what its buttons ask."""

from typing import Any

from django.contrib import messages
from django.contrib.admin.templatetags.admin_urls import add_preserved_filters
from django.contrib.admin.utils import model_ngettext
from django.core.exceptions import BadRequest
from django.core.signing import BadSignature
from django.db.models import Model
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from formfill.admin.access import admin_url, editable_object, form_filler, is_throttled, with_query
from formfill.admin.pages import AdminPage
from formfill.admin.review import saving
from formfill.admin.review.display import Display
from formfill.admin.review.session import Review
from formfill.admin.review.table import Table
from formfill.engine.results import MAX_RECORDS
from formfill.learning import keeping
from formfill.results import TooManyRecordsError


class TablePage(AdminPage):
    @property
    def salt(self) -> str:
        """A table is good for one person, in one admin."""
        return f"formfill.table:{admin_url(self.admin, 'formfill_review')}:{self.request.user.pk}"

    def url(self, view: str, row: Model | None = None) -> str:
        return with_query(admin_url(self.admin, view, row), self.request)

    def render_table(
        self, review: Review, at: int = 0, cutting: int | None = None, error: str = ""
    ) -> HttpResponse:
        # First, since it tells the table what the page shows.
        page = Display(review, at, cutting).context()
        return self.render(
            "review",
            _("Review pasted %(name)s") % {"name": self.admin.opts.verbose_name_plural},
            action=self.url("formfill_review"),
            add_url=self.url("add"),
            state=review.table.dumps(self.salt),
            table=review.table,
            keeps=keeping.keeps(review.filler.source),
            error=error,
            **page,
        )


class ReviewView(TablePage):
    def get(self, request: HttpRequest) -> HttpResponse:
        return HttpResponseRedirect(self.url("formfill_paste"))

    def post(self, request: HttpRequest) -> HttpResponse:
        editable_object(self.admin, request, None)
        try:
            table = Table.loads(request.POST.get("table", ""), self.salt)
        except BadSignature:
            message = _("That table has expired. Paste the text again.")
            self.admin.message_user(request, message, messages.ERROR)
            return self.get(request)
        if saving.is_saved(table.key):
            return self.leave_saved()
        table.keep = "keep" in request.POST
        review = Review(self.admin, request, form_filler(self.admin, request), table)
        edited = review.take_edits(request.POST)
        try:
            for pick in request.POST.getlist("pick"):
                edited |= _pick(table, *pick.split())
        except (LookupError, TypeError, ValueError):
            raise BadRequest("The review table has no such offer.") from None
        command = request.POST.get("do", "check").split()
        return self.save(review) if command == ["save"] else self.revise(review, command, edited)

    def revise(self, review: Review, command: list[str], edited: bool) -> HttpResponse:
        table, error = review.table, ""
        before = list(table.rows)
        try:
            index = int(command[1]) if len(command) > 1 else table.shown_rows[0]
            changed = _obey(table, command[0], range(len(table.rows)).index(index), command[2:])
        except (LookupError, ValueError):
            raise BadRequest("The review table has no such command.") from None
        if changed or edited:
            if is_throttled(self.request):
                table.rows, error = before, too_often()
            else:
                try:
                    review.decode()
                except TooManyRecordsError:
                    table.rows, error = before, too_many()
        review.check()
        return self.render_table(review, index, index if command[0] == "cut" else None, error)

    def save(self, review: Review) -> HttpResponse:
        rows = review.table.kept
        if not rows:
            return self.render_table(review, error=_("Every row is left out, so there is nothing to save."))
        try:
            saved = review.save()
        except saving.AlreadySavedError:
            return self.leave_saved()
        if saved:
            message = ngettext("%(count)d %(name)s was added.", "%(count)d %(name)s were added.", len(rows))
            name = model_ngettext(self.admin.opts, len(rows))
            return self.leave(message % {"count": len(rows), "name": name}, messages.SUCCESS)
        # A confirmation that ended meanwhile makes unique values look taken.
        if saving.is_saved(review.table.key):
            return self.leave_saved()
        first = next(index for index, row in enumerate(review.table.rows) if row.errors and not row.dropped)
        return self.render_table(
            review, first, error=_("Nothing was saved. Correct or drop the rows with errors.")
        )

    def leave_saved(self) -> HttpResponse:
        return self.leave(_("These rows have been saved already."), messages.INFO)

    def leave(self, message: str, level: int) -> HttpResponse:
        admin, request = self.admin, self.request
        admin.message_user(request, message, level)
        if not admin.has_view_or_change_permission(request):
            return HttpResponseRedirect(reverse("admin:index", current_app=admin.admin_site.name))
        filters: dict[str, Any] = {
            "preserved_filters": admin.get_preserved_filters(request),
            "opts": admin.opts,
        }
        return HttpResponseRedirect(add_preserved_filters(filters, admin_url(admin, "changelist")))


def _pick(table: Table, index: str, name: str, offer: str | None = None) -> bool:
    """Pin one of a cell's offers, or what it holds, unless the person has typed in it since."""
    row = table.rows[int(index)]
    if row.cells[name].pinned:
        return False
    row.pin(name, row.texts(name) if offer is None else row.cells[name].offers[int(offer)][1])
    return True


def _obey(table: Table, verb: str, index: int, arguments: list[str]) -> bool:
    """Do what a button of the table asks, and tell whether the text must be read again."""
    row = table.rows[index]
    match verb, arguments:
        case "merge", []:
            table.merge(index)
        case "split", [cut] if int(cut) in table.cuts(row):
            table.split(index, int(cut))
        case "spread", [name] if name in row.pins:
            for other in table.lacking(name):
                other.pin(name, row.texts(name))
        case "restore", []:
            table.set_dropped(index, False)
        case "drop", []:
            table.set_dropped(index, True)
            return False
        case "columns", []:
            table.all_columns = not table.all_columns
            return False
        case "check" | "cut" | "show", []:
            return False
        case _:
            raise ValueError(verb)
    return True


def too_many() -> str:
    message = _("The text holds more than %(limit)d records. Paste it in smaller parts.")
    return message % {"limit": MAX_RECORDS}


def too_often() -> str:
    return _("Too many texts were read in a short time. Wait a minute, and try again.")
