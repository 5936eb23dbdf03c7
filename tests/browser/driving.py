"""What a person does with the widget, and what they see of it."""

import json

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

CHROMIUM_NAMES = ("chromium", "chromium-browser", "google-chrome")

PASTE = """(textarea, text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    textarea.focus();
    textarea.dispatchEvent(new ClipboardEvent("paste", {clipboardData, bubbles: true, cancelable: true}));
}"""


def control(page, name):
    return page.locator(f'[name="{name}"]')


def box(page, prefix=""):
    """The paste box, once its script has started."""
    return page.locator(f'.formfill-sheet > [name="{prefix}formfill_text"]')


def paste(page, text, prefix="", *, wait=True):
    box(page, prefix).evaluate(PASTE, text)
    if wait:
        settle(page)


def settle(page):
    """Waits until no fill is due or under way."""
    page.evaluate("() => new Promise(resolve => setTimeout(resolve))")
    expect(page.locator('formfill-paste[data-state="busy"]')).to_have_count(0)


def select(page, words):
    box(page).evaluate(
        """(textarea, words) => {
            const start = textarea.value.indexOf(words);
            textarea.focus();
            textarea.setSelectionRange(start, start + words.length);
        }""",
        words,
    )


def press(page, name):
    page.get_by_role("button", name=name).click()
    settle(page)


def chip(page, label):
    return page.locator(".formfill-chip").filter(has=page.get_by_text(f"{label}:", exact=True))


def pick(page, label, item):
    """Chooses from a field's menu."""
    chip(page, label).click()
    page.get_by_role("menuitem", name=item).click()
    settle(page)


def marks(page, prefix=""):
    return json.loads(control(page, f"{prefix}formfill_marks").input_value())


def sign_in(page, client, user):
    client.force_login(user)
    page.goto("/")
    page.context.add_cookies(
        [{"name": "sessionid", "value": client.cookies["sessionid"].value, "url": page.url}]
    )


def axe(page, within=None):
    """The accessibility violations, as (rule, markup) pairs."""
    # axe would otherwise fetch the style sheets in a way that a strict CSP reports.
    results = Axe().run(page, context=within, options={"resultTypes": ["violations"], "preload": False})
    return [(rule["id"], node["html"]) for rule in results.response["violations"] for node in rule["nodes"]]
