"""The URLs that the mixin adds to its admin."""

from typing import Any

from django.contrib.admin import ModelAdmin
from django.urls import URLPattern, path
from django.views import View

from formfill.admin.endpoints import FillView, LinesView
from formfill.admin.pasting import PasteView
from formfill.admin.review.views import ReviewView
from formfill.admin.status import StatusView


def urls_of(admin: "ModelAdmin[Any]") -> list[URLPattern]:
    def url(route: str, view_class: type[View], name: str) -> URLPattern:
        name = f"{admin.opts.app_label}_{admin.opts.model_name}_formfill_{name}"
        return path(route, admin.admin_site.admin_view(view_class.as_view(admin=admin)), name=name)

    # Hosts read `object_id` from the resolved URL to narrow their querysets, so it has the stock name.
    return [
        url("formfill/review/", ReviewView, "review"),
        url("formfill/status/", StatusView, "status"),
        *(
            url(f"{row}formfill/{route}/", view_class, name)
            for row in ("", "<path:object_id>/")
            for route, view_class, name in [
                ("paste", PasteView, "paste"),
                ("fill", FillView, "fill"),
                ("lines/<int:inline>", LinesView, "lines"),
            ]
        ),
    ]
