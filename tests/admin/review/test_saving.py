import datetime
from unittest.mock import Mock

import pytest
from django.apps import apps
from django.contrib.admin import ModelAdmin
from django.contrib.admin.models import ADDITION, LogEntry
from django.db import connection
from django.shortcuts import redirect
from django.utils import timezone

from formfill.admin.review import saving
from formfill.models import Confirmation, Example
from tests.admin.club.models import Member, Sport, Team
from tests.admin.club.site import MemberAdmin, PaymentInline
from tests.admin.helpers import MEMBERS, THREE, messages, paste


@pytest.fixture
def table(admin_client):
    return paste(admin_client, THREE)


def test_rows_are_saved_through_the_admins_save_model_and_log(table, admin_user):
    response = table.post("save")
    assert (response.url, messages(response)) == (MEMBERS, ["3 members were added."])
    assert list(Member.objects.order_by("pk").values_list("name", "email", "city", "added_by")) == [
        ("Ines Duarte", "ines@example.com", "Porto", admin_user.pk),
        ("Tom Becker", "tom@example.com", "Bremen", admin_user.pk),
        ("Mary Walsh", "mary@example.com", "Dublin", admin_user.pk),
    ]
    assert sorted(LogEntry.objects.values_list("object_repr", "action_flag")) == [
        (name, ADDITION) for name in ("Ines Duarte", "Mary Walsh", "Tom Becker")
    ]


def test_rows_pass_through_what_wraps_the_add_view(table, monkeypatch):
    cities = []

    def add_view(self, request):
        cities.append(request.POST["city"])
        return ModelAdmin.add_view(self, request)

    monkeypatch.setattr(MemberAdmin, "add_view", add_view)
    table.post("save")
    assert (cities, Member.objects.count()) == (["Porto", "Bremen", "Dublin"], 3)


@pytest.mark.parametrize(
    ("hook", "result"), [("response_add", redirect("/")), ("construct_change_message", "Added.")]
)
def test_a_host_may_replace_a_hook_that_follows_the_save(table, monkeypatch, hook, result):
    monkeypatch.setattr(MemberAdmin, hook, lambda *args: result)
    assert (messages(table.post("save")), Member.objects.count()) == (["3 members were added."], 3)


def test_the_hosts_messages_are_shown_once_and_only_if_the_rows_stay_saved(table, monkeypatch):
    monkeypatch.setattr(
        MemberAdmin, "log_addition", lambda self, request, *args: self.message_user(request, "Card ordered.")
    )
    page = table.press("save", {"row-3-email": "tom@example.com"})
    assert "Card ordered." not in page.html
    assert messages(page.press("drop 2").post("save")) == ["Card ordered.", "2 members were added."]


def test_two_inlines_of_one_model_do_not_stop_a_row(admin_client, monkeypatch):
    monkeypatch.setattr(MemberAdmin, "inlines", [PaymentInline, PaymentInline])
    paste(admin_client, THREE).post("save")
    assert Member.objects.count() == 3


def test_the_table_works_before_formfill_is_migrated(admin_client, caplog):
    with connection.cursor() as cursor:
        for model in apps.get_app_config("formfill").get_models():
            cursor.execute(f"DROP TABLE {model._meta.db_table}")
    response = paste(admin_client, THREE).press("drop 2").post("save")
    assert (messages(response), Member.objects.count()) == (["2 members were added."], 2)
    assert "migrations" in caplog.text


def test_each_row_gets_the_forms_defaults_afresh(table):
    table.post("save")
    assert len({member.card for member in Member.objects.filter(active=True)}) == 3


def test_every_kind_of_cell_is_saved(admin_client):
    team, sports = (
        Team.objects.create(name="Kestrels"),
        [Sport.objects.create(name=name) for name in ("Polo", "Judo")],
    )
    page = paste(admin_client, THREE).press("columns")
    del page.data["row-1-active"]
    edits = {
        "row-1-team": team.pk,
        "row-1-sports": [sport.pk for sport in sports],
        "row-1-joined_0": "2024-05-06",
        "row-1-joined_1": "07:30",
    }
    page.press("check", edits).post("save")
    member = Member.objects.get(city="Porto")
    assert (member.team, list(member.sports.order_by("pk")), member.active) == (team, sports, False)
    assert member.joined == datetime.datetime(2024, 5, 6, 7, 30, tzinfo=datetime.UTC)


