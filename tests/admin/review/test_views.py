import pytest

from formfill.engine import filling as engine
from formfill.engine.results import Alternative, Status, Suggestion, TooManyRecordsError
from tests.admin.club.models import Member, Sport, Team
from tests.admin.helpers import MEMBERS, THREE, VISITORS, Page, messages, paste, suggest

CITIES = ["Porto", "Bremen", "Dublin"]


@pytest.fixture
def table(admin_client):
    return paste(admin_client, THREE)


def test_each_row_shows_its_text_with_the_sources_marked(table):
    assert '<mark data-field="city">Bremen</mark>' in table.html


def test_text_outside_the_records_is_shown_as_left_out(table):
    assert "Name\tEmail\tCity</p>" in table.html
    assert "restore 0" in table.commands


def test_empty_fields_are_shown_on_request(table):
    assert table.column("joined_0") == []
    assert table.press("columns").column("joined_0") == ["", "", ""]


def test_checking_a_table_that_nobody_edited_pins_nothing(table):
    assert "Corrected" not in table.press("columns").press("check").html


def test_an_edit_stays_through_later_steps(table):
    page = table.press("check", {"row-2-city": "Kiel"}).press("check", {"row-1-name": "Inês Duarte"})
    assert page.column("city") == ["Porto", "Kiel", "Dublin"]
    assert page.html.count("Corrected") == 2


def test_the_forms_errors_are_shown_in_their_cell_until_mended(table):
    page = table.press("check", {"row-2-city": "Atlantis", "row-3-email": "mary@"})
    assert "Nobody lives there." in page.html.partition('id="row-2-city-remarks"')[2].partition("</td>")[0]
    assert page.column("email")[2] == "mary@"
    assert "2 rows with errors" in page.html
    assert "1 row with errors" in page.press("check", {"row-2-city": "Kiel"}).html


def test_a_correction_mends_the_other_rows_and_says_so(admin_client, monkeypatch):
    suggest(
        monkeypatch, "city", lambda pins: Suggestion(Status.SURE, "Mended" if any(pins) else "Wrong", 0.95)
    )
    page = paste(admin_client, THREE).press("check", {"row-1-city": "Porto"})
    assert page.column("city") == ["Porto", "Mended", "Mended"]
    assert "2 other cells changed" in page.html


def test_saving_takes_what_was_shown_and_does_not_read_the_text_again(admin_client, monkeypatch):
    suggest(
        monkeypatch, "city", lambda pins: Suggestion(Status.SURE, "Unseen" if any(pins) else "Seen", 0.95)
    )
    paste(admin_client, THREE).post("save", {"row-1-city": "Porto"})
    assert [member.city for member in Member.objects.order_by("pk")] == ["Porto", "Seen", "Seen"]


class TestDoubt:
    def test_a_doubtful_cell_is_marked_and_can_be_accepted_or_replaced(self, admin_client, monkeypatch):
        suggest(
            monkeypatch,
            "city",
            lambda _: Suggestion(Status.CHECK, "Faro", 0.62, (), (Alternative("Braga", 0.3),)),
        )
        page = paste(admin_client, THREE)
        assert page.html.count("Check, 62%") == 3
        page = page.pick("1 city").pick("2 city 0")
        assert page.column("city") == ["Faro", "Braga", "Faro"]
        assert page.html.count("Check, 62%") == 1

    def test_an_unlikely_value_is_offered_and_not_filled(self, admin_client, monkeypatch):
        suggest(monkeypatch, "city", lambda _: Suggestion(Status.CANDIDATE, "Faro", 0.2))
        page = paste(admin_client, THREE)
        assert page.column("city") == ["", "", ""]
        assert page.pick("3 city 0").column("city") == ["", "", "Faro"]

    def test_what_was_typed_after_a_pick_wins_and_other_picks_are_saved(self, admin_client, monkeypatch):
        suggest(monkeypatch, "city", lambda _: Suggestion(Status.CANDIDATE, "Faro", 0.2))
        paste(admin_client, THREE).post("save", {"pick": ["1 city 0", "2 city 0"], "row-1-city": "Porto"})
        assert [member.city for member in Member.objects.order_by("pk")] == ["Porto", "Faro", ""]

    @pytest.mark.parametrize("pick", ["", "1 city 5", "1 nothing", "x city"])
    def test_an_offer_that_was_not_made_is_a_bad_request(self, table, pick):
        assert table.post("check", {"pick": pick}).status_code == 400


