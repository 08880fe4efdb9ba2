import pytest

from clubs.services import create_club, create_player
from leagues.finals.services import set_finals
from leagues.models import Season
from leagues.seasons.schedule import schedule
from leagues.seasons.setup import next_name
from leagues.standings import season_table
from matches.models import Match
from tests.support.club import account_for, api_as, play
from tests.support.seasons import beat, fixture_between, points_by_name


def make_season(api, club, game, **settings):
    league = api.post("/api/v1/leagues/", {"club": club.id, "name": "League", "game": game})
    return api.post("/api/v1/seasons/", {"league": league.json()["id"], "name": "1", **settings})


@pytest.mark.parametrize(
    ("game", "preset", "win", "forfeit"), [("footy", "afl", 4, 30), ("hockey", "fih", 3, 3)]
)
def test_a_season_starts_with_its_games_usual_settings(api, club, game, preset, win, forfeit):
    made = make_season(api, club, game).json()
    assert (made["preset"], made["points"]["win"], made["forfeit_score"]) == (preset, win, forfeit)
    assert made["rules"]["detail"] == "full"


def test_points_and_tiebreaks_override_the_preset(api, club):
    made = make_season(api, club, "hockey", preset="afl", points={"win": 5}, tiebreaks=[]).json()
    assert (made["points"], made["tiebreaks"]) == ({"win": 5, "draw": 2, "loss": 0}, [])


@pytest.mark.parametrize(
    ("settings", "named"),
    [
        ({"preset": "fifa"}, "fifa"),
        ({"tiebreaks": ["diference"]}, "Did you mean `difference`"),
        ({"tiebreaks": ["wins", "wins"]}, "twice"),
        ({"tiebreaks": "wins"}, "tiebreaks"),
        ({"points": {"win": 1.5}}, "points.win"),
        ({"points": {"won": 3}}, "points.won"),
        ({"points": [3, 1, 0]}, "points"),
        ({"margin_cap": 0}, "margin_cap"),
        ({"rules": {"periods": 0}}, "periods"),
        ({"rules": []}, "rules"),
        ({"name": " \u200b"}, "empty"),
    ],
)
def test_a_bad_setting_is_refused_by_name(api, club, settings, named):
    answer = make_season(api, club, "hockey", **settings)
    assert answer.status_code == 400
    assert named in answer.json()["error"]["message"]
    assert not Season.objects.exists()


def test_settings_reach_the_table_and_new_rules_only_matches_not_begun(
    api, url, organiser, season, players
):
    ada, bram, cleo, dov = players
    schedule(organiser, season)
    played = beat(season, ada, 9, 0, bram)
    play(fixture_between(season, cleo, dov).match, {"type": "forfeit", "by": "both"})
    api.patch(url, {"margin_cap": 4, "points": {"win": 2}, "rules": {"periods": 4}})
    season.refresh_from_db()
    assert [(r.record.points, r.record.scored, r.record.lost) for r in season_table(season)] == [
        (2, 4, 0),
        (0, 0, 1),
        (0, 0, 1),
        (0, 0, 1),
    ]
    assert Match.objects.get(pk=played.pk).rules["periods"] == 2
    assert fixture_between(season, ada, cleo).match.rules["periods"] == 4
    assert api.patch(url, {"margin_cap": None}).json()["margin_cap"] is None


def test_a_player_is_entered_once_and_only_in_their_own_club(api, url, organiser, players):
    stranger = create_player(organiser, create_club(organiser, "Hilltop"), "Zed")
    assert api.post(f"{url}entries/", {"player": players[0].id}).status_code == 409
    assert api.post(f"{url}entries/", {"player": stranger.id}).status_code == 422


def test_adjustments_add_up_and_can_be_removed(api, url, season, players):
    body = {"player": players[0].id, "reason": "Late"}
    first = api.post(f"{url}adjustments/", body | {"points": -3}).json()
    api.post(f"{url}adjustments/", body | {"points": 1})
    assert points_by_name(season)["Ada"] == -2
    assert api.delete(f"{url}adjustments/{first['id']}/").status_code == 204
    assert points_by_name(season)["Ada"] == 1