def test_each_row_keeps_its_own_part_of_the_text(table):
    table.press("drop 2").post("save", {"row-3-city": "Cork"})
    examples = {
        Member.objects.get(pk=each.row).city: (each.text, each.unreviewed) for each in Example.objects.all()
    }
    assert examples == {
        "Porto": ("Ines Duarte\tines@example.com\tPorto", ["name", "email", "city"]),
        "Cork": ("Mary Walsh\tmary@example.com\tDublin", ["name", "email"]),
    }


def test_the_text_is_not_kept_if_the_person_says_so(table):
    del table.data["keep"]
    table.press("check").post("save")
    assert (Member.objects.count(), Example.objects.count()) == (3, 0)


class TestAllOrNone:
    def test_an_invalid_row_stops_all_before_any_is_saved(self, table, monkeypatch):
        monkeypatch.setattr(MemberAdmin, "save_model", lambda *args: pytest.fail("A row was saved."))
        assert "Nothing was saved." in table.press("save", {"row-3-city": "Atlantis"}).html

    def test_rows_that_clash_with_each_other_are_rolled_back_and_can_be_mended(self, table):
        page = table.press("save", {"row-3-email": "tom@example.com"})
        assert "Member with this Email already exists." in page.html
        assert not any(model.objects.exists() for model in (Member, Example, LogEntry, Confirmation))
        page.press("drop 2").post("save")
        assert Member.objects.count() == 2

    def test_a_row_that_the_database_refuses_loses_no_work(self, table, monkeypatch):
        monkeypatch.setattr(
            MemberAdmin, "save_related", lambda *args: Member.objects.create(email="ines@example.com")
        )
        page = table.press("save", {"row-1-city": "Faro"})
        assert "The database refused this row." in page.html
        assert page.column("city") == ["Faro", "Bremen", "Dublin"]
        assert not Member.objects.exists()

    def test_a_row_that_the_add_view_turns_away_stops_all(self, table, monkeypatch):
        def add_view(self, request):
            return redirect("/") if request.POST["city"] == "Dublin" else ModelAdmin.add_view(self, request)

        monkeypatch.setattr(MemberAdmin, "add_view", add_view)
        assert "The add page did not save this row." in table.press("save").html
        assert not Member.objects.exists()

    def test_a_late_fault_that_the_hosts_view_catches_stops_all(self, table, monkeypatch):
        def add_view(self, request):
            try:
                return ModelAdmin.add_view(self, request)
            except ConnectionError:
                self.message_user(request, "The register is down.")
                return redirect("/")

        monkeypatch.setattr(MemberAdmin, "add_view", add_view)
        monkeypatch.setattr(MemberAdmin, "log_addition", Mock(side_effect=[None, ConnectionError, None]))
        assert "The register is down." in table.press("save").html
        assert not Member.objects.exists()

    def test_a_permission_that_depends_on_the_row_stops_all(self, table, monkeypatch):
        monkeypatch.setattr(
            MemberAdmin, "has_add_permission", lambda self, request: request.POST.get("city") != "Dublin"
        )
        assert table.post("save").status_code == 403
        assert not Member.objects.exists()

    def test_an_inline_that_must_have_rows_refuses(self, table, monkeypatch):
        real = PaymentInline.get_formset
        monkeypatch.setattr(
            PaymentInline,
            "get_formset",
            lambda *args, **kwargs: real(*args, **kwargs, min_num=1, validate_min=True),
        )
        assert "Payments: Please submit at least 1 form." in table.press("save").html


class TestOnce:
    def test_confirming_twice_saves_once(self, table):
        table.post("save")
        again = table.post("save", {"row-1-email": "other@example.com"})
        assert messages(again)[-1] == "These rows have been saved already."
        assert Member.objects.count() == 3

    def test_a_confirmation_that_another_process_overtakes_saves_nothing(self, table, monkeypatch):
        table.post("save")
        Member.objects.all().delete()
        monkeypatch.setattr(saving, "is_saved", lambda key: False)
        assert messages(table.post("save"))[-1] == "These rows have been saved already."
        assert not Member.objects.exists()

    def test_old_confirmations_are_swept(self, table):
        Confirmation.objects.create(key="0" * 32)
        Confirmation.objects.update(created=timezone.now() - datetime.timedelta(days=15))
        table.post("save")
        assert Confirmation.objects.count() == 1
