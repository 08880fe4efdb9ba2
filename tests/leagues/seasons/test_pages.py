import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from clubs.services import create_player
from games.registry import get_game
from leagues.models import League, Season
from leagues.seasons.entries import enter_many
from leagues.seasons.pages.rules_form import RulesForm
from leagues.seasons.schedule import schedule
from leagues.seasons.setup import start_next_season
from leagues.standings import season_table
from matches.models import Match
from matches.services import full_rules
from tests.support.club import account_for
from tests.support.seasons import beat, fixture_between, points_by_name, season_of


@pytest.fixture
def site(client, organiser):
    client.force_login(organiser)
    return client


@pytest.fixture
def pages(season):
    return f"/organise/seasons/{season.id}/"


def as_shown(*forms):
    """What a browser would send from forms that nobody has touched."""
    values = {field.html_name: field.value() for form in forms for field in form}
    return {
        name: value for name, value in values.items() if value is not None and value is not False
    }


def settings_as_shown(site, season):
    context = site.get(f"/organise/seasons/{season.id}/settings/").context
    return as_shown(context["form"], context["rules"])


def test_one_form_makes_a_league_and_its_season_or_neither(site, club):
    page, given = f"/organise/clubs/{club.id}/", {"game": "footy", "name": "Dice League"}
    assert "cannot be empty" in site.post(page, given | {"season": "\u200b"}).text
    assert not League.objects.exists()
    assert "Who is playing?" in site.post(page, given | {"season": "2027"}, follow=True).text
    assert Season.objects.get().preset == "afl"


def test_typed_names_find_the_clubs_players_and_add_new_ones(site, organiser, club, players):
    season = season_of(organiser, club, [])
    given = {"players": [players[1].id], "names": "  ADA \r\n\r\nEsme\r\nesme\r\nBram"}
    site.post(f"/organise/seasons/{season.id}/players/", given)
    assert list(points_by_name(season)) == ["Ada", "Bram", "Esme"]
    assert club.players.count() == 5


def test_a_bad_name_is_named_by_line_and_enters_nobody(site, season, pages):
    assert "on line 2" in site.post(f"{pages}players/", {"names": "Esme\n" + "x" * 101}).text
    assert season.entries.count() == 4


@pytest.mark.parametrize("game", ["footy", "hockey"])
def test_saving_settings_untouched_changes_nothing(site, organiser, club, game):
    season = season_of(organiser, club, [], game, tiebreaks=["wins"], margin_cap=5)
    before = Season.objects.values().get()
    answer = site.post(f"/organise/seasons/{season.id}/settings/", settings_as_shown(site, season))
    assert answer.status_code == 302
    assert Season.objects.values().get() == before


def test_settings_take_a_preset_or_the_clubs_own_order(site, season, pages):
    own = {"win": 2, "tiebreak_1": "scored", "tiebreak_2": "", "tiebreak_3": "wins"}
    site.post(f"{pages}settings/", settings_as_shown(site, season) | own | {"preset": "own"})
    season.refresh_from_db()
    assert (season.points["win"], season.tiebreaks) == (
        2,
        ["scored", "wins", "head_to_head_points"],
    )
    site.post(f"{pages}settings/", settings_as_shown(site, season) | {"preset": "afl"})
    season.refresh_from_db()
    assert (season.points["win"], season.tiebreaks[0]) == (4, "percentage")


def test_custom_dice_are_checked_and_only_changed_ones_are_kept(site, organiser, club):
    season = season_of(organiser, club, [], "footy")
    page = f"/organise/seasons/{season.id}/settings/"
    given = settings_as_shown(site, season) | {"rules-dice-contest-keep": 4}
    assert "must total six" in site.post(page, given).text
    site.post(page, given | {"rules-dice-contest-turnover": 2, "rules-detail": "key"})
    season.refresh_from_db()
    assert season.rules["dice"] == {"contest": {"keep": 4, "turnover": 2}}
    assert season.rules["detail"] == "key"


@pytest.mark.parametrize("game", ["footy", "hockey"])
def test_every_rule_option_has_a_field(game):
    form = RulesForm(get_game(game), full_rules(game, {}))
    assert {name.split("-")[0] for name in form.fields} == set(full_rules(game, {}))


