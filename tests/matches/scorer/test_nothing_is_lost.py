"""Dropped connections, reloads, lost sign-ins, second phones and second tabs."""

import pytest
from django.contrib.sessions.models import Session
from playwright.sync_api import expect

from matches.scorer.links import link_of, revoke_link
from tests.matches.scorer.phone import Phone
from tests.support.club import PASSWORD, account_for, play
from tests.support.server import wait_until

OPENING = ["period_start", "keep"]
# From a centre contest back to one, with a goal to home.
ATTACK = ["home keep", "run_bounce", "handball_w", "kick_m", "spoil"]
ATTACK += ["whistle", "throw", "kick_f", "good_mark", "goal"]
SENDING = "**/events/*"


@pytest.fixture
def match(new_match):
    match = new_match("footy")
    play(match, {"type": "period_start"}, {"type": "roll", "side": "home", "face": "keep"})
    return match


def test_forty_events_tapped_offline_are_stored_once(new_match, new_phone):
    phone = new_phone(new_match("footy"))
    phone.press("Start the")
    phone.saved()
    phone.offline()
    phone.roll(*ATTACK * 4)
    phone.sees("24", "#home-points")
    phone.sees("Offline · 40 waiting", "#saving")
    # So that the queue has to come through the reload.
    phone.page.route(SENDING, lambda route: route.abort())
    phone.offline(False)
    phone.page.reload()
    phone.sees("40 waiting", "#saving")
    phone.sees("24", "#home-points")
    phone.page.unroute(SENDING)
    stored = phone.stored()[1:]
    assert [event["face"] for event in stored] == [face.split()[-1] for face in ATTACK * 4]
    assert len({event["id"] for event in stored}) == 40


@pytest.mark.parametrize("reload", [False, True])
def test_an_answer_that_is_lost_stores_nothing_twice(match, new_phone, live_server, reload):
    def lose_the_answer(route):
        route.fetch(url=f"{live_server.url}/api/v1/matches/{match.id}/events/")
        route.abort()

    phone = new_phone(match)
    phone.page.route(SENDING, lose_the_answer)
    phone.roll("run_bounce")
    phone.sees("Offline", "#saving")
    phone.roll("kick_f")
    if reload:
        phone.page.reload()
    phone.page.unroute_all(behavior="wait")
    assert phone.played() == [*OPENING, "run_bounce", "kick_f"]


@pytest.mark.parametrize(
    ("choice", "outcome"),
    [
        ("Keep the server’s", ["run_bounce"]),
        ("Keep this phone’s", ["kick_w", "screamer"]),
        ("Keep both", ["run_bounce", "kick_w", "screamer"]),
    ],
)
def test_two_phones_on_one_match(match, new_phone, choice, outcome):
    first, second = new_phone(match), new_phone(match)
    second.offline()
    second.roll("kick_w", "screamer")
    first.roll("run_bounce")
    first.saved()
    second.offline(False)
    second.sees("Someone else recorded first")
    sides = second.page.locator(".sides ol")
    expect(sides).to_have_text(["Ada: Run & Bounce", "Ada: Kick WAda: Screamer"])
    second.press(choice)
    assert second.played() == OPENING + outcome
    expect(first.page.locator("#undo")).to_have_text(second.page.locator("#undo").text_content())


def test_a_phone_is_told_who_cancelled_its_goals_and_brings_them_back(new_match, new_phone):
    match = new_match("footy", detail="key")
    play(match, {"type": "period_start"}, {"type": "score", "side": "home", "kind": "goal"})
    first, second = new_phone(match), new_phone(match)
    second.offline()
    second.roll("away behind")
    first.roll("home goal", "home behind")
    first.saved()
    second.offline(False)
    scores = second.page.locator(".disagreement .choices small")
    expect(scores).to_contain_text(["13–0.", "6–1.", "13–1."])
    second.press("Keep this phone’s")
    first.sees("Another phone cancelled 2 events. It was 13–0.")
    first.page.reload()
    first.press("Bring back", "Bring back")
    second.sees("13", "#home-points")
    assert first.saved().state()["score"]["away"]["points"] == 1


