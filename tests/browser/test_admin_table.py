"""The review table, and the admin's other pages."""

import pytest
from playwright.sync_api import expect

from demo_site.cars.models import CarAd, Feature
from demo_site.cars.seeding import stock_catalogue
from demo_site.contacts.models import Contact
from formfill.engine.results import Alternative, Status, Suggestion
from formfill.learning.refreshing import refresh_now
from formfill.learning.subjects import Learner
from formfill.models import LearnedModel
from tests.admin.club.models import Team, Visitor
from tests.admin.helpers import suggest
from tests.browser.driving import axe, control, sign_in

CONTACTS = (
    "First name\tLast name\tEmail\tCity\n"
    "Ines\tDuarte\tines@example.com\tPorto\n"
    "Tom\tBecker\ttom@example.com\tBremen\n"
    "Mary\tWalsh\tmary@example.com\tDublin"
)
CARS = "Make\tModel\tYear\nToyota\tCorolla\t2015\nFord\tFocus\t2018"
DOUBT = Suggestion(Status.CHECK, "Faro", 0.625, (), (Alternative("Braga", 0.3),))
REVIEW = "**/formfill/review/"
STATUS = "/admin/contacts/contact/formfill/status/"


@pytest.fixture
def open_page(open_page, client, admin_user):
    def signed_in(**options):
        page = open_page(**options)
        sign_in(page, client, admin_user)
        return page

    return signed_in


def open_table(page, text=CONTACTS, admin="/admin/contacts/contact/"):
    page.goto(f"{admin}formfill/paste/")
    page.get_by_role("textbox").fill(text)
    page.get_by_role("button", name="Fill in").click()
    page.wait_for_selector("#formfill-review")
    page.wait_for_load_state()


def cell(page, label, row):
    return page.get_by_label(f"{label}, row {row}", exact=True)


def click(page, button, row=None):
    """Presses a button that loads the page again."""
    within = page if row is None else page.get_by_role("group", name=f"Row {row}", exact=True)
    with page.expect_event("load"):
        within.get_by_role("button", name=button).click()


def type_in(page, label, row, text):
    cell(page, label, row).fill(text)
    page.keyboard.press("Tab")


def saved_cities():
    return [contact.city for contact in Contact.objects.order_by("pk")]


@pytest.mark.parametrize("scripts", [True, False])
def test_rows_are_edited_dropped_and_saved(open_page, scripts):
    page = open_page(java_script_enabled=scripts)
    open_table(page)
    type_in(page, "City", 1, "Faro")
    click(page, "Drop", 2)
    click(page, "Save 2 rows")
    expect(page.locator(".messagelist")).to_contain_text("2 contacts were added.")
    assert saved_cities() == ["Faro", "Dublin"]


def test_an_error_appears_in_place_and_the_focus_stays(page):
    open_table(page)
    type_in(page, "Email", 2, "tom@")
    expect(cell(page, "Email", 2)).to_have_accessible_description("Enter a valid email address.")
    expect(cell(page, "Email", 2)).to_have_attribute("aria-invalid", "true")
    expect(cell(page, "City", 2)).to_be_focused()


def test_enter_in_a_cell_checks_and_does_not_save(page):
    open_table(page)
    cell(page, "City", 1).fill("Faro")
    page.keyboard.press("Enter")
    expect(cell(page, "City", 1)).to_have_accessible_description("Corrected")
    assert saved_cities() == []


def test_moving_a_value_to_another_field_moves_it_in_every_row(page):
    open_table(
        page,
        "Ines Duarte, Fernwood, ines@example.com\n"
        "Tom Becker, Northgate, tom@example.com\n"
        "Mary Walsh, Brightwater, mary@example.com",
    )
    click(page, "empty fields")
    type_in(page, "Department", 1, "Fernwood")
    expect(cell(page, "Department", 3)).to_have_value("Brightwater")


def test_the_cells_that_a_correction_mended_are_counted(page, monkeypatch):
    suggest(
        monkeypatch, "city", lambda pins: Suggestion(Status.SURE, "Mended" if any(pins) else "Wrong", 0.95)
    )
    open_table(page)
    type_in(page, "City", 1, "Porto")
    expect(cell(page, "City", 3)).to_have_value("Mended")
    expect(page.get_by_role("status")).to_contain_text("2 other cells changed")


def test_doubtful_cells_are_settled_by_keyboard(page, monkeypatch):
    suggest(monkeypatch, "city", lambda pins: DOUBT)
    open_table(page)
    cell(page, "Email", 1).focus()
    for key in ("F8", "Tab", "Tab", "Enter"):
        page.keyboard.press(key)
    expect(cell(page, "City", 1)).to_have_value("Braga")
    expect(cell(page, "City", 1)).to_be_focused()
    cell(page, "City", 2).click()
    page.get_by_role("button", name="Accept").click()
    expect(cell(page, "City", 2)).to_have_accessible_description("Corrected")
    click(page, "Save 3 rows")
    assert saved_cities() == ["Braga", "Faro", "Faro"]


