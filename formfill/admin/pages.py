"""What the mixin's pages share."""

from typing import Any

import django
from django.contrib.admin import ModelAdmin
from django.template.response import TemplateResponse
from django.utils.decorators import method_decorator
from django.views import View
from django.views.decorators.debug import sensitive_post_parameters, sensitive_variables


@method_decorator([sensitive_post_parameters(), sensitive_variables()], name="dispatch")
class AdminPage(View):
    admin: "ModelAdmin[Any]" = None  # type: ignore[assignment]

    def render(self, template: str, title: str, **context: Any) -> TemplateResponse:
        admin, request = self.admin, self.request
        request.current_app = admin.admin_site.name
        shared = {
            **admin.admin_site.each_context(request),
            "title": title,
            "opts": admin.opts,
            "has_view_permission": admin.has_view_or_change_permission(request),
            "breadcrumbs_are_a_list": django.VERSION >= (6, 1),
        }
        return TemplateResponse(request, f"admin/formfill/{template}.html", shared | context)
