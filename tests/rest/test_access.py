import pytest
from django import forms
from django.contrib import admin
from django.core.cache import cache
from django.views.debug import ExceptionReporter
from rest_framework.authentication import BaseAuthentication
from rest_framework.views import APIView

from formfill import filling
from formfill.forms import FormFillMixin
from formfill.models import Example
from tests.rest.crm.forms import EnquiryForm, LeadForm, WideLeadForm
from tests.rest.crm.models import Agent, Lead
from tests.rest.helpers import TEXT, refusal, token_of, values

ENDPOINTS = [
    ("get", "forms/"),
    ("get", "forms/lead/"),
    ("post", "forms/lead/fill/"),
    ("post", "forms/lead/fill-many/"),
    ("post", "forms/lead/batch/"),
    ("post", "route/"),
]


@pytest.mark.parametrize(("method", "path"), ENDPOINTS)
def test_every_endpoint_is_closed_to_strangers_under_open_drf_defaults(anonymous, method, path):
    assert refusal(getattr(anonymous, method)(f"/formfill/{path}")) == (403, "not_authenticated")


@pytest.mark.parametrize(
    ("permission", "status"),
    [("add_lead", 200), ("change_lead", 200), ("view_lead", 403), ("add_agent", 403)],
)
def test_without_a_token_a_caller_needs_to_add_or_change_the_model(signed_in, permission, status):
    assert signed_in("someone", permission).fill("lead", TEXT).status_code == status


def test_a_plain_form_is_closed_unless_it_allows_the_caller(signed_in):
    staff = signed_in("boss", is_staff=True, is_superuser=True)
    assert staff.fill("enquiry", TEXT).status_code == 403
    assert staff.fill("staff-enquiry", TEXT).status_code == 200
    assert signed_in("someone").fill("staff-enquiry", TEXT).status_code == 403


def test_the_widgets_token_lets_in_an_anonymous_caller_and_nothing_is_stored(anonymous):
    assert values(anonymous.fill("enquiry", TEXT, token=token_of(EnquiryForm()))) == {
        "email": "ada@example.com"
    }
    assert not Example.objects.exists()


def test_a_token_opens_only_the_fills_of_its_own_form(anonymous):
    token = token_of(EnquiryForm())
    assert refusal(anonymous.fill("lead", TEXT, token=token)) == (403, "token_invalid")
    assert refusal(anonymous.fill("enquiry", TEXT, token=token + "x")) == (403, "token_invalid")
    assert anonymous.post("/formfill/forms/enquiry/batch/", {"texts": [], "token": token}).status_code == 403


def test_an_old_token_is_refused_as_expired(anonymous, settings):
    settings.FORMFILL = {"TOKEN_HOURS": -1}
    assert refusal(anonymous.fill("enquiry", TEXT, token=token_of(EnquiryForm()))) == (403, "token_expired")


def test_the_hosts_own_authentication_works_and_so_does_a_session(clerk, anonymous, monkeypatch):
    class BearerAuthentication(BaseAuthentication):
        def authenticate(self, request):
            return (clerk.user, None) if request.headers.get("Authorization") == "Bearer key" else None

    monkeypatch.setattr(APIView, "authentication_classes", [BearerAuthentication])
    anonymous.credentials(HTTP_AUTHORIZATION="Bearer key")
    assert values(anonymous.fill("lead", TEXT)) == values(clerk.fill("lead", TEXT))


def test_a_session_needs_its_csrf_token(clerk):
    clerk.handler.enforce_csrf_checks = True
    assert refusal(clerk.fill("lead", TEXT)) == (403, "permission_denied")


def test_a_field_whose_options_differ_from_the_pages_is_left_out_with_a_hint(clerk, north, caplog):
    form = WideLeadForm()
    form.fields["agent"].queryset = north.agent_set.all()
    filled = values(clerk.fill("wide-lead", "Name: Ada Quill\nAgent: Tobias Wendt", token=token_of(form)))
    assert "agent" not in filled
    assert filled["name"] == "Ada Quill"
    assert "not filling agent" in caplog.text
    assert "for_request(request)" in caplog.text