class TestRows:
    def test_a_dropped_row_can_come_back_with_its_edits(self, table):
        page = table.press("drop 2", {"row-2-city": "Kiel"})
        assert page.column("city") == ["Porto", "Dublin"]
        assert page.press("restore 2").column("city") == ["Porto", "Kiel", "Dublin"]

    def test_rows_can_be_merged_and_split_again(self, table):
        merged = table.press("merge 1")
        assert len(merged.column("name")) == 2
        assert merged.press("cut 1").press(f"split 1 {THREE.index('Tom')}").column("city") == CITIES

    def test_a_split_beyond_the_limit_is_refused_and_loses_nothing(self, table, monkeypatch):
        def refuse(*args, **kwargs):
            raise TooManyRecordsError

        monkeypatch.setattr(engine, "fill_many", refuse)
        page = table.press("cut 1").press(f"split 1 {THREE.index('ines@')}", {"row-2-city": "Kiel"})
        assert "more than 500 records" in page.html
        assert page.column("city") == ["Porto", "Kiel", "Dublin"]

    def test_a_row_that_cannot_be_read_is_shown_and_not_saved_blank(self, admin_client):
        text = "Full name\tEmail\nInes Duarte\tines@example.com\nTom Becker\ttom@example.com"
        page = paste(admin_client, text, VISITORS).press("save", {"row-2-name": "", "row-2-email": ""})
        assert "Nothing could be read here." in page.html
        assert "Tom Becker" in page.html

    def test_with_every_row_dropped_nothing_is_saved(self, table):
        assert "nothing to save" in table.press("drop 1").press("drop 2").press("drop 3").press("save").html

    def test_a_throttled_step_keeps_the_edit(self, table, settings):
        settings.FORMFILL = {"USER_RATE": "1/min"}
        page = table.press("merge 1", {"row-2-city": "Kiel"})
        assert "Wait a minute" in page.html
        assert page.column("city") == ["Porto", "Kiel", "Dublin"]


@pytest.mark.parametrize("command", ["", "fly", "drop 9", "drop -1", "drop x", "merge 3", "split 1 0"])
def test_a_command_that_no_button_gives_is_a_bad_request(table, command):
    assert table.post(command).status_code == 400


def test_a_table_is_good_only_for_the_person_it_was_made_for(table, staff):
    table.client = staff("add_member")
    response = table.post("save")
    assert response.url == f"{MEMBERS}formfill/paste/"
    assert messages(response) == ["That table has expired. Paste the text again."]
    assert not Member.objects.exists()


class TestDuplicates:
    def test_a_saved_row_is_pointed_out_with_a_link(self, admin_client):
        member = Member.objects.create(name="Thomas Becker", email="TOM@example.com")
        html = paste(admin_client, THREE).html
        assert f'href="{MEMBERS}{member.pk}/change/" target="_blank">Thomas Becker</a>' in html
        assert "1 likely duplicate" in html

    @pytest.mark.parametrize(
        ("permissions", "own"), [(["add_member", "view_member"], False), (["add_member"], True)]
    )
    def test_a_row_that_the_person_may_not_see_is_not(self, staff, permissions, own):
        client = staff(*permissions)
        Member.objects.create(
            name="Thomas Becker", email="TOM@example.com", added_by=client.user if own else None
        )
        assert "Thomas" not in paste(client, THREE).html

    def test_a_record_that_was_pasted_twice_is_pointed_out(self, admin_client):
        assert "The same as row 2" in paste(admin_client, f"{THREE}\n{THREE.splitlines()[2]}").html


class TestSize:
    def test_a_long_table_is_paged_to_fit_the_limit_on_fields(self, admin_client, settings):
        settings.DATA_UPLOAD_MAX_NUMBER_FIELDS = 100
        text = "Name\tEmail\n" + "\n".join(f"Ann Lee\tann{n}@example.com" for n in range(40))
        page = paste(admin_client, text).press("columns")
        last = page.press(page.commands[-2], {"row-1-city": "Kiel"})
        assert last.column("email")[-1] == "ann39@example.com"
        assert last.post("save").status_code == 302
        assert (Member.objects.count(), Member.objects.get(city="Kiel").email) == (40, "ann0@example.com")

    def test_saving_opens_the_page_with_the_first_error(self, admin_client):
        Member.objects.create(email="ann29@example.com")
        text = "Name\tEmail\n" + "\n".join(f"Ann Lee\tann{n}@example.com" for n in range(30))
        assert "Member with this Email already exists." in paste(admin_client, text).press("save").html

    def test_a_long_list_of_options_is_sent_once(self, admin_client):
        Sport.objects.bulk_create(Sport(name=f"Sport number {n}.") for n in range(40))
        Team.objects.bulk_create(Team(name=f"Team number {n}.") for n in range(40))
        assert paste(admin_client, THREE).press("columns").html.count("Sport number 7.") == 1
        assert paste(admin_client, THREE, VISITORS).press("columns").html.count("Team number 7.") == 1


def test_the_review_url_alone_leads_back_to_pasting(admin_client):
    assert "_formfill_paste" in Page(admin_client.get(f"{MEMBERS}formfill/review/", follow=True)).data


def test_the_buttons_offsets_are_not_localised(admin_client, settings):
    settings.LANGUAGE_CODE, settings.USE_THOUSAND_SEPARATOR = "de", True
    text = THREE.replace("Ines Duarte", " " * 1000 + "Ines Duarte")
    assert f"split 2 {text.index('Becker')}" in paste(admin_client, text).press("cut 2").commands