def test_a_slow_reply_overwrites_no_newer_edit_and_loses_no_pick(page, monkeypatch):
    suggest(monkeypatch, "city", lambda pins: DOUBT)
    open_table(page)
    held = []
    page.route(REVIEW, lambda route: held.append(route), times=1)
    cell(page, "City", 1).click()
    with page.expect_request(REVIEW):
        page.get_by_role("button", name="Use “Braga”").click()
    cell(page, "City", 3).fill("Cork")
    held[0].continue_()
    page.keyboard.press("Enter")
    expect(cell(page, "City", 1)).to_have_value("Braga")
    expect(cell(page, "City", 3)).to_have_value("Cork")


def test_a_failed_check_says_so_and_loses_nothing(page):
    open_table(page)
    page.route(REVIEW, lambda route: route.abort())
    type_in(page, "City", 1, "Faro")
    expect(page.get_by_role("status")).to_contain_text("Nothing you entered was lost.")
    page.unroute(REVIEW)
    click(page, "Save 3 rows")
    assert saved_cities() == ["Faro", "Bremen", "Dublin"]


def test_rows_are_merged_and_split(page):
    open_table(page)
    click(page, "Merge with next", 1)
    expect(cell(page, "City", 2)).to_have_value("Dublin")
    click(page, "Split", 1)
    click(page, "Start a new row at “Tom”")
    expect(cell(page, "City", 2)).to_have_value("Bremen")


def test_the_text_can_be_taken_for_one_record(page):
    open_table(page)
    click(page, "Treat as one record")
    expect(control(page, "formfill_text")).to_have_value(CONTACTS)


def test_a_double_click_saves_once(page):
    open_table(page)
    page.get_by_role("button", name="Save 3 rows").dblclick()
    expect(page.locator(".messagelist")).to_contain_text("3 contacts were added.")
    assert len(saved_cities()) == 3


def test_autocomplete_raw_id_and_a_long_list_of_boxes_are_edited_in_cells(page):
    stock_catalogue()
    Feature.objects.bulk_create(Feature(name=f"Extra {n}") for n in range(40))
    open_table(page, CARS, "/admin/cars/carad/")
    click(page, "empty fields")
    first = page.locator("#row-1")
    first.locator(".select2-selection").click()
    page.locator(".select2-results__option", has_text="Volkswagen").click()
    expect(cell(page, "Make", 1)).to_have_accessible_description("Corrected")
    with page.expect_popup() as lookup:
        first.locator(".related-lookup").click()
    lookup.value.get_by_role("link", name="Golf").click()
    expect(first.locator("strong")).to_have_text("Golf")
    first.locator("summary").click()
    first.get_by_label("Sunroof").check()
    expect(first.locator("summary")).to_have_text("Sunroof")
    first.get_by_label("Extra 39").check()
    click(page, "Save 2 rows")
    car = CarAd.objects.get(year=2015)
    assert (str(car), [each.name for each in car.features.all()]) == (
        "2015 Volkswagen Golf",
        ["Extra 39", "Sunroof"],
    )


def test_a_long_select_gets_its_options_when_it_is_used(page, settings):
    settings.ROOT_URLCONF = "tests.admin.club.site"
    Team.objects.bulk_create(Team(name=f"Team {n}") for n in range(40))
    open_table(page, "Name\tEmail\nAnn Lee\tann@example.com\nBo Chen\tbo@example.com", "/club/club/visitor/")
    click(page, "empty fields")
    cell(page, "Team", 2).focus()
    cell(page, "Team", 2).select_option(label="Team 39")
    click(page, "Save 2 rows")
    assert Visitor.objects.get(team__name="Team 39").email == "bo@example.com"


def test_the_status_page_follows_a_refresh(page):
    Contact.objects.create(first_name="Ines", last_name="Duarte")
    page.goto(STATUS)
    click(page, "Refresh now")
    expect(page.get_by_text("Refresh due")).to_be_visible()
    # Under test nothing learns by itself, so this stands for the worker.
    refresh_now(Learner("contacts.contact"))
    expect(page.get_by_text("Up to date")).to_be_visible()


@pytest.mark.parametrize(
    ("width", "scheme"), [(1280, "light"), (1280, "dark"), (360, "light"), (360, "dark")]
)
def test_every_page_fits_the_screen_and_passes_axe(open_page, monkeypatch, width, scheme):
    page = open_page(viewport={"width": width, "height": 900}, color_scheme=scheme)

    def problems():
        return axe(page, "#content"), page.evaluate("document.documentElement.scrollWidth - innerWidth")

    suggest(monkeypatch, "city", lambda pins: DOUBT)
    Contact.objects.create(first_name="Tom", last_name="Becker")
    accuracy = {"city": {"precision": 0.9, "recall": 0.8, "examples": 40}}
    LearnedModel.objects.update_or_create(
        {"accuracy": accuracy, "error": "OSError"}, subject="contacts.contact"
    )
    for url in (STATUS, "/admin/contacts/contact/formfill/paste/"):
        page.goto(url)
        assert problems() == ([], 0)
    open_table(page)
    type_in(page, "Email", 1, "ines@")
    expect(page.get_by_role("status")).to_contain_text("1 row with errors")
    assert problems() == ([], 0)
    click(page, "Split", 2)
    assert problems() == ([], 0)
