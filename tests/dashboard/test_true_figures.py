"""What a page says agrees with the results, and with the rest of the page."""

from urllib.parse import quote

import pytest

from clubs.services import create_player
from leagues.seasons.schedule import schedule
from leagues.seasons.setup import create_season
from matches.services import create_friendly
from stats.models import MatchStats
from stats.projections.totals import sides_of
from stats.worker import settle
from tests.dashboard.crowd import crowd_of, footy_result, league_of
from tests.dashboard.support import components, links_in, page_at, text_of, with_their_tabs
from tests.dashboard.test_downloads import download, sheet_at
from tests.dashboard.test_html import preview_of
from tests.leagues.running import Running
from tests.leagues.tournaments.open import Open
from tests.support.club import play, result
from tests.support.seasons import beat, season_of
from tests.support.statistics import simulated


def read(client, address):
    return text_of(page_at(client, address))


def parts_of(client, address, kind):
    found = components(page_at(client, address)["content"])
    return [part["props"] for part in found if part["type"] == kind]


def test_goals_count_from_every_result_that_gives_them(client, api, organiser, club, players):
    logged, typed, points, forfeit = (
        create_friendly(organiser, club, "footy", *players[:2], rules={"periods": 1})
        for _ in range(4)
    )
    box = play(logged, *simulated(logged)).state()["score"]["home"]
    play(typed, footy_result((40, 10), (3, 2)))
    play(points, {"type": "result", "score": {"home": {"points": 300}, "away": {"points": 1}}})
    play(forfeit, {"type": "forfeit", "by": "away"})
    settle()
    totals = api.get(f"/api/v1/players/{players[0].id}/stats/").json()["totals"]
    goals, shots = 40 + box["goals"], 50 + box["goals"] + box["behinds"]
    assert totals["box"]["goals"] == {"total": goals, "per_match": goals / 2, "matches": 2}
    assert totals["box"]["accuracy"]["total"] == round(100 * goals / shots, 1)
    assert (totals["box"]["kicks"]["matches"], totals["matches"]) == (1, 1)
    records = read(client, f"/clubs/{club.id}/games/footy/?tab=records")
    assert "Goals Ada · from 2 matches 40" in records
    assert "from 1 match" in records

    MatchStats.objects.filter(match=typed).delete()
    assert len(list(sides_of(typed.rulebook, club.matches.all()))) == 4


def test_a_search_passes_over_accents_and_punctuation(client, organiser, club):
    crowd_of(organiser, club)
    create_player(organiser, club, "★")
    found = {"zoe": "Zoë", "MULLER": "Zoë", "obrien": "Sam", "o'brien sam": "Sam", "王": "王"}
    found |= {"lukasz": "Łukasz", "soren oster": "Søren", "thorunn": "Þórunn", "★": "★"}
    for typed, name in found.items():
        (rows,) = parts_of(client, f"/clubs/{club.id}/?q={quote(typed)}", "Ul")
        assert [text_of(row)[: len(name)] for row in rows["children"]] == [name], typed
    assert "Nobody has that name" in read(client, f"/clubs/{club.id}/?q=-.")


def test_game_season_and_player_carry_over(client, organiser, club, players, busy):
    season, ada = busy.seasons["hockey"], players[0].id
    links = links_in(page_at(client, f"/seasons/{season.id}/")["content"])
    assert f"/players/{ada}/?game=hockey&season={season.id}" in links
    in_hockey = [f"/seasons/{season.id}/", f"/clubs/{club.id}/games/hockey/"]
    for address in with_their_tabs(client, [*in_hockey, f"/matches/{busy.live.id}/"]):
        links = links_in(page_at(client, address)["content"])
        assert [x for x in links if x.startswith("/players/") and "game=hockey" not in x] == []
    later = create_season(organiser, season.league, "2028")
    query = f"?tab=heatmaps&player={ada}&kind=shots"
    menu = parts_of(client, f"/seasons/{season.id}/{query}", "Menu")[0]
    assert [f"/seasons/{later.id}/{query}", "2028"] in menu["options"]


