"""The mixin that adds `fill` to a host's viewset, with its serializer as the schema."""

from collections.abc import Mapping
from contextlib import suppress
from copy import copy
from dataclasses import replace
from typing import TYPE_CHECKING, Any, ClassVar

from django.db.models import Model
from django.http import HttpRequest, HttpResponseBase
from django.views.decorators.debug import sensitive_variables
from rest_framework import serializers, status
from rest_framework.decorators import action
from rest_framework.generics import GenericAPIView
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.throttling import BaseThrottle
from rest_framework.views import APIView

from formfill import registry
from formfill.faults import contained
from formfill.learning import keeping
from formfill.learning.subjects import shows_all_learned
from formfill.rest import bodies, errors, payloads
from formfill.rest.access import filler_for, is_permitted
from formfill.rest.codecs import JSONParser, JSONRenderer
from formfill.rest.controls import SerializerControl
from formfill.rest.throttles import FillThrottle
from formfill.schema import FillOptions, Source
from formfill.schema.source import TEXT_FIELD
from formfill.tenants import tenants

if TYPE_CHECKING:
    from rest_framework.viewsets import GenericViewSet

    _Base = GenericViewSet[Any]
else:
    _Base = object


class FormFillViewSetMixin(_Base):
    """Options go in an inner `FormFill` class, here or on the `serializer_class`."""

    formfill_entry: ClassVar[registry.Entry]
    # Set by the router for the `fill` action alone.
    formfill_filling = False
    _formfill_pasted: tuple[Any, str] | None = None

    def __init_subclass__(cls, **kwargs: Any) -> None:
        super().__init_subclass__(**kwargs)
        registry.require_order(cls, FormFillViewSetMixin, APIView)
        serializer_class = getattr(cls, "serializer_class", None)
        queryset = getattr(cls, "queryset", None)
        model = getattr(getattr(serializer_class, "Meta", None), "model", getattr(queryset, "model", None))
        options = FillOptions.read(getattr(cls, "FormFill", getattr(serializer_class, "FormFill", None)))
        cls.formfill_entry = registry.Entry(
            key=options.name or registry.default_key(cls),
            origin=f"{cls.__module__}.{cls.__qualname__}",
            model=model,
            options=options,
            source=cls._formfill_bare_source,
            declared=getattr(serializer_class, "_declared_fields", ()),
        )
        if (model or serializer_class) and not cls.__module__.startswith("formfill."):
            registry.register(cls.formfill_entry)

    @action(
        detail=False,
        methods=["post"],
        parser_classes=[JSONParser],
        renderer_classes=[JSONRenderer],
        formfill_filling=True,
    )
    @sensitive_variables()
    def fill(self, request: Request, *args: Any, **kwargs: Any) -> Response:
        """Suggest a value for each field, from the first record of a text."""
        # Hosts choose permissions and serializers by action, and a fill is the first half of a create.
        self.action = "create"
        self.check_permissions(request)
        source = self._formfill_source(getattr(self.get_serializer(), "fields", {}))
        if not self._formfill_has_own_permissions() and not is_permitted(
            request, source.model, source.options
        ):
            self.permission_denied(request)
        filler = filler_for(request, source)
        if filler.trusted and self._formfill_hides_rows(filler.tenant):
            filler = replace(filler, trusted=False)
        return Response(payloads.fill(filler.fill(**bodies.FillBody.read(request.data))))

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        # Django's decorator would replace the names that the host's own has set.
        if (hidden := getattr(request, "sensitive_post_parameters", ())) != "__ALL__":
            request.sensitive_post_parameters = (*hidden, TEXT_FIELD)  # type: ignore[attr-defined]
        return super().dispatch(request, *args, **kwargs)

    def get_throttles(self) -> list[BaseThrottle]:
        return [*super().get_throttles(), *([FillThrottle()] if self.formfill_filling else [])]

    def get_exception_handler(self) -> Any:
        return errors.exception_handler if self.formfill_filling else super().get_exception_handler()

    @sensitive_variables("data", "text")
    def get_serializer(self, *args: Any, **kwargs: Any) -> Any:
        data = kwargs.get("data")
        text = data.get(TEXT_FIELD) if isinstance(data, dict) else None
        if text is not None:
            # The host's serializer never meets the paste, so it cannot refuse it or print it.
            kwargs["data"] = copy(data)
            del kwargs["data"][TEXT_FIELD]
        serializer = super().get_serializer(*args, **kwargs)
        if isinstance(text, str):
            self._formfill_pasted = serializer, text
        return serializer

    def finalize_response(self, request: Request, response: Response, *args: Any, **kwargs: Any) -> Response:
        # Not in `perform_create`, which hosts override without calling super().
        if self._formfill_pasted and status.is_success(response.status_code):
            with contained("keep an example"):
                self._formfill_keep(*self._formfill_pasted)
        return super().finalize_response(request, response, *args, **kwargs)

    def _formfill_keep(self, serializer: Any, text: str) -> None:
        source = self._formfill_source(serializer.fields)
        saved = serializer.validated_data
        values = {name: saved[field.source] for name, field in source.fields.items() if field.source in saved}
        row = serializer.instance if isinstance(serializer.instance, Model) else None
        tenant = tenants().of_request(self.request._request)
        keeping.keep(keeping.Paste(source, text, values), row, tenant=tenant)

    def _formfill_has_own_permissions(self) -> bool:
        """False if the viewset only inherits the site's DRF defaults, which may let anyone in."""
        return (
            self.permission_classes is not APIView.permission_classes
            or type(self).get_permissions is not APIView.get_permissions
        )

    def _formfill_hides_rows(self, tenant: object) -> bool:
        """Whether `get_queryset` keeps some of the rows that were learned from away from this caller."""
        has_queryset = self.queryset is not None or type(self).get_queryset is not GenericAPIView.get_queryset
        return has_queryset and not shows_all_learned(self.filter_queryset(self.get_queryset()), tenant)

    @classmethod
    def _formfill_source(cls, fields: Mapping[str, Any]) -> Source:
        entry = cls.formfill_entry
        return Source(entry.key, fields, entry.options, entry.model, SerializerControl)

    @classmethod
    def _formfill_bare_source(cls) -> Source:
        """Every field that the serializer may have, as far as that can be told with no request."""
        view: Any = cls(action="create", request=None, format_kwarg=None, args=(), kwargs={})
        serializer_class = cls.serializer_class
        # Host code that expects a request can fail in any way without one.
        with suppress(Exception):
            serializer_class = view.get_serializer_class()
            return cls._formfill_source(dict(view.get_serializer().fields))
        return cls._formfill_source(_declared_fields(serializer_class) if serializer_class else {})


def _declared_fields(serializer_class: Any) -> Mapping[str, Any]:
    """The fields that DRF itself would build, with none of the host's own methods run."""
    is_model = issubclass(serializer_class, serializers.ModelSerializer)
    serializer: Any = serializers.ModelSerializer() if is_model else serializers.Serializer()
    serializer.Meta = getattr(serializer_class, "Meta", None)
    serializer._declared_fields = serializer_class._declared_fields
    return dict(serializer.fields)
