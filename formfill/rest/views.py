"""The endpoints of `formfill.urls`."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from django.core import exceptions as django_exceptions
from django.http import Http404, HttpRequest, HttpResponseBase
from django.utils import translation
from django.utils.decorators import method_decorator
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters, sensitive_variables
from rest_framework.authentication import BaseAuthentication, SessionAuthentication
from rest_framework.exceptions import NotFound
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from formfill import registry, tokens
from formfill.filling import Filler
from formfill.permissions import user_of
from formfill.rest import bodies, errors, payloads
from formfill.rest.access import filler_for, is_permitted, source_for
from formfill.rest.codecs import JSONParser, JSONRenderer
from formfill.rest.throttles import FillThrottle


class Endpoint(APIView):
    """Takes nothing from the host's DRF defaults but its ways of signing in."""

    parser_classes = [JSONParser]
    renderer_classes = [JSONRenderer]
    throttle_classes = [FillThrottle]
    # Access depends on the form, so `opened` and `permitted` decide it. No handler gets a form otherwise.
    permission_classes = []
    versioning_class = None
    metadata_class = None

    @method_decorator([never_cache, sensitive_post_parameters()])
    @sensitive_variables()
    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        return super().dispatch(request, *args, **kwargs)

    def get_authenticators(self) -> list[BaseAuthentication]:
        authenticators = super().get_authenticators()
        # The widget's caller has a session, even where the host's API takes only tokens.
        if not any(isinstance(each, SessionAuthentication) for each in authenticators):
            authenticators.append(SessionAuthentication())
        return authenticators

    def get_exception_handler(self) -> Any:
        return errors.exception_handler

    @contextmanager
    def opened(self, name: str, token_text: object = None) -> Iterator[Filler]:
        """The named form, in the language of the page that holds the token."""
        request = self.request
        entry = registry.forms().get(name)
        if entry is None:
            raise NotFound(_("There is no form with this name."))
        token = tokens.read(token_text, name) if isinstance(token_text, str) and token_text else None
        if token is None and not is_permitted(request, entry.model, entry.options):
            self.permission_denied(request, _("You may not fill in this form."))
        with translation.override(token.language if token else translation.get_language()):
            yield filler_for(request, source_for(request, entry, token))

    def permitted(self) -> list[Filler]:
        """Every form that the caller may fill without a token."""
        request = self.request
        fillers = []
        for _name, entry in sorted(registry.forms().items()):
            if is_permitted(request, entry.model, entry.options):
                # A `for_request` may turn this caller away.
                with suppress(errors.FormUnavailable, django_exceptions.PermissionDenied, Http404):
                    fillers.append(filler_for(request, source_for(request, entry)))
        if not fillers and user_of(request) is None:
            self.permission_denied(request)
        return fillers

    @property
    def token(self) -> object:
        return self.request.data.get("token") if isinstance(self.request.data, dict) else None


class FormListView(Endpoint):
    """List the forms that the caller may fill."""

    def get(self, request: Request) -> Response:
        return Response({"forms": [payloads.summary(filler.source) for filler in self.permitted()]})


class FormView(Endpoint):
    """Describe the fields of a form that can be filled."""

    def get(self, request: Request, name: str) -> Response:
        with self.opened(name) as filler:
            return Response(payloads.schema(filler.source))


class FillView(Endpoint):
    """Suggest a value for each field, from the first record of a text."""

    def post(self, request: Request, name: str) -> Response:
        with self.opened(name, self.token) as filler:
            return Response(payloads.fill(filler.fill(**bodies.FillBody.read(request.data))))


class FillManyView(Endpoint):
    """Fill the form once for each record in a text."""

    def post(self, request: Request, name: str) -> Response:
        with self.opened(name, self.token) as filler:
            return Response(payloads.fill_many(filler.fill_many(**bodies.FillManyBody.read(request.data))))


class BatchView(Endpoint):
    """Fill the form once for each of up to 100 texts."""

    def post(self, request: Request, name: str) -> Response:
        # No token opens this: it would give an anonymous caller a hundred times their rate.
        with self.opened(name) as filler:
            return Response(payloads.batch(map(filler.fill, bodies.BatchBody.read(request.data)["texts"])))


class RouteView(Endpoint):
    """Rank the caller's forms by how well a text fits each."""

    def post(self, request: Request) -> Response:
        fillers = self.permitted()
        text = bodies.RouteBody.read(request.data)["text"]
        return Response(payloads.route((filler.source, filler.fill(text).fit) for filler in fillers))