def test_a_form_that_for_request_rebuilds_is_filled_whole(clerk, north):
    filled = values(clerk.fill("lead", TEXT, token=token_of(LeadForm(north))))
    assert filled["agent"] == north.agent_set.get().pk


def test_with_no_token_and_no_hook_options_that_may_be_narrowed_are_left_out(clerk, caplog):
    assert "agent" not in values(clerk.fill("wide-lead", "Agent: Tobias Wendt"))
    assert "Tobias" not in clerk.get("/formfill/forms/wide-lead/").text
    assert "for_request(request)" in caplog.text


def test_a_relation_that_lists_no_options_reveals_none(anonymous, signed_in, north):
    class ReferralForm(FormFillMixin, forms.Form):
        agent = forms.ModelChoiceField(Agent.objects.all(), widget=forms.TextInput)

        class FormFill:
            name = "referral"

    token = token_of(ReferralForm())
    assert values(anonymous.fill("referral", TEXT, token=token)) == {}
    viewer = signed_in("someone", "view_agent")
    assert values(viewer.fill("referral", TEXT, token=token)) == {"agent": north.agent_set.get().pk}


def test_a_form_that_needs_arguments_is_refused_with_a_hint(clerk, caplog):
    assert refusal(clerk.fill("demanding-lead", TEXT)) == (409, "form_unavailable")
    assert "for_request(request)" in caplog.text


@pytest.mark.parametrize(
    ("permissions", "trusted"), [(["add_lead"], False), (["add_lead", "view_lead"], True)]
)
def test_only_a_caller_who_may_view_the_rows_is_trusted(signed_in, fills, permissions, trusted):
    signed_in("someone", *permissions).fill("lead", TEXT)
    assert fills[0]["trusted"] is trusted


def test_staff_from_whom_the_admin_hides_rows_are_not_trusted_here_either(signed_in, fills):
    class OwnTownAdmin(admin.ModelAdmin):
        def get_queryset(self, request):
            return Lead.objects.all() if request.user.is_superuser else Lead.objects.filter(city="Leeds")

    admin.site.register(Lead, OwnTownAdmin)
    try:
        signed_in("boss", is_staff=True, is_superuser=True).fill("lead", TEXT)
        signed_in("clerk", "add_lead", "view_lead", is_staff=True).fill("lead", TEXT)
    finally:
        admin.site.unregister(Lead)
    assert [each["trusted"] for each in fills] == [True, False]


def test_an_anonymous_caller_gets_thirty_fills_a_minute(anonymous):
    token = token_of(EnquiryForm())
    assert {anonymous.fill("enquiry", "", token=token).status_code for _ in range(30)} == {200}
    response = anonymous.fill("enquiry", "", token=token)
    assert refusal(response) == (429, "throttled")
    assert "Retry-After" in response


def test_fills_go_on_while_the_hosts_cache_is_down(clerk, monkeypatch):
    def refuse(*args):
        raise ConnectionError

    monkeypatch.setattr(cache, "get", refuse)
    assert values(clerk.fill("lead", TEXT))["name"] == "Ada Quill"


def test_each_user_has_a_rate_of_their_own(signed_in, settings):
    settings.FORMFILL = {"USER_RATE": "1/min"}
    first, second = signed_in("first", "add_lead"), signed_in("second", "add_lead")
    assert [each.fill("lead", "").status_code for each in (first, first, second)] == [200, 429, 200]


@pytest.mark.parametrize("url", ["/formfill/forms/lead/fill/", "/leads/fill/"])
def test_an_error_report_holds_no_pasted_text(clerk, monkeypatch, settings, caplog, url):
    def broken(source, text, corrections, **options):
        raise RuntimeError

    monkeypatch.setattr(filling, "fill", broken)
    clerk.raise_request_exception = False
    marker = "zebrafinch".upper()
    response = clerk.post(url, {"text": marker, "corrections": {"name": marker}})
    report = ExceptionReporter(response.wsgi_request, *response.exc_info, is_email=True).get_traceback_html()
    assert "RuntimeError" in report
    assert marker not in report + caplog.text