def test_the_same_roll_on_two_phones_is_stored_once_with_no_question(match, new_phone):
    play(match, {"type": "roll", "face": "kick_w"}, {"type": "roll", "face": "good_mark"})
    phone = new_phone(match)
    phone.offline()
    phone.roll("fumble", "kick_f", "good_mark", "goal")
    play(match, {"type": "roll", "face": "fumble"})
    phone.offline(False)
    assert phone.played()[4:] == ["fumble", "kick_f", "good_mark", "goal"]
    assert phone.saved().state()["score"]["away"]["points"] == 6


def test_events_that_a_restored_server_has_lost_are_offered_again(match, new_phone):
    phone = new_phone(match)
    phone.saved()
    # As if this phone had seen one more event saved, before the backup was put back.
    phone.page.add_init_script(
        """const key = Object.keys(localStorage).find((key) => key.endsWith("seen"))
        const seen = JSON.parse(localStorage[key])
        seen.log.push({ type: "roll", face: "kick_f" })
        localStorage[key] = JSON.stringify(seen)"""
    )
    phone.page.reload()
    phone.sees("The server has lost events")
    phone.press("Keep this phone’s")
    assert phone.played() == [*OPENING, "kick_f"]


def test_keeping_this_phones_puts_back_what_the_other_undid(match, new_phone):
    phone = new_phone(match)
    phone.offline()
    phone.roll("kick_f", "good_mark")
    phone.press("Log", "Good Mark", "Change it")
    phone.roll("screamer")
    phone.tap("#bar .primary")
    play(match, {"type": "undo"}, {"type": "roll", "side": "away", "face": "keep"})
    phone.offline(False)
    phone.press("Keep this phone’s")
    assert phone.played() == [*OPENING, "kick_f", "screamer"]
    assert phone.saved().state()["possession"] == "home"


def test_someone_elses_note_is_no_conflict(match, new_phone):
    phone = new_phone(match)
    phone.offline()
    phone.roll("kick_f")
    play(match, {"type": "note", "text": "Tense."})
    phone.offline(False)
    assert phone.played() == [*OPENING, "note", "kick_f"]


def test_a_refused_event_holds_up_only_those_behind_it(match, new_phone):
    phone = new_phone(match)
    phone.offline()
    phone.roll("kick_f")
    phone.roll("good_mark")
    phone.press("More", "Forfeit", "Bram", "Record the forfeit")
    # The page offers nothing illegal, so the stored queue is changed behind its back.
    phone.page.evaluate(
        """() => { const key = Object.keys(localStorage).find((key) => key.endsWith("queue"))
            localStorage[key] = localStorage[key].replace("good_mark", "goal") }"""
    )
    phone.page.route(SENDING, lambda route: route.abort())
    phone.offline(False)
    phone.page.reload()
    phone.page.unroute(SENDING)
    phone.sees("Goal is not on that die. Ada is to roll")
    phone.sees("2 waiting", "#saving")
    phone.press("Drop that one")
    assert phone.played() == [*OPENING, "kick_f", "forfeit"]


def test_an_expired_sign_in_and_a_changed_token(match, players, new_page, origin):
    page, user = new_page(), account_for(players[0])
    phone = Phone(page, match)

    def sign_in():
        page.fill("[name=username]", user.username)
        page.fill("[name=password]", PASSWORD)
        page.keyboard.press("Enter")

    page.goto(f"{origin}/score/{match.id}/")
    sign_in()
    phone.saved()
    page.context.clear_cookies(name="csrftoken")
    phone.roll("run_bounce")
    phone.saved()
    Session.objects.all().delete()
    phone.roll("kick_f", "good_mark")
    phone.sees("You are signed out")
    phone.tap("#notices a")
    sign_in()
    assert phone.played() == [*OPENING, "run_bounce", "kick_f", "good_mark"]


