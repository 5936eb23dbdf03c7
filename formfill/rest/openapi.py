"""The API's description for drf-spectacular. Loaded only where that app is installed."""

from typing import Any

from drf_spectacular.extensions import OpenApiViewExtension
from drf_spectacular.utils import extend_schema, extend_schema_serializer, extend_schema_view
from rest_framework import serializers as s

from formfill.engine.results import Status
from formfill.engine.schema import Kind
from formfill.rest import bodies, payloads, views
from formfill.rest.viewsets import FormFillViewSetMixin


def shape(name: str, /, *bases: type, **fields: Any) -> Any:
    """A serializer whose component is named so as not to clash with the host's."""
    serializer: Any = type(name, bases or (s.Serializer,), {"__doc__": "", **fields})
    return extend_schema_serializer(component_name=f"FormFill{name}")(serializer)


def text(help_text: str | None = None, **options: Any) -> s.CharField:
    return s.CharField(allow_blank=True, help_text=help_text, **options)


def one_of(*names: str) -> s.RegexField:
    # Not a ChoiceField: spectacular names enums by field, and would rename a host's own `status`.
    return s.RegexField(f"^({'|'.join(names)})$")


Offer = shape(
    "Offer",
    value=s.JSONField(allow_null=True, help_text="As the field takes it. Decimals are strings."),
    display=text(),
    confidence=s.FloatField(min_value=0, max_value=1),
    spans=s.ListField(child=bodies.SpanField()),
    inputs=s.DictField(help_text="What to put in each of a browser's inputs."),
    labels=s.DictField(child=text(), help_text="The label of each option in the value."),
)
Field = shape(
    "Field",
    Offer,
    status=one_of(*Status),
    note=text("Why the text is ambiguous here, if it is."),
    alternatives=Offer(many=True),
)
Result = shape(
    "Result",
    more=s.IntegerField(help_text="How many records follow the one that was used."),
    message=text(),
    fields=s.DictField(child=Field()),
)
Offsets = shape("Offsets", offsets=one_of(payloads.OFFSETS))
Record = shape("Record", span=bodies.SpanField(), fields=s.DictField(child=Field()))
Form = shape("Form", name=text(), label=text())
Description = shape(
    "Description",
    kind=one_of(*Kind),
    label=text(),
    help_text=text(),
    required=s.BooleanField(),
    many=s.BooleanField(),
    minimum=s.JSONField(allow_null=True),
    maximum=s.JSONField(allow_null=True),
    max_length=s.IntegerField(allow_null=True),
    options=shape("Option", value=s.JSONField(), label=text())(many=True),
)
Ranking = shape(
    "Ranking",
    best=text("Null when no form fits.", allow_null=True),
    message=text(),
    forms=shape("Fit", Form, fit=s.FloatField(help_text="Log-odds."))(many=True),
)
Place = shape("Place", name=text(), label=text(), many=s.BooleanField(), inputs=s.ListField(child=text()))
Layout = shape("Layout", layout=Place(many=True, help_text="For a browser: each field's label and inputs."))
Reply = shape("Reply", Offsets, Result, Layout)
Error = shape("Error", detail=text(), code=text())
WithToken = shape("WithToken", token=text("The widget's token, in place of a permission.", required=False))


def describe(target: Any, handler: str, body: Any, reply: Any, **details: Any) -> None:
    description = extend_schema(request=body, responses={200: reply, "4XX": Error}, **details)

    class Extension(OpenApiViewExtension):  # type: ignore[no-untyped-call]
        target_class = target
        match_subclasses = True

        def view_replacement(self) -> Any:
            view = self.target
            described = type(view.__name__, (view,), {"__doc__": view.__doc__})
            return extend_schema_view(**{handler: description})(described)


describe(
    views.FormListView, "get", None, shape("Forms", forms=Form(many=True)), operation_id="formfill_list_forms"
)
describe(views.FormView, "get", None, shape("Schema", Form, fields=s.DictField(child=Description())))
describe(views.FillView, "post", shape("Text", bodies.FillBody, WithToken), Reply)
describe(
    views.FillManyView,
    "post",
    shape("ManyText", bodies.FillManyBody, WithToken),
    shape("Records", Offsets, Layout, records=Record(many=True)),
)
describe(
    views.BatchView,
    "post",
    shape("Batch", bodies.BatchBody),
    shape("Results", Offsets, results=Result(many=True)),
)
describe(views.RouteView, "post", shape("RouteText", bodies.RouteBody), Ranking)
describe(FormFillViewSetMixin, "fill", shape("ViewSetText", bodies.FillBody), Reply)
