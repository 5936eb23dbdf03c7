"""The URLs that the mixin adds to its admin."""

from collections.abc import Callable
from typing import Any

from django.contrib.admin import ModelAdmin
from django.http import HttpRequest
from django.urls import URLPattern, path
from django.utils.module_loading import import_string

from formfill.lazy_views import LazyAPIView


def urls_of(admin: "ModelAdmin[Any]") -> list[URLPattern]:
    def url(route: str, view: Callable[..., Any], name: str) -> URLPattern:
        name = f"{admin.opts.app_label}_{admin.opts.model_name}_formfill_{name}"
        return path(route, admin.admin_site.admin_view(view), name=name)

    def page(view: str) -> Callable[..., Any]:
        # Imported by its first request, so that no management command waits for the review table's code.
        def formfill_page(request: HttpRequest, **kwargs: Any) -> Any:
            return import_string(f"formfill.admin.{view}").as_view(admin=admin)(request, **kwargs)

        return formfill_page

    def endpoint(view: str) -> Callable[..., Any]:
        return LazyAPIView(f"formfill.admin.endpoints.{view}", admin=admin)

    # Hosts read `object_id` from the resolved URL to narrow their querysets, so it has the stock name.
    return [
        url("formfill/review/", page("review.views.ReviewView"), "review"),
        url("formfill/status/", page("status.StatusView"), "status"),
        *(
            url(f"{row}formfill/{route}/", view, name)
            for row in ("", "<path:object_id>/")
            for route, view, name in [
                ("paste", page("pasting.PasteView"), "paste"),
                ("fill", endpoint("FillView"), "fill"),
                ("lines/<int:inline>", endpoint("LinesView"), "lines"),
            ]
        ),
    ]
