"""Getting text in, and saving it, with the real engine."""

import pytest
from playwright.sync_api import expect

from demo_site.contacts.models import Contact
from formfill.models import Example
from tests.browser.driving import box, chip, control, marks, paste, pick, press, select, settle

TEXT = "First name: Noor\nLast name: Haddad\nEmail: noor@example.com"

DROP = """(panel, [bytes, name]) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
    panel.dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true, cancelable: true}));
}"""


@pytest.fixture
def page(page):
    page.goto("/contacts/add/")
    return page


def test_a_paste_from_the_clipboard_fills_the_form_and_colours_the_sources(page):
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.evaluate("text => navigator.clipboard.writeText(text)", "🙂🙂\r\n" + TEXT)
    box(page).press("ControlOrMeta+V")

    expect(control(page, "email")).to_have_value("noor@example.com")
    expect(page.locator("mark")).to_have_text(["Noor", "Haddad", "noor@example.com"])
    expect(page.get_by_role("status")).to_contain_text("Fields filled: 3.")
    hue = "node => getComputedStyle(node).getPropertyValue('--formfill-hue')"
    assert page.locator("mark").last.evaluate(hue) == control(page, "email").evaluate(hue) != ""


def test_focusing_a_field_shows_its_source_and_the_reverse(page):
    paste(page, TEXT)
    control(page, "last_name").focus()
    expect(page.locator("mark.formfill-active")).to_have_text("Haddad")

    page.locator("mark").last.click(force=True)
    expect(control(page, "email")).to_contain_class("formfill-active")
    press(page, "Go to Email")
    expect(control(page, "email")).to_be_focused()


def test_a_dropped_file_fills_the_form_if_it_is_text(page):
    panel = page.locator(".formfill-panel")
    panel.evaluate(DROP, [list(b"\x89PNG\0\0"), "photo.png"])
    expect(page.get_by_role("status")).to_have_text("That file is not plain text.")

    for encoding in ("utf-8", "utf-16", "cp1252"):
        panel.evaluate(DROP, [list("First name: Zoë\nLast name: Marsh".encode(encoding)), "card.txt"])
        expect(control(page, "first_name")).to_have_value("Zoë")
        press(page, "Clear")


def test_a_second_paste_adds_to_the_first_and_each_can_be_undone(page):
    paste(page, TEXT)
    paste(page, "City: Leeds")
    expect(box(page)).to_have_value(f"{TEXT}\nCity: Leeds")
    expect(control(page, "city")).to_have_value("Leeds")

    press(page, "Undo")
    expect(control(page, "city")).to_have_value("")
    expect(control(page, "first_name")).to_have_value("Noor")
    press(page, "Undo")
    expect(control(page, "first_name")).to_have_value("")
    expect(box(page)).to_have_value("")


def test_what_was_typed_is_not_overwritten_and_outlasts_clear(page):
    control(page, "last_name").fill("Hadad")
    paste(page, TEXT)
    expect(control(page, "last_name")).to_have_value("Hadad")

    press(page, "Use “Haddad”")
    expect(control(page, "last_name")).to_have_value("Haddad")
    press(page, "Clear")
    expect(control(page, "last_name")).to_have_value("Hadad")
    expect(control(page, "first_name")).to_have_value("")
    expect(page.locator(".formfill-mark")).to_have_count(0)
    press(page, "Undo")
    expect(control(page, "first_name")).to_have_value("Noor")


def test_stored_values_are_not_overwritten(page):
    contact = Contact.objects.create(first_name="Noor", last_name="Aziz")
    page.goto(f"/contacts/{contact.pk}/")
    paste(page, TEXT)

    expect(control(page, "last_name")).to_have_value("Aziz")
    expect(chip(page, "Last name")).to_contain_text("The text differs")
    expect(chip(page, "First name")).to_have_count(0)
    expect(control(page, "email")).to_have_value("noor@example.com")


def test_a_selection_is_sent_to_a_field_by_keyboard(page):
    paste(page, f"🙂 {TEXT}\nZephyr")
    select(page, "Zephyr")
    expect(page.get_by_role("button", name="Send to a field")).to_be_visible()
    for key in ("Tab", "Enter", "n", "Enter"):
        page.keyboard.press(key)

    expect(control(page, "nickname")).to_have_value("Zephyr")
    expect(chip(page, "Nickname")).to_contain_text("Corrected")


