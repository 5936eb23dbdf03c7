"""The "paste text" page. One record leads to the form, and several to the review table."""

from collections.abc import Sequence
from contextlib import suppress

from django.core.exceptions import PermissionDenied
from django.db.models import Model
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect
from django.utils.translation import gettext as _

from formfill.admin.access import editable_object, form_filler, inline_filler, is_throttled
from formfill.admin.handover import Paste
from formfill.admin.review.session import Review
from formfill.admin.review.table import Table
from formfill.admin.review.views import TablePage, too_many, too_often
from formfill.engine.results import MAX_CHARACTERS
from formfill.filling import Filler
from formfill.results import FillResult, TooManyRecordsError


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
            return self.render_box(row, text, too_often())
        filler = form_filler(self.admin, request)
        try:
            results = filler.fill_many(text)
            is_one = len(results) < 2 or self.has_line_items(filler, text, results)
        except TooManyRecordsError:
            return self.render_box(row, text, too_many())
        if is_one:
            return HttpResponseRedirect(self.url("add"), preserve_request=True)
        review = Review(self.admin, request, filler, Table.of(text, [result.span for result in results]))
        review.take(results)
        review.check()
        return self.render_table(review)

    def has_line_items(self, filler: Filler, text: str, results: Sequence[FillResult]) -> bool:
        """Whether the results are only pieces of one record. The table can be told so, but the add form
        has no way back, so an inline must find its items too."""
        inlines = range(len(self.admin.get_inline_instances(self.request)))
        if not inlines or _is_list(results, _as_one(filler, text)):
            return False
        for number in inlines:
            with suppress(PermissionDenied, Http404):
                if inline_filler(self.admin, self.request, None, number).fill_many(text, partial=True):
                    return True
        return False

    def render_box(self, row: Model | None, text: str = "", error: str = "") -> HttpResponse:
        subtitle = None if row is None else str(row)
        return self.render("paste", _("Paste text"), subtitle=subtitle, original=row, text=text, error=error)


def _as_one(filler: Filler, text: str) -> FillResult:
    # Unlike fill(), this does not look for the records again.
    return filler.fill_many(text, spans=[(0, len(text))])[0]


def _is_list(results: Sequence[FillResult], whole: FillResult) -> bool:
    """A list's records fill much the same fields. Line items that were taken for records fill few of those
    that their `whole` document does."""
    fullest = max((result.initial.keys() for result in (whole, *results)), key=len)
    return sum(2 * len(fullest & result.initial.keys()) > len(fullest) for result in results) > 1
