"""Where the admin's widget sends its text. The JSON is that of `formfill.urls`."""

from typing import Any

from django.contrib.admin import ModelAdmin
from rest_framework.authentication import BaseAuthentication, SessionAuthentication
from rest_framework.request import Request
from rest_framework.response import Response

from formfill.admin.access import editable_object, form_filler, inline_filler
from formfill.rest import bodies, payloads
from formfill.rest.views import Endpoint


class AdminEndpoint(Endpoint):
    admin: "ModelAdmin[Any]" = None  # type: ignore[assignment]
    # No part of the host's API.
    schema = None

    def get_authenticators(self) -> list[BaseAuthentication]:
        return [SessionAuthentication()]


class FillView(AdminEndpoint):
    def post(self, request: Request, object_id: str | None = None) -> Response:
        row = editable_object(self.admin, request._request, object_id)
        filler = form_filler(self.admin, request._request, row)
        return Response(payloads.fill(filler.fill(**bodies.FillBody.read(request.data))))


class LinesView(AdminEndpoint):
    def post(self, request: Request, inline: int, object_id: str | None = None) -> Response:
        row = editable_object(self.admin, request._request, object_id)
        filler = inline_filler(self.admin, request._request, row, inline)
        return Response(payloads.fill_many(filler.fill_many(**bodies.FillManyBody.read(request.data))))
