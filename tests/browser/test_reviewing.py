"""Statuses, corrections and failures, which need given replies."""

import pytest
from playwright.sync_api import expect

from tests.browser.driving import axe, box, chip, control, marks, paste, pick, press, settle
from tests.browser.replies import FILL, reply, stub

TEXT = "Charles Stanley, buyer at Harbor Freight, Baltimore"
FIRST = reply(
    TEXT,
    first_name=("Stanley", "check", 0.6, "Charles"),
    last_name=("Charles", "check", 0.7),
    company="Harbor Freight",
    job_title=("buyer", "candidate", 0.3),
    honorific=("mr", "inferred", 0.95),
)
MENDED = reply(TEXT, first_name=("Charles", "corrected", 1), last_name="Stanley", company="Harbor Freight")


@pytest.fixture
def page(page):
    page.goto("/contacts/add/")
    return page


def test_each_status_is_said_in_words(page):
    stub(page, FIRST)
    paste(page, TEXT)

    expect(page.locator(".formfill-status")).to_have_text(
        ["Inferred", "Check 60%", "Check 70%", "Left blank", "Sure"]
    )
    expect(control(page, "job_title")).to_have_value("")
    expect(control(page, "first_name")).to_have_accessible_description("Check 60%")
    expect(page.get_by_role("status")).to_have_text("Fields filled: 4. Left to check: 3.")


def test_one_key_visits_the_doubtful_fields_least_confident_first(page):
    stub(page, FIRST)
    paste(page, TEXT)
    for name in ("job_title", "first_name", "last_name"):
        page.keyboard.press("F8")
        expect(control(page, name)).to_be_focused()

    expect(page.get_by_role("status")).to_contain_text("Nothing left to check.")
    assert marks(page)["unreviewed"] == ["honorific", "company"]


def test_accept_all_reviews_and_pins_what_was_filled(page):
    asked = stub(page, FIRST, MENDED)
    paste(page, TEXT)
    press(page, "Accept all")
    assert marks(page)["unreviewed"] == []

    paste(page, "and more")
    assert asked[-1]["corrections"]["last_name"] == {"inputs": ["Charles"]}
    expect(control(page, "last_name")).to_have_value("Charles")
    expect(control(page, "job_title")).to_have_value("")


def test_an_alternative_is_pinned_and_what_it_mends_is_pointed_out(page):
    asked = stub(page, FIRST, MENDED)
    paste(page, TEXT)
    pick(page, "First name", "Use “Charles”")

    assert asked[-1]["corrections"] == {"first_name": {"inputs": ["Charles"]}}
    expect(control(page, "last_name")).to_have_value("Stanley")
    expect(page.get_by_role("status")).to_contain_text("Also changed: Honorific, Last name.")
    expect(page.locator(".formfill-changed:visible")).to_have_count(2)
    expect(chip(page, "First name")).to_be_focused()

    press(page, "Undo")
    expect(control(page, "first_name")).to_have_value("Stanley")
    expect(control(page, "last_name")).to_have_value("Charles")


def test_typing_and_clearing_are_corrections(page):
    asked = stub(page, FIRST)
    paste(page, TEXT)
    control(page, "company").fill("")
    # Edits that come within one tick are one step to undo.
    settle(page)
    control(page, "first_name").press_sequentially("Mr ")
    settle(page)

    assert asked[-1]["corrections"] == {"first_name": {"inputs": ["Mr Stanley"]}, "company": None}
    expect(control(page, "company")).to_have_value("")
    press(page, "Undo")
    expect(control(page, "first_name")).to_have_value("Stanley")
    expect(control(page, "company")).to_have_value("")


def test_a_slow_reply_never_overwrites_a_newer_edit(page):
    held = []
    page.route(FILL, lambda route: held.append(route))
    paste(page, TEXT, wait=False)
    # With no event at all, as when another script sets the value.
    control(page, "company").evaluate("input => input.value = 'Typed meanwhile'")
    stub(page, FIRST)
    held[0].fulfill(json=FIRST)
    settle(page)

    expect(control(page, "company")).to_have_value("Typed meanwhile")
    expect(control(page, "first_name")).to_have_value("Stanley")


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        (lambda route: route.abort(), "could not be filled in just now"),
        (lambda route: route.fulfill(status=502, body="<h1>Bad gateway</h1>"), "could not be filled in"),
        (lambda route: route.fulfill(status=403, json={"code": "token_expired"}), "open too long"),
        (lambda route: route.fulfill(status=429, json={"detail": "Too many fills."}), "Too many fills."),
    ],
    ids=["offline", "html", "expired", "throttled"],
)
def test_a_failure_gets_a_plain_message_and_loses_nothing(page, answer, message):
    control(page, "city").fill("Leeds")
    page.route(FILL, answer)
    paste(page, TEXT)
    expect(page.get_by_role("status")).to_contain_text(message)
    expect(box(page)).to_have_value(TEXT)

    stub(page, FIRST)
    press(page, "Try again")
    expect(control(page, "company")).to_have_value("Harbor Freight")
    expect(control(page, "city")).to_have_value("Leeds")


def test_the_menu_works_by_keyboard(page):
    stub(page, FIRST)
    paste(page, TEXT)
    chip(page, "First name").press("Enter")
    expect(page.get_by_role("menuitem")).to_have_text(["Accept60%", "Use “Charles”10%", "Clear"])
    page.keyboard.press("ArrowUp")
    expect(page.get_by_role("menuitem", name="Clear")).to_be_focused()
    page.keyboard.press("Escape")

    expect(page.get_by_role("menu")).to_have_count(0)
    expect(chip(page, "First name")).to_be_focused()


@pytest.mark.parametrize(("scheme", "width"), [("light", 1280), ("dark", 360)])
def test_axe_finds_nothing_and_nothing_overflows(open_page, scheme, width):
    page = open_page(color_scheme=scheme, viewport={"width": width, "height": 800}, has_touch=True)
    page.goto("/contacts/add/")
    stub(page, FIRST)
    paste(page, TEXT)
    assert axe(page) == []

    chip(page, "First name").tap()
    assert axe(page, ".formfill-menu") == []
    menu = page.locator(".formfill-menu").bounding_box()
    assert 0 <= menu["x"] <= width - menu["width"]
    assert page.evaluate("document.documentElement.scrollWidth") <= width