@pytest.mark.parametrize(
    ("margins", "said"),
    [
        ((1, 1, 1), "Ada, Bram and Cleo are level on everything."),
        ((3, 2, 1), "Ada leads on a tie-break, level with Bram and Cleo."),
        ((3,), "Ada leads Bram and Cleo by 3 points"),
    ],
)
def test_the_headline_names_all_who_are_level(client, organiser, club, players, margins, said):
    season = season_of(organiser, club, players)
    schedule(organiser, season)
    for player, margin in zip(players, margins, strict=False):
        beat(season, player, margin, 0, players[3])
    settle()
    assert said in read(client, f"/seasons/{season.id}/")


@pytest.mark.parametrize("game", ["footy", "hockey"])
def test_a_club_with_only_scores_is_offered_nothing_empty(client, organiser, club, players, game):
    season, one = league_of(organiser, club, "League", game, players, 6), players[0].id
    settle()
    home, table = f"/clubs/{club.id}/", f"/seasons/{season.id}/"
    pages = [table, f"{home}games/{game}/", f"/players/{one}/"]
    pages += [f"/players/{one}/vs/{players[1].id}/"]
    shortcuts = [link for link in links_in(page_at(client, home)["content"]) if "tab=" in link]
    assert f"{table}?tab=leaders" in shortcuts
    for address in {*with_their_tabs(client, pages), *shortcuts}:
        assert "Not recorded" not in read(client, address), address
    assert "Not recorded" in read(client, f"{table}?tab=heatmaps")


def test_leaders_are_not_offered_for_points_alone(client, organiser, club, players):
    season = league_of(organiser, club, "League", "footy", players[:2], 0)
    score = {"home": {"points": 30}, "away": {"points": 1}}
    play(season.fixtures.get().match, {"type": "result", "score": score})
    settle()
    for address in (f"/clubs/{club.id}/", f"/seasons/{season.id}/"):
        assert "eaders" not in read(client, address)


def test_leaders_who_are_level_stand_out_alike(client, organiser, club, players):
    season = season_of(organiser, club, players)
    schedule(organiser, season)
    beat(season, players[0], 3, 1, players[1])
    beat(season, players[2], 3, 0, players[3])
    settle()
    lines = parts_of(client, f"/seasons/{season.id}/?tab=leaders", "Li")
    top = [text_of(line["children"]) for line in lines if line.get("className") == "top"]
    assert top == ["Ada 1 match 3.0", "Cleo 1 match 3.0"]


def test_a_career_says_why_its_two_counts_differ(api, club, client):
    run = Running(api, club)
    run.favourites_win()
    settle()
    address = f"/players/{run.players['Ada'].id}/"
    assert "These rows hold" not in read(client, address)
    run.set_finals("final_four")
    run.report(run.pair(run.finals()["ties"][0]["key"]), 1, 0)
    settle()
    assert "These rows hold 3 matches" in read(client, address)
    assert "The 4 above" in read(client, address)


def test_provisional_ratings_stand_apart_and_a_forfeit_is_owned_up_to(
    client, organiser, club, players
):
    ada, bram, cleo, dov = players
    for number in range(8):
        play(create_friendly(organiser, club, "hockey", ada, bram), result(number, 1))
    play(create_friendly(organiser, club, "hockey", cleo, dov), result(1, 0))
    play(create_friendly(organiser, club, "hockey", ada, cleo), {"type": "forfeit", "by": "away"})
    settle()
    address = f"/clubs/{club.id}/games/hockey/"
    for sheet, names in (("ratings", ["Ada", "Bram"]), ("provisional-ratings", ["Cleo", "Dov"])):
        assert [row[0] for row in download(client, address, sheet)[1:]] == names
    versus = read(client, f"/players/{ada.id}/vs/{cleo.id}/")
    assert "No match played out between them. Not counted: 1 forfeited" in versus
    assert "Not counted" not in read(client, f"/players/{ada.id}/vs/{bram.id}/")
    (chart,) = parts_of(client, f"/players/{cleo.id}/", "Chart")
    low, high = chart["layout"]["yaxis"]["range"]
    assert high - low >= 30


