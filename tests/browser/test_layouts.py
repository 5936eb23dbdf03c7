"""The ways in which sites lay out and load their forms."""

import re

import pytest
from django.contrib.staticfiles.storage import ManifestStaticFilesStorage
from django.core.management import call_command
from playwright.sync_api import expect

from tests.browser.driving import axe, box, control, paste, press, settle
from tests.browser.replies import FILL

pytestmark = pytest.mark.usefixtures("_layouts")

TEXT = "Name: Noor Haddad\nEmail: noor@example.com\nCity: Leeds"


@pytest.mark.parametrize("layout", ["p", "table", "crispy", "by-hand", "media"])
def test_the_widget_works_in_any_markup(page, layout):
    page.goto(f"/layouts/{layout}/")
    paste(page, TEXT)

    expect(control(page, "email")).to_have_value("noor@example.com")
    expect(page.locator(".formfill-panel")).to_have_count(1)
    expect(box(page)).to_have_accessible_name(re.compile("^Paste text"))


def test_an_input_that_the_host_renames_is_filled(page):
    page.goto("/layouts/renamed/")
    paste(page, TEXT, "a-")
    expect(control(page, "a-mail")).to_have_value("noor@example.com")
    expect(control(page, "a-city")).to_have_value("Leeds")


@pytest.mark.parametrize(
    "change",
    [
        "input.disabled = true",
        "input.readOnly = true",
        "input.type = 'hidden'",
        "input.type = 'password'",
        # As React does with what is typed.
        "input.defaultValue = input.value = 'York'",
    ],
)
def test_an_input_that_is_closed_or_typed_in_before_the_first_reply_is_left_alone(page, change):
    page.goto("/layouts/div/")
    expect(box(page)).to_be_visible()
    control(page, "city").evaluate(f"input => {{ {change} }}")
    before = control(page, "city").input_value()
    paste(page, TEXT)
    expect(control(page, "email")).to_have_value("noor@example.com")
    expect(control(page, "city")).to_have_value(before)

    press(page, "Undo")
    expect(control(page, "email")).to_have_value("")
    expect(control(page, "city")).to_have_value(before)


def test_an_edit_between_the_paste_and_the_first_reply_is_a_correction(page):
    page.goto("/layouts/div/")
    held = []
    page.route(FILL, lambda route: held.append(route), times=1)
    control(page, "email").fill("me@example.com")
    with page.expect_request(FILL):
        paste(page, TEXT, wait=False)
    control(page, "name").fill("Ada")
    control(page, "city").fill("")
    with page.expect_request(FILL) as again:
        held[0].continue_()
    settle(page)

    assert again.value.post_data_json["corrections"] == {"name": {"inputs": ["Ada"]}, "city": None}
    expect(control(page, "city")).to_have_value("")
    expect(control(page, "email")).to_have_attribute("data-formfill-status", "offered")

    press(page, "Undo")
    expect(control(page, "name")).to_have_value("Noor Haddad")
    expect(control(page, "email")).to_have_value("me@example.com")


def test_what_was_typed_before_a_validation_error_is_left_alone(page):
    page.goto("/layouts/div/")
    control(page, "email").fill("me@example.com")
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_text("This field is required.")).to_be_visible()
    paste(page, TEXT)

    expect(control(page, "city")).to_have_value("Leeds")
    expect(control(page, "email")).to_have_value("me@example.com")


def test_an_untouched_default_is_filled_over_and_comes_back(page):
    page.goto("/layouts/div/")
    paste(page, TEXT)
    expect(control(page, "city")).to_have_value("Leeds")
    press(page, "Clear")
    expect(control(page, "city")).to_have_value("Springfield")


@pytest.mark.parametrize(
    ("layout", "one", "other"),
    [
        ("two-forms", "guest-", "host-"),
        ("two-prefixes", "guest-", "host-"),
        ("formset", "form-1-", "form-0-"),
    ],
)
def test_each_box_fills_its_own_form(page, layout, one, other):
    page.goto(f"/layouts/{layout}/")
    paste(page, TEXT, one)

    expect(control(page, f"{one}email")).to_have_value("noor@example.com")
    expect(control(page, f"{other}email")).to_have_value("")


def test_a_form_swapped_in_by_htmx_works_each_time(page):
    page.goto("/layouts/htmx/")
    for _ in range(2):
        press(page, "Load")
        expect(box(page)).to_have_value("")
        paste(page, TEXT)
        expect(control(page, "email")).to_have_value("noor@example.com")
        expect(page.locator("form")).to_have_attribute("data-formfill-wide", "")


@pytest.mark.parametrize(
    ("layout", "language", "side"),
    [("div", "en", "right"), ("div", "he", "left"), ("stacked", "en", "above")],
)
def test_the_text_lies_beside_a_wide_form(page, settings, layout, language, side):
    settings.LANGUAGE_CODE = language
    page.goto(f"/layouts/{layout}/")
    paste(page, f"שלום\n{TEXT}")
    text, field = box(page).bounding_box(), control(page, "name").bounding_box()

    assert {
        "right": text["x"] > field["x"] + field["width"],
        "left": text["x"] + text["width"] < field["x"],
        "above": text["y"] + text["height"] < field["y"],
    }[side]
    assert axe(page, "formfill-paste") == []


def test_the_colours_lie_under_their_words_however_the_text_wraps(page):
    page.goto("/layouts/div/")
    paste(page, f"{'words שלום 你好 and a-very-long-' * 40}\n\t{TEXT}\n")
    heights = box(page).evaluate(
        """textarea => {
            const behind = textarea.previousElementSibling.offsetHeight;
            textarea.style.setProperty("block-size", "0", "important");
            return [behind, textarea.scrollHeight];
        }"""
    )
    # They differ by the padding at most, which is well under a line.
    assert heights[0] == pytest.approx(heights[1], abs=11)


class RewritingStorage(ManifestStaticFilesStorage):
    support_js_module_import_aggregation = True


@pytest.mark.parametrize("storage", [ManifestStaticFilesStorage, RewritingStorage])
def test_hashed_static_files_work(page, settings, tmp_path, storage):
    settings.STATIC_ROOT = tmp_path
    backend = f"{storage.__module__}.{storage.__name__}"
    settings.STORAGES = {**settings.STORAGES, "staticfiles": {"BACKEND": backend}}
    call_command(
        "collectstatic", interactive=False, verbosity=0, ignore=["vendor", "rest_framework", "django_htmx"]
    )
    page.route(
        "**/static/**", lambda route: route.fulfill(path=tmp_path / route.request.url.split("/static/")[1])
    )
    page.goto("/layouts/div/")
    paste(page, TEXT)

    expect(control(page, "email")).to_have_value("noor@example.com")
    expect(page.locator("script[src$='/formfill.js']")).to_have_count(0)
