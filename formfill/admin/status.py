"""The page that tells what was learned for an admin's form and for its inlines."""

from typing import Any

from django.contrib import messages
from django.contrib.admin.options import BaseModelAdmin
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.utils.translation import gettext as _

from formfill.admin.pages import AdminPage
from formfill.learning.fields import Fields
from formfill.learning.status import request_refresh, status
from formfill.learning.subjects import Learner, subject_name, subjects
from formfill.tenants import tenants


class StatusView(AdminPage):
    def get(self, request: HttpRequest) -> HttpResponse:
        if not self.admin.has_view_or_change_permission(request):
            raise PermissionDenied
        learners = self.learners()
        sections = [_section(admin, learner) for admin, learner in learners.items()]
        return self.render(
            "status",
            _("Fill status"),
            sections=sections,
            busy=any(
                each["status"].pending or each["status"].running for each in sections if "status" in each
            ),
            may_refresh=self.admin.has_change_permission(request) and any(learners.values()),
        )

    def post(self, request: HttpRequest) -> HttpResponse:
        if not self.admin.has_change_permission(request):
            raise PermissionDenied
        for learner in filter(None, self.learners().values()):
            request_refresh(learner)
        self.admin.message_user(request, _("A refresh was requested."), messages.INFO)
        return HttpResponseRedirect(request.get_full_path())

    def learners(self) -> "dict[BaseModelAdmin[Any], Learner | None]":
        """For each model that is learned and may be viewed. None where the request's tenant is unknown."""
        request, tenant = self.request, tenants().of_request(self.request)
        inlines = self.admin.get_inline_instances(request)
        admins = [self.admin, *(each for each in inlines if each.has_view_or_change_permission(request))]
        found = {subject_name(admin.model): admin for admin in reversed(admins)}
        return {
            admin: subjects()[name].learner(tenant)
            for admin in admins
            if found[name := subject_name(admin.model)] is admin and name in subjects()
        }


def _section(admin: "BaseModelAdmin[Any]", learner: Learner | None) -> dict[str, Any]:
    if learner is None:
        return {"name": admin.opts.verbose_name_plural}
    state = status(learner)
    chart = [
        {
            "label": adapter.control.label,
            "shares": [round(100 * accuracy[measure]) for measure in ("precision", "recall")],
            "examples": accuracy["examples"],
        }
        for column, adapter in Fields(learner.subject).adapters.items()
        if (accuracy := state.accuracy.get(column))
    ]
    return {"name": admin.opts.verbose_name_plural, "status": state, "chart": chart}
