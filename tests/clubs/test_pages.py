"""The pages of accounts and people, as an organiser and a player use them on phones."""

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from clubs.accounts import first_run_path
from clubs.models import Club
from tests.support.browser import PHONE
from tests.support.club import PASSWORD

MARKUP = "<img src=x onerror=alert(1)>"


def check(page):
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"], page.url
    assert [found["id"] for found in Axe().run(page).response["violations"]] == [], page.url
    assert page.errors == []


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def choose_password(page, password):
    page.fill("[name=password]", password)
    page.fill("[name=again]", password)


def test_from_an_empty_install_to_a_player_with_an_account(live_server, new_page):
    page = new_page(PHONE, timezone_id="Australia/Perth")
    page.on("dialog", lambda dialog: dialog.accept())
    page.goto(live_server.url + first_run_path())
    page.get_by_label("Username").fill("noor")
    choose_password(page, PASSWORD)
    page.get_by_label("Club's name").fill("Quay")
    check(page)
    press(page, "Start the club")
    expect(page.get_by_text("Quay is ready")).to_be_visible()
    assert Club.objects.values_list("time_zone", "date_order").get() == (
        "Australia/Perth",
        "day_first",
    )

    page.goto(f"{page.url}people/")
    page.get_by_label("Names").fill(f"Ada Voss\nA. Voss\n{MARKUP}")
    press(page, "Add players")
    expect(page.get_by_text(MARKUP).first).to_be_visible()
    check(page)
    press(page, "Keep Ada Voss")
    expect(page.get_by_role("heading", name="2 players")).to_be_visible()
    page.get_by_role("link", name="Invite Ada Voss").click()
    press(page, "Make a link")
    invitation = page.get_by_label("Invitation link").input_value()
    check(page)

    phone = new_page(PHONE, color_scheme="dark")
    phone.goto(invitation)
    expect(phone.get_by_text("playing as Ada Voss")).to_be_visible()
    phone.get_by_label("Username").fill("ada")
    choose_password(phone, "password")
    press(phone, "Make my account and join")
    expect(phone.get_by_text("too common")).to_be_visible()
    check(phone)
    choose_password(phone, PASSWORD)
    press(phone, "Make my account and join")
    phone.get_by_role("link", name="Account").click()
    press(phone, "Make a token")
    assert phone.get_by_label("New token").input_value().startswith("flick_")
    check(phone)

    page.get_by_role("link", name="Members").click()
    page.get_by_role("link", name="Edit ada").click()
    press(page, "Make a reset link")
    phone.goto(page.get_by_label("Reset link").input_value())
    choose_password(phone, "another one 99")
    press(phone, "Set the password")
    expect(phone.get_by_text("Your new password is set")).to_be_visible()


def test_the_theme_follows_the_system_until_it_is_chosen(live_server, new_page):
    page = new_page(color_scheme="dark")
    page.goto(f"{live_server.url}/account/sign-in/")
    root = page.locator("html")
    expect(root).to_have_attribute("data-theme", "dark")
    press(page, "Switch between light and dark")
    page.reload()
    expect(root).to_have_attribute("data-theme", "light")
    press(page, "Switch between light and dark")
    page.emulate_media(color_scheme="light")
    expect(root).to_have_attribute("data-theme", "light")
