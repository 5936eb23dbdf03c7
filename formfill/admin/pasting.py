"""The "paste text" page, and the review table that a text of several records leads to."""

from dataclasses import dataclass, field
from typing import Any, Self

from django.contrib import messages
from django.contrib.admin import ModelAdmin
from django.contrib.admin.utils import model_ngettext
from django.core.exceptions import BadRequest
from django.core.signing import BadSignature
from django.db.models import Model
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from formfill.admin import saving
from formfill.admin.access import admin_url, editable_object, form_filler, with_query
from formfill.admin.display import Display
from formfill.admin.endpoints import is_throttled
from formfill.admin.pages import AdminPage
from formfill.admin.review import Review
from formfill.admin.table import Table
from formfill.engine.results import MAX_CHARACTERS, MAX_RECORDS
from formfill.learning import keeping
from formfill.learning.encoding import storable
from formfill.results import TooManyRecordsError
from formfill.schema.source import TEXT_FIELD


@dataclass(frozen=True)
class Paste:
    """A text on its way to the add or change form."""

    text: str = field(repr=False)
    scripted: bool

    @classmethod
    def of(cls, request: HttpRequest) -> Self | None:
        if (text := request.POST.get("_formfill_paste")) is None:
            return None
        return cls(storable(text.replace("\r\n", "\n")), "_formfill_unscripted" not in request.POST)

    def put_into(self, form: Any, admin: "ModelAdmin[Any]", request: HttpRequest, row: Model | None) -> None:
        form.initial[TEXT_FIELD] = self.text
        # The widget fills from the text as the page loads, and shows what it did. Without it, we do.
        if not self.scripted and len(self.text) <= MAX_CHARACTERS and not is_throttled(request):
            for name, value in form_filler(admin, request, row).fill(self.text).initial.items():
                if row is None or form.initial.get(name) in (None, "", []):
                    form.initial[name] = value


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


class PasteView(TablePage):
    def get(self, request: HttpRequest, object_id: str | None = None) -> HttpResponse:
        return self.render_box(editable_object(self.admin, request, object_id))

    def post(self, request: HttpRequest, object_id: str | None = None) -> HttpResponse:
        row = editable_object(self.admin, request, object_id)
        text = paste.text if (paste := Paste.of(request)) else ""
        if not text.strip():
            return self.render_box(row, error=_("Paste a text first."))
        if len(text) > MAX_CHARACTERS:
            error = _("The text is too long. Shorten it to %(limit)s characters.")
            return self.render_box(row, text, error % {"limit": MAX_CHARACTERS})
        if row is not None:
            return HttpResponseRedirect(self.url("change", row), preserve_request=True)
        if is_throttled(request):
            return self.render_box(row, text, _too_often())
        filler = form_filler(self.admin, request)
        try:
            results = filler.fill_many(text)
        except TooManyRecordsError:
            return self.render_box(row, text, _too_many())
        if len(results) < 2:
            return HttpResponseRedirect(self.url("add"), preserve_request=True)
        review = Review(self.admin, request, filler, Table.of(text, [result.span for result in results]))
        review.take(results)
        review.check()
        return self.render_table(review)

    def render_box(self, row: Model | None, text: str = "", error: str = "") -> HttpResponse:
        subtitle = None if row is None else str(row)
        return self.render("paste", _("Paste text"), subtitle=subtitle, original=row, text=text, error=error)


class ReviewView(TablePage):
    def get(self, request: HttpRequest) -> HttpResponse:
        return HttpResponseRedirect(self.url("formfill_paste"))

    def post(self, request: HttpRequest) -> HttpResponse:
        editable_object(self.admin, request, None)
        try:
            table = Table.loads(request.POST.get("table", ""), self.salt)
        except BadSignature:
            self.admin.message_user(
                request, _("That table has expired. Paste the text again."), messages.ERROR
            )
            return self.get(request)
        if saving.is_saved(table.key):
            return self.leave_saved()
        table.keep = "keep" in request.POST
        review = Review(self.admin, request, form_filler(self.admin, request), table)
        edited = review.take_edits(request.POST)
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
                table.rows, error = before, _too_often()
            else:
                try:
                    review.decode()
                except TooManyRecordsError:
                    table.rows, error = before, _too_many()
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
        self.admin.message_user(self.request, message, level)
        # Back to the change list with its filters, or to the index for those who may not see it.
        return self.admin.response_post_save_add(self.request, None)


def _obey(table: Table, verb: str, index: int, arguments: list[str]) -> bool:
    """Do what a button of the table asks, and tell whether the text must be read again."""
    row = table.rows[index]
    match verb, arguments:
        case "accept", [name] if name in row.cells:
            row.pin(name, row.texts(name))
        case "use", [name, offer]:
            row.pin(name, row.cells[name].offers[int(offer)][1])
        case "merge", []:
            table.merge(index)
        case "split", [cut] if int(cut) in table.cuts(row):
            table.split(index, int(cut))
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


def _too_many() -> str:
    message = _("The text holds more than %(limit)d records. Paste it in smaller parts.")
    return message % {"limit": MAX_RECORDS}


def _too_often() -> str:
    return _("Too many texts were read in a short time. Wait a minute, and try again.")