@pytest.fixture
def signed_in(match, players, client, new_page, live_server):
    """The home player's phone on localhost, where pages are copied for use offline."""
    client.force_login(account_for(players[0]))
    phone = Phone(new_page(), match)
    cookies = [{"name": name, "value": each.value} for name, each in client.cookies.items()]
    phone.page.context.add_cookies([each | {"url": live_server.url} for each in cookies])
    phone.page.goto(f"{live_server.url}/score/{match.id}/")
    phone.saved()
    return phone


@pytest.mark.parametrize("public", [False, True])
def test_a_removed_member_is_not_told_to_sign_in(match, club, signed_in, live_server, public):
    club.public = public
    club.save()
    club.memberships.filter(player=match.home).delete()
    signed_in.roll("kick_f")
    signed_in.sees("Your account can no longer score this match")
    signed_in.page.goto(link_of(match, live_server.url))
    assert signed_in.played() == [*OPENING, "kick_f"]


def test_signing_out_leaves_nothing_but_events_to_send(match, new_match, signed_in, live_server):
    page, other = signed_in.page, new_match("footy")
    page.route(SENDING, lambda route: route.abort())
    signed_in.roll("kick_f")
    page.goto(f"{live_server.url}/score/{other.id}/")
    wait_until(lambda: page.evaluate("caches.match(location.pathname).then(Boolean)"), "a copy")
    page.goto(f"{live_server.url}/account/")
    page.get_by_role("button", name="Sign out").click()
    signed_in.sees("You have signed out", "body")
    assert page.evaluate("caches.keys()") == []
    assert not [key for key in page.evaluate("Object.keys(localStorage)") if f"-{other.id}-" in key]
    page.goto(f"{live_server.url}/score/")
    expect(page.locator("#recent li")).to_have_text(["Ada v Bram1 waiting to be sent"])


def test_a_new_link_sends_what_the_revoked_one_could_not(match, organiser, new_phone, origin):
    phone = new_phone(match)
    revoke_link(organiser, match)
    phone.roll("kick_f")
    phone.sees("This link no longer works")
    assert phone.page.reload().status == 403
    phone.page.goto(link_of(match, origin))
    assert phone.played() == [*OPENING, "kick_f"]


def test_a_second_tab_takes_over_the_queue(match, new_phone):
    old = new_phone(match)
    old.page.route(SENDING, lambda route: route.abort())
    old.roll("kick_f")
    new = Phone(old.page.context.new_page(), match)
    new.page.goto(old.page.url)
    old.sees("Open in another tab")
    new.roll("good_mark")
    assert new.played() == [*OPENING, "kick_f", "good_mark"]
    old.press("Score here instead")
    old.sees("Ada up forward")
    new.sees("Open in another tab")


def test_full_storage_still_outlives_a_reload(match, new_phone):
    phone = new_phone(match)
    phone.page.evaluate(
        """() => { for (let size = 1 << 22, n = 0; size; n++)
            try { localStorage.setItem(n, "x".repeat(size)) } catch { size >>= 1 } }"""
    )
    phone.page.route(SENDING, lambda route: route.abort())
    phone.roll("kick_f")
    phone.page.reload()
    phone.sees("1 waiting", "#saving")
    phone.page.unroute(SENDING)
    assert phone.played() == [*OPENING, "kick_f"]


def test_a_browser_that_refuses_storage_scores_and_warns(match, new_phone):
    refuse = """for (const name of ["localStorage", "sessionStorage"])
        Object.defineProperty(window, name, { get() { throw new DOMException("No") } })"""
    phone = new_phone(match, before=lambda page: page.add_init_script(refuse))
    phone.offline()
    phone.roll("kick_f")
    phone.sees("cannot store anything")
    phone.offline(False)
    assert phone.played() == [*OPENING, "kick_f"]