def test_a_fixture_is_dated_on_the_clubs_clocks_then_called_off(site, club, season, players, pages):
    club.time_zone = "Europe/London"
    club.save()
    given = {"legs": 1, "every_days": 7, "date": "2027-03-23", "time": "19:30"}
    assert "Tue 30 Mar 2027, 19:30" in site.post(f"{pages}schedule/", given, follow=True).text
    moved = site.post(f"{pages}schedule/rounds/2/", {"date": "2027-04-01"}, follow=True)
    assert "Thu 1 Apr 2027<" in moved.text.replace("\n", "")
    page = f"/organise/matches/{fixture_between(season, *players[:2]).match_id}/fixture/"
    site.post(page, {"date": "2027-06-01", "time": "20:00", "round": 3})
    assert fixture_between(season, *players[:2]).starts_at.hour == 19
    assert 'value="20:00"' in site.get(page).text
    for state in ("postponed", "cancelled", "planned"):
        site.post(f"{page}state/", {"state": state})
        assert fixture_between(season, *players[:2]).state == state
    site.post(f"{page}delete/")
    assert fixture_between(season, *players[:2]) is None
    site.post(f"{pages}schedule/add/", {"home": players[0].id, "away": players[1].id})
    assert season.fixtures.count() == 6
    site.post(f"{pages}schedule/clear/")
    assert season.fixtures.count() == 0


def test_a_leaver_is_previewed_withdrawn_and_reinstated(site, organiser, season, players, pages):
    schedule(organiser, season)
    beat(season, players[3], 2, 0, players[0])
    page = f"{pages}players/{season.entries.last().id}/"
    assert "Withdraw them instead" in site.post(f"{page}delete/", follow=True).text
    assert "2 unplayed matches go to the opponents, 3–0" in site.get(page).text
    site.post(f"{page}withdraw/", {"policy": "award"})
    assert points_by_name(season) == {"Ada": 0, "Bram": 3, "Cleo": 3, "Dov": 3}
    site.post(f"{page}reinstate/")
    assert points_by_name(season) == {"Ada": 0, "Bram": 0, "Cleo": 0, "Dov": 3}


def test_a_decider_and_an_adjustment_show_in_the_table(site, organiser, season, players, pages):
    ada, bram, cleo, _ = players
    schedule(organiser, season)
    beat(season, ada, 1, 1, bram)
    order = {"tie1": "", "tie1-place_1": bram.id, "tie1-place_2": ada.id}
    assert "listed twice" in site.post(f"{pages}deciders/", order | {"tie1-place_2": bram.id}).text
    assert "organiser’s decider" in site.post(f"{pages}deciders/", order, follow=True).text
    given = {"player": cleo.id, "points": -2, "reason": "Late"}
    assert "-2 adjusted" in site.post(f"{pages}adjustments/", given, follow=True).text
    assert [row.position for row in season_table(season)] == [1, 2, 3, 4]
    site.post(f"{pages}deciders/{season.deciders.get().id}/delete/")
    site.post(f"{pages}adjustments/{season.adjustments.get().id}/delete/")
    assert [row.position for row in season_table(season)] == [1, 1, 3, 3]


def test_a_league_is_renamed_carried_on_and_deleted(site, season):
    page = f"/organise/leagues/{season.league_id}/"
    site.post(page, {"name": "Friday League"})
    assert 'value="2028"' in site.get(f"{page}new-season/").text
    site.post(f"{page}new-season/", {"season-name": "2028", "season-copy": "on"})
    following = Season.objects.last()
    assert (following.league.name, following.entries.count()) == ("Friday League", 4)
    site.post(f"/organise/seasons/{following.id}/delete/")
    assert Season.objects.get() == season
    site.post(f"{page}delete/")
    assert not League.objects.exists()


def test_a_player_starts_a_friendly_of_their_own_only(client, club, players):
    ada, bram, cleo, _ = players
    client.force_login(account_for(ada))
    page, given = f"/organise/clubs/{club.id}/friendly/", {"game": "hockey", "detail": "key"}
    assert client.post(page, given | {"home": cleo.id, "away": bram.id}).status_code == 403
    answer = client.post(page, given | {"home": ada.id, "away": bram.id})
    match = Match.objects.get()
    assert (answer.url, match.rules["detail"]) == (f"/score/{match.id}/", "key")


def test_pages_show_names_as_text_and_take_no_more_queries_as_they_grow(
    site, organiser, club, season, players, pages
):
    def queries():
        counts = []
        for page in (pages, f"{pages}players/", f"{pages}schedule/", f"/organise/clubs/{club.id}/"):
            with CaptureQueriesContext(connection) as seen:
                assert "<img src=x" not in site.get(page).text
            counts.append(len(seen))
        return counts

    schedule(organiser, season)
    before = queries()
    enter_many(organiser, season, [create_player(organiser, club, "<img src=x onerror=alert(1)>")])
    beat(season, players[0], 1, 0, players[1])
    start_next_season(organiser, season)
    assert queries() == before
