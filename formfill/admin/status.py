"""The page that tells what was learned for an admin's form and for its inlines."""

from typing import Any

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.utils.translation import gettext as _

from formfill.admin.access import sees_all_learned
from formfill.admin.pages import AdminPage
from formfill.learning.fields import Fields
from formfill.learning.status import request_refresh, status
from formfill.learning.subjects import Subject, subject_name, subjects
from formfill.tenants import tenants


class Section:
    """What one model has learned for the request's tenant."""

    def __init__(self, name: Any, subject: Subject, tenant: object, *, shows_figures: bool) -> None:
        self.name = name
        # They tell of every row, those that the admin hides from this person too.
        self.shows_figures = shows_figures
        self.adapters = Fields(subject).adapters
        self.learner = subject.learner(tenant)
        self.status = status(self.learner) if self.learner else None

    @property
    def busy(self) -> bool:
        return self.status is not None and (self.status.pending or self.status.running)

    @property
    def chart(self) -> list[dict[str, Any]]:
        return [
            {
                "label": adapter.control.label,
                "shares": [round(100 * accuracy[measure]) for measure in ("precision", "recall")],
                "examples": accuracy["examples"],
            }
            for column, adapter in self.adapters.items()
            if self.status and (accuracy := self.status.accuracy.get(column))
        ]


class StatusView(AdminPage):
    def get(self, request: HttpRequest) -> HttpResponse:
        if not self.admin.has_view_or_change_permission(request):
            raise PermissionDenied
        sections = self.sections()
        return self.render(
            "status",
            _("Fill status"),
            sections=sections,
            busy=any(section.busy for section in sections),
            may_refresh=self.admin.has_change_permission(request) and any(each.learner for each in sections),
        )

    def post(self, request: HttpRequest) -> HttpResponse:
        if not self.admin.has_change_permission(request):
            raise PermissionDenied
        for section in self.sections():
            if section.learner:
                request_refresh(section.learner)
        self.admin.message_user(request, _("A refresh was requested."), messages.INFO)
        return HttpResponseRedirect(request.get_full_path())

    def sections(self) -> list[Section]:
        """One for each model that has fields to fill and may be viewed."""
        tenant, sections = tenants().of_request(self.request), {}
        for admin in [self.admin, *self.admin.get_inline_instances(self.request)]:
            subject = subjects().get(subject_name(admin.model))
            if subject and subject not in sections and admin.has_view_or_change_permission(self.request):
                sees_all = sees_all_learned(self.request, self.admin, admin)
                sections[subject] = Section(
                    admin.opts.verbose_name_plural, subject, tenant, shows_figures=sees_all
                )
        return [section for section in sections.values() if section.adapters]
