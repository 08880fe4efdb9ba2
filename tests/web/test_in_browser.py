"""What a phone does when a form is saved, and with long names and large text."""

import pytest
from playwright.sync_api import expect

from clubs.services import rename_player
from leagues.nights.services import start_night
from stats.worker import settle
from tests.leagues.running import Running
from tests.support.browser import PHONE

pytestmark = pytest.mark.django_db(transaction=True)

LONG_NAMES = "Þórhildur Sigurbjörnsdóttir", "Konstantinos Papadimitrakopoulos"
BROKEN_WORDS = """() => {
  const broken = [], texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    if (texts.currentNode.parentElement.closest(".visually-hidden")) continue;
    for (const word of texts.currentNode.data.matchAll(/\\p{L}{4,}/gu)) {
      const range = new Range();
      range.setStart(texts.currentNode, word.index);
      range.setEnd(texts.currentNode, word.index + word[0].length);
      if (new Set([...range.getClientRects()].map((box) => box.top)).size > 1) broken.push(word[0]);
    }
  }
  return broken;
}"""


@pytest.fixture
def run(api, club, organiser):
    run = Running(api, club, 6)
    start_night(organiser, run.season, list(run.names), tables=2)
    return run


@pytest.fixture
def phone(new_page, live_server, client, organiser):
    def open_page(path, **options):
        client.force_login(organiser)
        page = new_page(PHONE, base_url=live_server.url, **options)
        cookie = {"name": "sessionid", "value": client.cookies["sessionid"].value}
        page.context.add_cookies([cookie | {"url": live_server.url}])
        page.goto(path)
        return page

    return open_page


def type_in(row, *scores):
    for box, score in zip(row.locator(".score-input").all(), scores, strict=True):
        box.fill(score)


def save(page, form):
    with page.expect_navigation():
        form.get_by_role("button", name="Save").click()


def test_saving_one_table_keeps_the_other_and_the_place(run, phone):
    page = phone(f"/organise/seasons/{run.id}/night/")
    page.locator("summary").click()
    page.get_by_label("Finn", exact=True).uncheck()
    first, second = page.locator("#wave-3 .match-row").all()
    type_in(first, "2", "1")
    type_in(second, "0", "4")
    first.evaluate("row => row.scrollIntoView({block: 'center'})")
    top = second.bounding_box()["y"]
    save(page, first)
    expect(second.locator("[name=away]")).to_have_value("4")
    expect(page.get_by_label("Finn", exact=True)).not_to_be_checked()
    expect(page.locator(".notice.success")).to_be_in_viewport()
    assert second.bounding_box()["y"] == pytest.approx(top, abs=2)

    # A slip is mended on the match's own page, and the rest is still there afterwards.
    third = page.locator("#wave-4 .match-row").first
    type_in(third, "1", "l")
    save(page, third)
    page.locator("[name=away]").fill("1")
    save(page, page)
    expect(second.locator("[name=away]")).to_have_value("4")
    assert sum(run.points().values()) == 5 and page.errors == []


def test_a_form_that_was_saved_comes_back_empty_and_back_then_sends_anew(run, phone):
    page = phone(f"/organise/seasons/{run.id}/results/")
    form = page.locator("form:has(.any-result)")
    for opponent in ("Bram", "Cleo"):
        form.locator("[name=home_player]").select_option(label="Ada")
        form.locator("[name=away_player]").select_option(label=opponent)
        type_in(form, "2", "1")
        save(page, form)
        expect(form.locator("[name=home]")).to_have_value("")
        page.go_back()
    assert run.points()["Ada"] == 6


@pytest.mark.parametrize("scripts", [True, False])
def test_a_second_tap_while_the_first_answer_is_on_its_way(run, phone, scripts):
    page = phone(f"/organise/seasons/{run.id}/adjustments/", java_script_enabled=scripts)
    page.locator("[name=player]").select_option(label="Ada")
    page.locator("[name=points]").fill("-3")
    page.locator("[name=reason]").fill("Late")
    # The first is carried out, but the browser is left on the form, as if it had heard nothing.
    page.route(
        "**", lambda route: (route.fetch(max_redirects=0), route.fulfill(status=204)), times=1
    )
    with page.expect_response("**"):
        page.locator("form button").click(no_wait_after=True)
    page.locator("form button").click()
    expect(page.locator(".messages")).to_contain_text("done once")
    assert run.points()["Ada"] == -3


def test_without_javascript_a_night_comes_back_at_the_wave(run, phone):
    page = phone(f"/organise/seasons/{run.id}/night/", java_script_enabled=False)
    row = page.locator("#wave-4 .match-row").first
    type_in(row, "2", "1")
    save(page, row)
    expect(row).to_be_in_viewport()


def test_long_names_stay_whole_and_large_text_keeps_the_header(run, phone, organiser):
    run.report("Ada Bram", 12, 10)
    for player, name in zip(run.players.values(), LONG_NAMES, strict=False):
        rename_player(organiser, player, name)
    settle()
    page = phone("/organise/")
    paths = [f"/organise/seasons/{run.id}/{tab}" for tab in ("", "night/", "results/", "schedule/")]
    paths.append(f"/organise/matches/{run.match('Ada Bram').id}/result/")
    for path in (*paths, f"/seasons/{run.id}/", f"/matches/{run.match('Ada Bram').id}/"):
        page.goto(path)
        expect(page.locator("main")).to_contain_text(LONG_NAMES[1])
        assert page.evaluate(BROKEN_WORDS) == [], path
        assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"], path
    links = page.locator(".site-nav a").all()
    assert len({link.bounding_box()["y"] for link in links}) == 1
    page.add_style_tag(content="html { font-size: 200% }")
    for link in page.locator(".site-header a, .theme-toggle").all():
        expect(link).to_be_in_viewport(ratio=1)