def test_a_long_rating_history_is_paged(client, api, organiser, club, players, monkeypatch):
    for module in ("stats.careers", "dashboard.panels.ratings"):
        monkeypatch.setattr(f"{module}.RECENT_MATCHES", 3)
    for goals in range(7):
        play(create_friendly(organiser, club, "hockey", *players[:2]), result(goals, 3))
    settle()
    route = f"/api/v1/players/{players[0].id}/"
    found, address = [], f"{route}ratings/?limit=4"
    while address:
        page = api.get(address).json()
        found, address = found + page["results"], page["next"]
    assert [(each["scored"], each["opponent_name"]) for each in found] == [
        (goals, "Bram") for goals in range(7)
    ]
    assert api.get(f"{route}stats/").json()["career"]["history"] == found[4:]
    assert [row[3] for row in sheet_at(client, f"{route}stats/history.csv")[1:]] == list("0123456")
    for back, numbers in enumerate(([5, 6, 7], [2, 3, 4], [1])):
        address = f"/players/{players[0].id}/?back={back}"
        (line,) = parts_of(client, address, "Chart")[0]["data"]
        assert (line["x"], line["y"]) == (numbers, [found[n - 1]["rating"] for n in numbers])
        assert ("Earlier" in read(client, address)) == (back < 2)


def test_a_match_is_worded_for_where_it_has_got_to(client, organiser, club, players):
    match = create_friendly(organiser, club, "footy", *players[:2], rules={"periods": 4})
    address = f"/matches/{match.id}/"
    play(match, {"type": "period_start"})
    settle()
    assert "Live · Q1" in read(client, address)
    for tab in with_their_tabs(client, [address]):
        assert "Not recorded" not in read(client, tab)
    play(match, simulated(match)[1], {"type": "period_end"})
    settle()
    assert "Break after Q1" in read(client, address)
    assert "Nothing so far" in read(client, address)
    play(match, *[{"type": "period_start"}, {"type": "period_end"}] * 3)
    settle()
    assert "Nothing in this match" in read(client, address)
    assert "so far" not in read(client, address)


def test_a_finished_box_score_has_no_line_of_nothing(client, busy):
    address = f"/matches/{busy.logged['hockey'].id}/"
    lines = [row for row in parts_of(client, address, "Tr") if "data-counter" in row]
    nil = [text_of(row["children"]) for row in lines]
    assert len([line for line in nil if line.startswith("0 ") and line.endswith(" 0")]) <= 2
    assert "None for either: " in read(client, address)


def test_a_shoot_out_shows_who_won(api, club, client):
    run = Open(api, club, 2, {"format": "knockout"}).draw()
    run.report("Ada Bram", 2, 2, shootout={"home": 3, "away": 4})
    settle()
    address = f"/seasons/{run.id}/?tab=results"
    assert "Ada 2–2 Bram Shoot-out 3–4" in read(client, address)
    spans = parts_of(client, address, "Span")
    assert [s["children"] for s in spans if s.get("className", "").endswith("winner")] == ["Bram"]


def test_nobody_is_sent_to_a_table_once_all_is_played(api, club, client):
    run = Open(api, club, 2, {"format": "knockout"}).draw()
    run.make(f"seasons/{run.id}/day/", tables=1, minutes=30)
    assert "Find your table" in read(client, f"/seasons/{run.id}/")
    day = f"/seasons/{run.id}/day/"
    assert preview_of(client, day)["description"] == "1 match to go on 1 table."
    run.report("Ada Bram", 2, 0)
    assert "Find your table" not in read(client, f"/seasons/{run.id}/")
    assert preview_of(client, day)["description"] == "Ada is the champion."
