"""The URLs that the mixin adds to its admin."""

from collections.abc import Callable
from typing import Any

from django.contrib.admin import ModelAdmin
from django.urls import URLPattern, path

from formfill.admin.pasting import PasteView
from formfill.admin.review.views import ReviewView
from formfill.admin.status import StatusView
from formfill.lazy_views import LazyAPIView


def urls_of(admin: "ModelAdmin[Any]") -> list[URLPattern]:
    def url(route: str, view: Callable[..., Any], name: str) -> URLPattern:
        name = f"{admin.opts.app_label}_{admin.opts.model_name}_formfill_{name}"
        return path(route, admin.admin_site.admin_view(view), name=name)

    def endpoint(view: str) -> Callable[..., Any]:
        return LazyAPIView(f"formfill.admin.endpoints.{view}", admin=admin)

    # Hosts read `object_id` from the resolved URL to narrow their querysets, so it has the stock name.
    return [
        url("formfill/review/", ReviewView.as_view(admin=admin), "review"),
        url("formfill/status/", StatusView.as_view(admin=admin), "status"),
        *(
            url(f"{row}formfill/{route}/", view, name)
            for row in ("", "<path:object_id>/")
            for route, view, name in [
                ("paste", PasteView.as_view(admin=admin), "paste"),
                ("fill", endpoint("FillView"), "fill"),
                ("lines/<int:inline>", endpoint("LinesView"), "lines"),
            ]
        ),
    ]