def test_a_selection_is_dragged_to_a_field_and_stays_in_the_text(page):
    paste(page, TEXT)
    select(page, "Haddad")
    page.locator("mark", has_text="Haddad").hover(force=True)
    page.mouse.down()
    for _ in range(2):
        control(page, "company").hover()
    page.mouse.up()

    expect(control(page, "company")).to_have_value("Haddad")
    expect(control(page, "last_name")).not_to_have_value("Haddad")
    expect(box(page)).to_have_value(TEXT)


def test_a_selection_that_the_field_cannot_take_changes_nothing(page):
    paste(page, TEXT)
    select(page, "Haddad")
    pick(page, "Email", "Use the selected text")

    expect(page.locator(".formfill-message")).not_to_be_empty()
    expect(control(page, "email")).to_have_value("noor@example.com")
    expect(control(page, "last_name")).to_have_value("Haddad")


def test_pasted_markup_stays_text(page):
    markup = '<img src="x" onerror="alert(1)"></textarea><b>Bold</b>'
    paste(page, f"Company: {markup}")
    select(page, markup)
    press(page, "Send to a field")
    page.get_by_role("menuitem", name="Company").click()
    settle(page)
    chip(page, "Company").click()

    expect(page.get_by_role("menu")).to_be_visible()
    expect(page.locator(".formfill-backdrop")).to_contain_text(markup)
    expect(page.locator("form :is(img, b)")).to_have_count(0)


def test_the_longest_text_is_filled_and_a_longer_one_is_refused(page):
    text = (TEXT + "\n\n" + "and so it went on for a while.\n" * 4000)[:100_000]
    paste(page, text)
    expect(control(page, "email")).to_have_value("noor@example.com")

    paste(page, "more")
    expect(page.get_by_role("status")).to_contain_text("Shorten it to 100,000 characters.")
    expect(control(page, "email")).to_have_value("noor@example.com")
    assert box(page).input_value() == f"{text}\nmore"


def test_the_text_and_marks_outlast_a_validation_error(page):
    control(page, "city").fill("Leeds")
    paste(page, f"{TEXT}\nCity: York")
    control(page, "last_name").fill("")
    page.get_by_label("Keep this text").uncheck()
    settle(page)
    before = page.locator(".formfill-chip, mark").all_text_contents()
    page.locator("form").evaluate("form => form.noValidate = true")
    press(page, "Save")

    expect(page.get_by_text("This field is required.")).to_be_visible()
    expect(page.locator(".formfill-chip, mark")).to_have_text(before)
    expect(page.get_by_label("Keep this text")).not_to_be_checked()
    paste(page, "Fax: 202-555-0148")
    expect(control(page, "city")).to_have_value("Leeds")
    expect(control(page, "last_name")).to_have_value("")


@pytest.mark.parametrize("keep", [True, False])
def test_the_text_is_kept_unless_the_person_declines(page, keep):
    paste(page, TEXT)
    page.get_by_label("Keep this text").set_checked(keep)
    assert marks(page)["keep"] is keep
    press(page, "Save")
    page.wait_for_url(lambda url: "add" not in url)

    assert Contact.objects.get().email == "noor@example.com"
    assert [example.text for example in Example.objects.all()] == [TEXT] * keep


def test_with_no_javascript_the_form_works_as_before(open_page):
    page = open_page(java_script_enabled=False)
    page.goto("/contacts/add/")
    expect(control(page, "formfill_text")).to_be_hidden()
    expect(page.get_by_text("Paste text")).to_be_hidden()
    control(page, "first_name").fill("Noor")
    control(page, "last_name").fill("Haddad")
    page.get_by_role("button", name="Save").click()
    page.wait_for_url(lambda url: "add" not in url)

    assert str(Contact.objects.get()) == "Noor Haddad"


def test_what_the_pages_script_works_out_from_a_filled_field_stays(page):
    page.goto("/contacts/add/")
    control(page, "first_name").evaluate(
        "input => input.addEventListener('change', () => input.form.company.value = `${input.value} & Co`)"
    )
    paste(page, "First name: Noor\nLast name: Haddad")
    expect(control(page, "company")).to_have_value("Noor & Co")
