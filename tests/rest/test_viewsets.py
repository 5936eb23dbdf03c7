import pytest
from django.views.decorators.debug import sensitive_post_parameters
from rest_framework import permissions, serializers, viewsets
from rest_framework.test import APIRequestFactory, force_authenticate

from demo_site.jobs.models import JobAd
from formfill import registry
from formfill.models import Example
from formfill.rest import FormFillViewSetMixin
from tests.rest.crm.models import Lead
from tests.rest.crm.urls import LeadViewSet
from tests.rest.helpers import TEXT, refusal, values


def test_the_serializer_is_the_schema_and_takes_what_was_suggested(clerk, north):
    suggested = values(clerk.post("/leads/fill/", {"text": f"{TEXT}\nTown: Leeds"}))
    assert suggested == {
        "name": "Ada Quill",
        "email": "ada@example.com",
        "town": "Leeds",
        "budget": "1250.50",
        "visit": "2030-05-17",
        "agent": north.agent_set.get().pk,
    }
    assert clerk.post("/leads/", suggested).json() == {"id": Lead.objects.get().pk, **suggested}


def test_the_viewsets_own_permissions_decide(anonymous, signed_in):
    assert refusal(anonymous.post("/leads/fill/", {"text": TEXT})) == (403, "not_authenticated")
    assert signed_in("someone").post("/leads/fill/", {"text": TEXT}).status_code == 200


def test_a_fill_needs_what_creating_needs(signed_in):
    assert signed_in("someone").post("/staff-leads/fill/", {"text": TEXT}).status_code == 403
    assert signed_in("boss", is_staff=True).post("/staff-leads/fill/", {"text": TEXT}).status_code == 200


def test_a_viewset_with_no_permissions_of_its_own_needs_the_models(anonymous, clerk):
    assert anonymous.post("/default-leads/fill/", {"text": TEXT}).status_code == 403
    assert clerk.post("/default-leads/fill/", {"text": TEXT}).status_code == 200


def test_only_the_fill_action_gets_our_throttle_and_our_errors(clerk, settings):
    settings.FORMFILL = {"USER_RATE": "1/min"}
    assert refusal(clerk.post("/leads/fill/", {})) == (400, "required")
    assert refusal(clerk.post("/leads/fill/", {})) == (429, "throttled")
    assert clerk.post("/leads/", {}).json() == {"name": ["This field is required."]}


@pytest.mark.parametrize("encoding", ["json", "multipart"])
def test_creating_with_the_text_keeps_it_under_the_models_field_names(clerk, encoding):
    response = clerk.post("/leads/", {"name": "Ada Quill", "formfill_text": TEXT}, format=encoding)
    example = Example.objects.get()
    assert "formfill_text" not in response.json()
    assert example.text == TEXT
    assert example.fields == ["name", "email", "city", "budget", "visit", "agent"]


@pytest.mark.parametrize(
    ("body", "status"),
    [
        ({"name": "Ada Quill"}, 201),
        ({"name": "Ada Quill", "formfill_text": ["not", "text"]}, 201),
        ({"formfill_text": TEXT}, 400),
    ],
)
def test_nothing_is_kept_without_both_a_text_and_a_saved_row(clerk, body, status):
    assert clerk.post("/leads/", body).status_code == status
    assert not Example.objects.exists()


def test_learning_finds_the_fields_of_a_serializer_that_needs_a_request():
    assert LeadViewSet.formfill_entry in registry.entries()
    adapters = LeadViewSet.formfill_entry.source().adapters
    assert [each.column for each in adapters.values()] == [
        "name",
        "email",
        "city",
        "budget",
        "visit",
        "agent",
    ]


@pytest.mark.parametrize(("filters", "trusted"), [({}, True), ({"city": "Leeds"}, False)])
def test_a_caller_from_whom_the_viewset_hides_rows_is_not_trusted(
    signed_in, fills, monkeypatch, filters, trusted
):
    monkeypatch.setattr(registry, "register", lambda entry: None)

    class JobSerializer(serializers.ModelSerializer):
        class Meta:
            model = JobAd
            fields = ["title"]

    class JobViewSet(FormFillViewSetMixin, viewsets.GenericViewSet):
        serializer_class = JobSerializer
        permission_classes = [permissions.IsAuthenticated]

        def get_queryset(self):
            return JobAd.objects.filter(**filters)

    request = APIRequestFactory().post("/", {"text": ""}, format="json")
    force_authenticate(request, signed_in("someone", "view_jobad").user)
    JobViewSet.as_view({"post": "fill"})(request)
    assert fills[0]["trusted"] is trusted


@pytest.mark.parametrize(("filters", "trusted"), [({}, True), ({"city": "Leeds"}, False)])
def test_nor_is_one_who_sees_only_part_of_their_tenant(clerk, north, fills, monkeypatch, filters, trusted):
    monkeypatch.setattr(LeadViewSet, "queryset", Lead.objects.filter(office=north, **filters))
    clerk.post("/leads/fill/", {"text": ""})
    assert fills[0]["trusted"] is trusted


def test_what_the_host_hides_from_error_reports_stays_hidden():
    request = APIRequestFactory().post("/", {})
    sensitive_post_parameters("pin")(LeadViewSet.as_view({"post": "create"}))(request)
    assert request.sensitive_post_parameters == ("pin", "formfill_text")
