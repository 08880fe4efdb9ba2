import csv
import io

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from basics.refusal import Conflict, Illegal
from clubs.models import Player
from clubs.people import anonymise_player, merge_players
from clubs.services import create_player, rename_player
from leagues.seasons.setup import start_next_season, update_season
from leagues.teams.squads import change_squad, enter_team
from stats.worker import settle
from tests.support.forms import Forms
from tests.support.seasons import season_of
from tests.support.teams import line_up, play_games, squad, team_season


def named(name):
    return Player.objects.get(name=name)


def test_a_season_is_for_teams_or_for_players(organiser, club, players, league, api):
    ids = [player.id for player in players]
    singles = season_of(organiser, club, players)
    with pytest.raises(Conflict, match="Take its entries out first"):
        update_season(organiser, singles, team_games=4)
    season, (ash, *_) = league
    for address, body in (
        (f"seasons/{singles.id}/squads/", {"name": "Elm", "players": ids}),
        (f"seasons/{singles.id}/entries/", {"player": ash.id}),
        (f"seasons/{season.id}/entries/", {"player": ids[0]}),
        (f"seasons/{season.id}/squads/", {"name": "Elm", "players": [ash.id, *ids]}),
        ("matches/", {"club": club.id, "game": "hockey", "home": ash.id, "away": ids[0]}),
        (f"players/{ids[0]}/merge/", {"into": ash.id}),
        (f"players/{ash.id}/anonymise/", {}),
    ):
        assert api.post(f"/api/v1/{address}", body, format="json").status_code == 422, address
    listed = api.get(f"/api/v1/players/?club={club.id}").json()["results"]
    assert len(listed) == 19 and "Ash" not in {each["name"] for each in listed}


def test_a_club_without_teams_sees_nothing_of_them(organiser, club, players, api, client):
    season = season_of(organiser, club, players)
    settle()
    client.force_login(organiser)
    assert "goals_for" not in api.get(f"/api/v1/seasons/{season.id}/table/rows.csv").text
    assert "goal_difference" not in client.get(f"/organise/seasons/{season.id}/settings/").text
    refused = api.patch(f"/api/v1/seasons/{season.id}/", {"tiebreaks": ["goals"]}, format="json")
    assert refused.status_code == 400


def test_a_squad_has_three_to_eight_who_are_in_no_other(organiser, players, league, match):
    season, (ash, birch, _) = league
    ids, entry = [player.id for player in players], season.entries.get(player=ash)
    for bad, error in (
        (ids[:2], "3 to 8 players, and this has 2"),
        ([*ids, *squad(season, ash)], "this has 9"),
        ([*ids, ids[0]], "Ada is listed twice"),
        ([*ids, squad(season, birch)[0]], "Birch 1 is in the squad of Birch"),
    ):
        with pytest.raises((Illegal, Conflict), match=error):
            change_squad(organiser, entry, players=bad)
    line_up(organiser, match)
    with pytest.raises(Conflict, match="Ash 1 is named for"):
        change_squad(organiser, entry, players=squad(season, ash)[1:])
    with pytest.raises(Conflict, match="number of games stands"):
        update_season(organiser, season, team_games=3)
    enter_team(organiser, season, "Elm", ids)
    assert season.fixtures.regular().count() == 6


def test_the_next_season_keeps_teams_squads_and_order_but_not_the_anonymised(organiser, league):
    season, (ash, *_) = league
    change_squad(organiser, season.entries.get(player=ash), name="Ash 2 and friends")
    before = squad(season, ash)
    anonymise_player(organiser, named("Ash 2"))
    ash.refresh_from_db()
    assert ash.name == f"Former player {before[1]} and friends"
    following = start_next_season(organiser, season)
    assert (following.team_games, following.tiebreaks) == (4, season.tiebreaks)
    assert (squad(season, ash), squad(following, ash)) == (before, [before[0], *before[2:]])
    assert following.entries.get(player=ash).squad.get(captain=True).player_id == before[0]


