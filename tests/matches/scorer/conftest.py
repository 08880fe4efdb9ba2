import pytest
from playwright.sync_api import expect

from matches.scorer.links import link_of
from matches.services import create_friendly
from tests.matches.scorer.phone import Phone
from tests.support.browser import PLAIN_HOST

# A phone's screen, less the browser's own bars.
SMALL_PHONE = {"width": 390, "height": 664}

expect.set_options(timeout=20_000)


@pytest.fixture
def origin(live_server):
    return f"http://{PLAIN_HOST}:{live_server.thread.port}"


@pytest.fixture
def new_match(transactional_db, organiser, club, players):
    club.public = False
    club.save()
    return lambda game, **rules: create_friendly(organiser, club, game, *players[:2], rules)


@pytest.fixture
def new_phone(new_match, new_page, origin):
    """Opens a match by its link, on plain http. No script may fail in the test."""
    phones = []

    def open_match(match, viewport=SMALL_PHONE, before=None, url=None, **options):
        page = new_page(viewport, **options)
        phones.append(Phone(page, match))
        if before:
            before(page)
        page.goto(url or link_of(match, origin))
        page.locator("#saving").wait_for()
        assert not page.evaluate("isSecureContext")
        return phones[-1]

    yield open_match
    for phone in phones:
        phone.page.close()
        assert not [error for error in phone.page.errors if not phone.is_expected(error)]
