import pytest
from django import forms
from django.contrib import admin
from django.contrib.admin.models import LogEntry
from django.contrib.auth.admin import UserAdmin
from django.contrib.auth.models import User

from formfill import registry
from formfill.admin import FormFillAdminMixin
from formfill.forms import FormFillMixin
from formfill.learning.fields import Fields
from formfill.learning.subjects import subjects
from formfill.models import Example
from tests.admin.club.models import Member, Payment, Visitor
from tests.admin.club.site import MemberAdmin, VisitorAdmin, site
from tests.admin.helpers import MEMBERS, ONE, VISITORS, Page, messages


def names(client, widget, text=ONE):
    reply = client.post(widget["url"], {"text": text}, content_type="application/json").json()
    return [field["name"] for field in reply["layout"]]


def test_the_hosts_admins_pass_the_system_checks():
    assert site.check(None) == []


def test_the_box_comes_first_though_the_host_makes_its_own_fieldsets(admin_client):
    page = Page(admin_client.get(f"{MEMBERS}add/"))
    assert page.html.index('name="formfill_text"') < page.html.index('name="name"')
    assert page.widgets["formfill_text"]["url"] == f"{MEMBERS}formfill/fill/"
    assert page.widgets["formfill_text"]["token"] is None


def test_read_only_fields_are_not_filled(admin_client):
    widget = Page(admin_client.get(f"{MEMBERS}add/")).widgets["formfill_text"]
    assert names(admin_client, widget) == [
        "name",
        "email",
        "city",
        "joined",
        "team",
        "sports",
        "active",
        "card",
    ]


def test_the_admin_needs_no_form_class_and_may_have_options(admin_client):
    page = Page(admin_client.get(f"{VISITORS}add/"))
    assert page.html.count('name="formfill_text"') == 1
    assert names(admin_client, page.widgets["formfill_text"]) == ["name", "email", "team"]


def test_what_another_admin_class_did_to_the_form_stays(admin_client):
    assert ">Guest:</label>" in admin_client.get(f"{VISITORS}add/").text


def test_a_host_may_place_the_box_itself(admin_client, monkeypatch):
    monkeypatch.setattr(VisitorAdmin, "fields", ["name", "formfill_text", "email"])
    html = admin_client.get(f"{VISITORS}add/").text
    assert html.count('name="formfill_text"') == 1
    assert html.index('name="name"') < html.index('name="formfill_text"') < html.index('name="email"')


def test_a_form_that_has_the_mixin_already_gets_one_box_and_shares_its_options(admin_client, monkeypatch):
    monkeypatch.setattr(registry, "register", lambda entry: None)

    class VisitorForm(FormFillMixin, forms.ModelForm):
        class FormFill:
            exclude = ["name"]
            scope = "team"

    monkeypatch.setattr(VisitorAdmin, "form", VisitorForm)
    page = Page(admin_client.get(f"{VISITORS}add/"))
    assert page.html.count('name="formfill_text"') == 1
    assert names(admin_client, page.widgets["formfill_text"]) == ["name", "email"]


def test_the_query_string_reaches_the_fill(admin_client):
    widget = Page(admin_client.get(f"{MEMBERS}add/?city=Porto")).widgets["formfill_text"]
    assert widget["url"] == f"{MEMBERS}formfill/fill/?city=Porto"


def test_a_page_that_may_only_be_viewed_has_no_box(staff):
    client = staff("view_member", "view_payment", "add_payment")
    member = Member.objects.create(name="Ines", email="ines@example.com", added_by=client.user)
    assert "formfill_text" not in Page(client.get(f"{MEMBERS}{member.pk}/change/")).html


def test_saving_keeps_the_text_and_leaves_it_out_of_the_history(admin_client):
    visitor = Visitor.objects.create(name="Ines")
    admin_client.post(f"{VISITORS}{visitor.pk}/change/", {"name": "Ines Duarte", "formfill_text": ONE})
    assert list(Example.objects.values_list("subject", "row", "text")) == [
        ("club.visitor", str(visitor.pk), ONE)
    ]
    assert LogEntry.objects.get().get_change_message() == "Changed Guest."


