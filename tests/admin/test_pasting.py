import pytest

from tests.admin.club.models import Member
from tests.admin.helpers import MEMBERS, ONE, THREE, Page, paste


def test_one_record_leads_to_the_add_form_and_saves_nothing(admin_client):
    response = admin_client.post(f"{MEMBERS}formfill/paste/", {"_formfill_paste": ONE}, follow=True)
    assert response.redirect_chain == [(f"{MEMBERS}add/", 307)]
    page = Page(response)
    assert (page.data["formfill_text"], page.data["name"]) == ([ONE], [""])
    assert "errornote" not in page.html
    assert not Member.objects.exists()


def test_without_scripts_the_server_fills_the_form(admin_client):
    page = paste(admin_client, ONE, _formfill_unscripted="1")
    assert [page.data[name] for name in ("name", "email", "city")] == [
        ["Ines Duarte"],
        ["ines@example.com"],
        ["Porto"],
    ]


def test_a_rows_stored_values_are_not_overwritten(admin_client):
    member = Member.objects.create(name="Ines D.", email="old@example.com")
    page = paste(admin_client, ONE, f"{MEMBERS}{member.pk}/", _formfill_unscripted="1")
    assert [page.data[name] for name in ("name", "email", "city")] == [
        ["Ines D."],
        ["old@example.com"],
        ["Porto"],
    ]
    assert Member.objects.get().city == ""


def test_several_records_lead_to_the_table(admin_client):
    assert paste(admin_client, THREE).column("city") == ["Porto", "Bremen", "Dublin"]


@pytest.mark.parametrize("permissions", [["add_payment"], ["view_payment"]])
def test_a_list_with_gaps_leads_to_the_table_though_the_admin_has_inlines(staff, permissions):
    text = "Name\tEmail\tCity\nInes Duarte\tines@example.com\tPorto\nTom Becker\t\t\nMary Walsh\t\t"
    page = paste(staff("add_member", *permissions), text)
    assert page.column("name") == ["Ines Duarte", "Tom Becker", "Mary Walsh"]


def test_a_record_with_its_line_items_leads_to_the_add_form(admin_client):
    text = f"{ONE}\n\nDescription\tAmount\nAnnual fee\t120.00\nLocker rent\t15.50\nKey deposit\t10.00"
    assert paste(admin_client, text).data["formfill_text"] == [text]


@pytest.mark.parametrize(
    ("text", "error"),
    [
        (" \n", "Paste a text first."),
        ("word " * 20_001, "The text is too long."),
        (
            "Name\tEmail\n" + "".join(f"Ann Lee\ta{n}@example.com\n" for n in range(501)),
            "more than 500 records",
        ),
    ],
    ids=["blank", "too long", "too many"],
)
def test_a_refusal_says_why_and_keeps_the_text(admin_client, text, error):
    page = paste(admin_client, text)
    assert error in page.html
    assert page.data["_formfill_paste"][0].strip() == text.strip()


def test_pasting_is_throttled(admin_client, settings):
    settings.FORMFILL = {"USER_RATE": "1/min"}
    paste(admin_client, THREE)
    page = paste(admin_client, THREE)
    assert "Wait a minute" in page.html
    assert page.data["_formfill_paste"] == [THREE]


def test_markup_stays_text_and_odd_characters_do_no_harm(admin_client):
    page = paste(admin_client, THREE.replace("Porto", "<b>Porto</b>\0").replace("\n", "\r\n"))
    assert "<b>" not in page.html
    assert page.post("save").status_code == 302


@pytest.mark.parametrize("view", ["paste", "review"])
def test_pasting_needs_the_add_permission(staff, view):
    response = staff("change_member").post(f"{MEMBERS}formfill/{view}/", {"_formfill_paste": THREE})
    assert response.status_code == 403


def test_the_add_form_takes_no_text_from_those_who_may_not_add(staff):
    assert staff("change_member").post(f"{MEMBERS}add/", {"_formfill_paste": ONE}).status_code == 403


@pytest.mark.parametrize(
    ("view", "name"),
    [("formfill/paste/", "_formfill_paste"), ("add/", "_formfill_paste"), ("add/", "formfill_text")],
)
def test_error_reports_leave_the_text_out(admin_client, view, name):
    response = admin_client.post(MEMBERS + view, {name: ONE})
    assert response.wsgi_request.sensitive_post_parameters == "__ALL__"


def test_the_lists_filters_are_there_again_after_saving(admin_client):
    url = f"{MEMBERS}formfill/paste/?_changelist_filters=active__exact%3D1"
    page = Page(admin_client.post(url, {"_formfill_paste": THREE}))
    assert page.post("save").url == f"{MEMBERS}?active__exact=1"