def test_merging_moves_squad_places_and_games(organiser, club, league, match):
    season, (ash, birch, _) = league
    play_games(organiser, match, (1, 0))
    for one, other, error in (
        ("Ash 1", "Ash 2", "Both are named for"),
        ("Ash 5", "Birch 5", "different squads"),
        ("Ash", "Birch", "Both teams are in"),
    ):
        with pytest.raises(Conflict, match=error):
            merge_players(organiser, named(one), named(other))
    kept = named("Ash 5")
    merge_players(organiser, named("Ash 1"), kept)
    assert season.entries.get(player=ash).squad.get(captain=True).player == kept
    game = match.games.get(board=1)
    assert kept in (game.home, game.away) and match.picks.filter(player=kept, board=1).exists()
    other, (twin,) = team_season(organiser, club, ["Birch FC"])
    merge_players(organiser, twin, birch)
    assert len(squad(other, birch)) == 5


def test_files_calendars_and_the_forecast(organiser, club, league, match, api):
    season, _ = league
    play_games(organiser, match, (2, 1), (0, 0), (1, 3), (4, 0))
    settle()
    base = f"/api/v1/seasons/{season.id}"
    text = api.get(f"{base}/export.csv").getvalue().decode("utf-8-sig")
    rows = list(csv.DictReader(io.StringIO(text)))
    played = [row for row in rows if row["status"] == "played"]
    assert (len(rows), [row["home player's score"] for row in played]) == (6, list("2014"))
    assert {(row["home games"], row["away goals"]) for row in played} == {("2", "4")}
    singles = f"/api/v1/seasons/{season_of(organiser, club, []).id}/import/"
    for name in ("export.csv", "export.xlsx"):
        upload = {"file": SimpleUploadedFile(name, api.get(f"{base}/{name}").getvalue())}
        assert "does not import" in api.post(singles, upload, format="multipart").text
    upload = {"file": SimpleUploadedFile("a.csv", b"Ash 2-1 Birch")}
    refused = api.post(f"{base}/import/", upload, format="multipart")
    assert (refused.status_code, "team season" in refused.text) == (422, True)
    assert "no forecast" in api.get(f"{base}/forecast/").json()["unavailable"]
    assert len(api.get(f"{base}/matches/").json()["results"]) == 3
    assert len(api.get(f"{base}/matches/?stage=game").json()["results"]) == 4

    def events(path):
        return api.get(f"/api/v1/{path}/calendar.ics").text.count("BEGIN:VEVENT")

    outsider = create_player(organiser, club, "Zed")
    feeds = [f"players/{each.id}" for each in (named("Ash"), named("Ash 1"), outsider)]
    assert list(map(events, [f"seasons/{season.id}", *feeds])) == [3, 2, 2, 0]


def test_an_old_page_does_not_undo_a_change_to_a_squad(organiser, club, client, league):
    season, (ash, *_) = league
    client.force_login(organiser)
    address, before = f"/organise/squads/{season.entries.get(player=ash).id}/", squad(season, ash)
    page = client.get(address).text
    assert f'href="/organise/clubs/{club.id}/people/">rename them' in page
    shown = Forms(address, page).posts[0][1]["shown"]
    old = {"name": "Ash", "players": "Ash 1\nAsh 2\nAsh 3\nAsh 4", "shown": shown}
    for _ in range(2):  # pressed twice
        assert "Ash is saved" in client.post(address, old, follow=True).text
    rename_player(organiser, named("Ash 2"), "Åsa")
    assert "Someone else has just changed" in client.post(address, old, follow=True).text
    assert squad(season, ash) == before[:4]


def test_a_squad_that_has_lost_players_is_marked(organiser, club, client):
    season, _ = team_season(organiser, club, ["Ash", "Birch"], size=3)
    anonymise_player(organiser, named("Ash 2"))
    client.force_login(organiser)
    both = (season, start_next_season(organiser, season))
    pages = [client.get(f"/organise/seasons/{each.id}/teams/").text for each in both]
    assert [page.count("Too few players") for page in pages] == [0, 1]