def test_the_user_admin_works_with_its_two_forms(rf, admin_user, monkeypatch):
    monkeypatch.setattr(registry, "register", lambda entry: None)
    people = type("People", (FormFillAdminMixin, UserAdmin), {})(User, admin.AdminSite())
    request = rf.get("/")
    request.user = admin_user
    assert list(people.get_form(request)().formfill_source().adapters)[:1] == ["username"]
    changing = people.get_form(request, admin_user)(instance=admin_user).formfill_source()
    assert list(changing.adapters) == [
        "username",
        "first_name",
        "last_name",
        "email",
        "last_login",
        "date_joined",
    ]


class TestInlines:
    def test_an_inline_gets_line_items_with_no_further_line(self, admin_client):
        widget = Page(admin_client.get(f"{MEMBERS}add/")).widgets["payment_set-__prefix__-formfill_text"]
        assert widget["manyUrl"] == f"{MEMBERS}formfill/lines/0/"
        assert names(admin_client, widget, "Description: Yearly fee\nAmount: 40") == ["description", "amount"]

    def test_an_inline_with_nothing_to_fill_gets_none(self, admin_client):
        assert "portrait_set-__prefix__-formfill_text" not in Page(admin_client.get(f"{MEMBERS}add/")).data

    def test_those_who_may_not_add_rows_get_none(self, staff):
        client = staff("change_member", "change_payment")
        member = Member.objects.create(name="Ines", email="ines@example.com", added_by=client.user)
        Payment.objects.create(member=member, description="Fee", amount=5)
        assert list(Page(client.get(f"{MEMBERS}{member.pk}/change/")).widgets) == ["formfill_text"]

    def test_a_saved_line_keeps_its_text(self, admin_client):
        data = Page(admin_client.get(f"{MEMBERS}add/")).data | {
            "name": "Ines",
            "email": "ines@example.com",
            "payment_set-TOTAL_FORMS": 1,
            "payment_set-0-description": "Fee",
            "payment_set-0-amount": "5",
            "payment_set-0-formfill_text": "Fee 5.00",
        }
        assert admin_client.post(f"{MEMBERS}add/", data).status_code == 302
        assert list(Example.objects.values_list("subject", "text")) == [("club.payment", "Fee 5.00")]


@pytest.mark.parametrize(
    ("model", "columns"),
    [
        ("club.member", ["name", "email", "city", "joined", "team", "sports", "active", "card"]),
        ("club.visitor", ["name", "email", "team"]),
        ("club.payment", ["description", "amount"]),
    ],
)
def test_models_are_announced_with_the_fields_that_their_admin_shows(model, columns):
    assert list(Fields(subjects()[model]).adapters) == columns


class TestChangeList:
    @pytest.mark.parametrize("url", [MEMBERS, VISITORS])
    def test_an_empty_list_has_the_link_beside_the_hosts_own(self, admin_client, url):
        html = admin_client.get(url).text
        assert f'<a href="{url}formfill/paste/">Paste text</a>' in html
        assert "Export" in html
        assert "The club's own list" in html

    def test_the_link_is_for_those_who_may_add(self, staff):
        assert "formfill/paste/" not in staff("change_member").get(MEMBERS).text

    def test_a_lookup_popup_has_no_link(self, admin_client):
        assert "formfill" not in admin_client.get(f"{MEMBERS}?_popup=1").text

    def test_the_action_leads_to_the_rows_paste_page(self, admin_client):
        member = Member.objects.create(name="Ines", email="ines@example.com")
        response = admin_client.post(MEMBERS, {"action": "formfill_paste", "_selected_action": [member.pk]})
        assert response.url == f"{MEMBERS}{member.pk}/formfill/paste/"

    def test_the_action_takes_one_row(self, admin_client):
        keys = [Member.objects.create(name=name, email=f"{name}@example.com").pk for name in "ab"]
        response = admin_client.post(MEMBERS, {"action": "formfill_paste", "_selected_action": keys})
        assert messages(response) == ["Select one row to paste a text into."]

    def test_the_action_is_for_those_who_may_change(self, staff):
        client = staff("view_member", "delete_member")
        Member.objects.create(name="Ines", email="ines@example.com", added_by=client.user)
        assert "formfill_paste" not in client.get(MEMBERS).text

    def test_actions_that_the_host_turned_off_stay_off(self):
        assert site.get_model_admin(Visitor).actions is None
        assert not MemberAdmin.actions

    def test_another_actions_page_is_left_alone(self, admin_client):
        member = Member.objects.create(name="Ines", email="ines@example.com")
        response = admin_client.post(MEMBERS, {"action": "delete_selected", "_selected_action": [member.pk]})
        assert "Are you sure you want to delete" in response.text
