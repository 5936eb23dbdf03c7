import pytest

from formfill import filling
from tests.admin.club.models import Member, Team
from tests.admin.club.site import VisitorAdmin, site
from tests.admin.helpers import MEMBERS, ONE, VISITORS, fill, filled

FILL = f"{MEMBERS}formfill/fill/"
LINES = f"{MEMBERS}formfill/lines/0/"
PAYMENTS = "Description\tAmount\nAnnual fee\t120.00\nLocker rent\t15.50"


def test_a_text_fills_the_admins_form(admin_client):
    assert filled(fill(admin_client, FILL, ONE)) == {
        "name": "Ines Duarte",
        "email": "ines@example.com",
        "city": "Porto",
    }


def test_a_correction_is_pinned(admin_client):
    city = fill(admin_client, FILL, ONE, corrections={"city": {"inputs": ["Braga"]}}).json()["fields"]["city"]
    assert (city["value"], city["status"]) == ("Braga", "corrected")


def test_an_inline_gets_a_record_for_each_item(admin_client):
    records = fill(admin_client, LINES, PAYMENTS, partial=True).json()["records"]
    assert [
        (each["fields"]["description"]["value"], each["fields"]["amount"]["value"]) for each in records
    ] == [
        ("Annual fee", "120.00"),
        ("Locker rent", "15.50"),
    ]


@pytest.mark.parametrize(
    ("permissions", "url", "status"),
    [
        (["add_member"], FILL, 200),
        (["view_member", "change_member"], FILL, 403),
        (["add_member", "add_payment"], LINES, 200),
        (["add_member", "change_payment"], LINES, 403),
        (["add_payment"], LINES, 403),
        (["add_member", "add_payment"], f"{MEMBERS}formfill/lines/7/", 404),
    ],
)
def test_the_admins_permissions_decide(staff, permissions, url, status):
    assert fill(staff(*permissions), url, ONE).status_code == status


def test_a_row_must_be_changeable_and_in_the_admins_queryset(staff):
    adder, changer = staff("add_member", "view_member"), staff("change_member")
    own, other = (
        Member.objects.create(email=f"{each.user}@example.com", added_by=each.user)
        for each in (changer, adder)
    )
    assert fill(changer, f"{MEMBERS}{own.pk}/formfill/fill/", ONE).status_code == 200
    assert fill(changer, f"{MEMBERS}{other.pk}/formfill/fill/", ONE).status_code == 404
    assert fill(adder, f"{MEMBERS}{other.pk}/formfill/fill/", ONE).status_code == 403


def test_a_visitor_is_sent_to_sign_in(client):
    assert fill(client, FILL, ONE).url.startswith("/club/login/")


def test_a_request_without_the_csrf_token_is_refused(staff):
    assert fill(staff("add_member", enforce_csrf_checks=True), FILL, ONE).status_code == 403


def test_fills_are_throttled(admin_client, settings):
    settings.FORMFILL = {"USER_RATE": "1/min"}
    assert [fill(admin_client, FILL, ONE).status_code for _ in range(2)] == [200, 429]


def test_a_bad_body_gets_a_sentence_and_a_code(admin_client):
    response = fill(admin_client, FILL, "x" * 100_001)
    assert (response.status_code, response.json()["code"]) == (400, "text_too_long")


class TestOptions:
    @pytest.fixture(autouse=True)
    def teams(self):
        Team.objects.bulk_create([Team(name="Kestrels"), Team(name="Nightjars", secret=True)])

    @pytest.mark.parametrize("admin", [MEMBERS, VISITORS])
    def test_only_those_that_the_admin_shows_are_suggested(self, admin_client, admin):
        url = f"{admin}formfill/fill/"
        assert filled(fill(admin_client, url, f"{ONE}\nTeam: Kestrels"))["team"] == "Kestrels"
        assert fill(admin_client, url, f"{ONE}\nTeam: Nightjars").json()["fields"]["team"]["labels"] == {}

    def test_an_autocomplete_suggests_nothing_to_those_who_may_not_search_it(self, staff):
        assert "team" not in filled(fill(staff("add_member"), FILL, f"{ONE}\nTeam: Kestrels"))

    def test_a_raw_id_with_no_admin_suggests_only_to_those_who_may_view_its_rows(self, staff, monkeypatch):
        monkeypatch.setattr(VisitorAdmin, "raw_id_fields", ["team"])
        monkeypatch.delitem(site._registry, Team)
        url, text = f"{VISITORS}formfill/fill/", f"{ONE}\nTeam: Kestrels"
        assert "team" not in filled(fill(staff("add_visitor"), url, text))
        assert filled(fill(staff("add_visitor", "view_team"), url, text))["team"] == "Kestrels"


def test_rare_values_help_only_those_who_see_every_row(admin_client, staff, monkeypatch):
    trusted, real = [], filling.fill
    monkeypatch.setattr(
        filling, "fill", lambda *args, **kwargs: trusted.append(kwargs["trusted"]) or real(*args, **kwargs)
    )
    fill(staff("add_visitor", "view_visitor"), f"{VISITORS}formfill/fill/", ONE)
    fill(staff("add_visitor"), f"{VISITORS}formfill/fill/", ONE)
    fill(admin_client, FILL, ONE)
    fill(staff("add_member", "view_member"), FILL, ONE)
    assert trusted == [True, False, True, False]


def test_an_inline_is_not_trusted_where_its_parent_hides_rows(admin_client, staff, monkeypatch):
    trusted = []
    monkeypatch.setattr(filling, "fill_many", lambda *args, **kwargs: trusted.append(kwargs["trusted"]) or [])
    for client in (admin_client, staff("add_member", "view_member", "add_payment", "view_payment")):
        fill(client, LINES, PAYMENTS)
    assert trusted == [True, False]
