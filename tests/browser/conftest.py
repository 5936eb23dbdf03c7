"""One Chromium for the session, and a fresh page on the live demo for each test."""

import os
import shutil
from pathlib import Path

import pytest
from django.core.cache import cache
from playwright.sync_api import expect, sync_playwright

from tests.browser.driving import CHROMIUM_NAMES

expect.set_options(timeout=10_000)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if item.path.is_relative_to(Path(__file__).parent):
            item.add_marker(pytest.mark.browser)


# For the package, not the session: Playwright keeps an event loop running, which other tests must not meet.
@pytest.fixture(scope="package")
def browser():
    path = next(filter(None, map(shutil.which, CHROMIUM_NAMES)), None)
    if path is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Chromium is not on PATH")
    with pytest.MonkeyPatch.context() as patch, sync_playwright() as playwright:
        # Django takes that loop for async code, and would refuse the tests' queries.
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "1")
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture
def open_page(browser, live_server, transactional_db):
    """Opens pages with Playwright's context options. A script error or CSP violation fails the test."""
    contexts, errors = [], []

    def note(message):
        # Chromium also logs each 4xx reply, which tests of failures provoke.
        if message.type == "error" and not message.text.startswith("Failed to load resource"):
            errors.append(message.text)

    def open_page(**options):
        defaults = {"base_url": live_server.url, "viewport": {"width": 1280, "height": 900}}
        contexts.append(browser.new_context(**defaults | options))
        page = contexts[-1].new_page()
        page.set_default_timeout(15_000)
        page.on("console", note)
        page.on("pageerror", lambda error: errors.append(error.stack))
        return page

    cache.clear()  # the throttle's counts
    yield open_page
    for context in contexts:
        context.close()
    assert errors == []


@pytest.fixture
def page(open_page):
    return open_page()


@pytest.fixture
def _layouts(settings):
    settings.ROOT_URLCONF = "tests.browser.site"
    settings.CRISPY_TEMPLATE_PACK = settings.CRISPY_ALLOWED_TEMPLATE_PACKS = "bootstrap5"