def test_a_decider_takes_exactly_those_who_are_level(api, url, organiser, season, players):
    ada, bram, cleo, _ = players
    schedule(organiser, season)
    beat(season, ada, 1, 1, bram)
    beat(season, ada, 2, 0, cleo)
    beat(season, bram, 2, 0, cleo)
    assert [row.position for row in season_table(season)] == [1, 1, 3, 4]
    assert api.post(f"{url}deciders/", {"players": [cleo.id, ada.id]}).status_code == 422
    for order in ([ada.id, bram.id], [bram.id, ada.id]):
        assert api.post(f"{url}deciders/", {"players": order}).status_code == 201
        assert [(row.position, row.player) for row in season_table(season)[:2]] == [
            *enumerate(order, start=1)
        ]
    (only,) = api.get(f"{url}deciders/").json()["results"]
    api.delete(f"{url}deciders/{only['id']}/")
    assert [row.position for row in season_table(season)] == [1, 1, 3, 4]


def test_the_next_season_keeps_settings_finals_and_those_who_stayed(
    api, url, organiser, season, players
):
    ada, *_, dov = season.entries.all()
    schedule(organiser, season)
    set_finals(organiser, season, "knockout", 2)
    api.patch(url, {"preset": "fistf", "needs_confirmation": True, "rules": {"detail": "key"}})
    api.patch(f"{url}entries/{ada.id}/", {"team_name": "Otters"})
    api.post(f"{url}entries/{dov.id}/withdrawal/", {"policy": "void"})
    made = api.post(f"{url}next/").json()
    assert made == api.get(url).json() | {"id": made["id"], "name": "2028", "legs": None}
    following = Season.objects.get(pk=made["id"])
    assert [(entry.player.name, entry.team_name) for entry in following.entries.all()] == [
        ("Ada", "Otters"),
        ("Bram", ""),
        ("Cleo", ""),
    ]
    assert (len(following.stages.last().rules.entrants), following.fixtures.count()) == (2, 0)


@pytest.mark.parametrize(
    ("last", "following"),
    [
        ("Winter 2026/27", "Winter 2027/28"),
        ("2008–09 Cup", "2009–10 Cup"),
        ("2098/99", "2099/00"),
        ("Division 1, season 9", "Division 1, season 10"),
        ("Autumn", "Autumn 2"),
    ],
)
def test_the_next_seasons_name_counts_on(last, following):
    assert next_name(last) == following


def test_a_league_is_deleted_only_while_it_holds_no_play(api, url, organiser, season, players):
    schedule(organiser, season)
    following = api.post(f"{url}next/").json()["id"]
    api.post(f"/api/v1/seasons/{following}/schedule/")
    beat(season, players[0], 1, 0, players[1])
    assert api.delete(url).status_code == 409
    assert api.delete(f"/api/v1/leagues/{season.league_id}/").status_code == 409
    assert Match.objects.count() == 12
    assert api.delete(f"/api/v1/seasons/{following}/").status_code == 204
    assert (Season.objects.count(), Match.objects.count()) == (1, 6)


def test_an_unplayed_cup_is_deleted_with_its_league(api, organiser, season, players):
    set_finals(organiser, season, "knockout", seeds=[player.id for player in players])
    assert api.delete(f"/api/v1/leagues/{season.league_id}/").status_code == 204
    assert not Season.objects.exists()
    assert not Match.objects.exists()


def test_only_organisers_write_and_a_private_season_is_hidden(url, club, players):
    player = api_as(account_for(players[0]))
    assert api_as().post(f"{url}schedule/").status_code == 401
    assert player.post(f"{url}schedule/").status_code == 403
    club.public = False
    club.save()
    for part in ("", "entries/", "matches/", "adjustments/", "deciders/"):
        assert (api_as().get(url + part).status_code, player.get(url + part).status_code) == (
            404,
            200,
        )
    assert api_as().get("/api/v1/seasons/").json()["results"] == []
    assert api_as().get("/api/v1/leagues/").json()["results"] == []


@pytest.mark.parametrize("part", ["entries", "matches", "adjustments", "deciders"])
def test_a_huge_id_is_not_found(api, url, part):
    assert api.delete(f"{url}{part}/{10**30}/").status_code == 404
