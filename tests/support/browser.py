"""Headless Chromium."""

import os

import pytest
from playwright.sync_api import sync_playwright

from tests.support.needs import need_program

PHONE = {"width": 390, "height": 844}
LAPTOP = {"width": 1280, "height": 800}
# A name for this machine that browsers do not treat as secure, like a laptop on a club's network.
PLAIN_HOST = "club-laptop.test"
# The headless build opens pages soonest.
_CHROMIUM_NAMES = "chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"


def chromium_path():
    return need_program("Chromium", os.environ.get("CHROMIUM"), *_CHROMIUM_NAMES)


@pytest.fixture(scope="session")
def browser():
    path = chromium_path()
    with sync_playwright() as playwright:
        flags = [f"--host-resolver-rules=MAP {PLAIN_HOST} 127.0.0.1", "--disable-gpu"]
        chromium = playwright.chromium.launch(executable_path=path, args=flags)
        yield chromium
        chromium.close()


@pytest.fixture
def new_page(browser):
    """Opens pages that share no cookies. `page.errors` collects what the console calls an error."""
    contexts = []

    def open_page(viewport=LAPTOP, **options):
        contexts.append(browser.new_context(viewport=viewport, **options))
        page = contexts[-1].new_page()
        page.errors = []
        page.on("pageerror", lambda error: page.errors.append(str(error)))
        page.on("console", lambda line: line.type == "error" and page.errors.append(line.text))
        return page

    yield open_page
    for context in contexts:
        context.close()
