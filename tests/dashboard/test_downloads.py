import csv
import io

from clubs.services import change_club, rename_player
from dashboard.page import Visit, route_of
from dashboard.sheets import sheet_links
from dashboard.trees import components_in, props_of
from matches.services import create_friendly
from stats.api_urls import STATISTICS
from stats.worker import settle
from tests.dashboard.crowd import league_of
from tests.dashboard.support import components, links_in, page_at, text_of, with_their_tabs
from tests.support.club import play
from tests.support.seasons import season_of
from tests.support.statistics import simulated


def sheet_at(client, address):
    response = client.get(address)
    assert response.status_code == 200, address
    return list(csv.reader(io.StringIO(response.content.decode("utf-8-sig"))))


def download(client, address, name):
    links = links_in(page_at(client, address)["content"])
    return sheet_at(client, next(link for link in links if f"/{name}.csv" in link))


def test_every_table_chart_and_picture_downloads(client, organiser, busy):
    for address in with_their_tabs(client, busy.addresses[3:]):
        visit = Visit.to(address, organiser)
        route, ids = route_of(visit)
        content = route.draw(visit, **ids).content
        parts = list(components_in(content))
        drawn = [p for p in parts if isinstance(p, dict) and p["type"] in ("Chart", "Picture")]
        assert all(hasattr(part, "rows") for part in drawn), address
        offered = {props_of(part).get("href") for part in parts}
        assert {link for _, link in sheet_links(visit, content)} <= offered, address
        for part in (part for part in parts if hasattr(part, "rows")):
            header, *rows = part.rows()
            assert {len(row) for row in rows} <= {len(header)}, (address, part.title)


def test_the_star_leaderboard_downloads_as_shown(client, busy):
    address = f"/seasons/{busy.seasons['footy'].id}/?tab=stars&sort=expired_rate"
    body = next(p for p in components(page_at(client, address)["content"]) if p["type"] == "Tbody")
    shown = [list(map(text_of, row["props"]["children"])) for row in body["props"]["children"]]
    header, *rows = download(client, address, "star-leaderboard")
    assert header == ["Player", "Matches", "Earned", "Spent", "Expired", "Rescued", "Converted"]
    assert [[cell or "–" for cell in row] for row in rows] == shown
    assert rows[0][3].endswith("%")


def test_a_table_has_the_name_first_plain_numbers_and_no_formula(client, organiser, club, players):
    season = league_of(organiser, club, "League", "hockey", players[:2], 0)
    match = season.fixtures.get().match
    rename_player(organiser, match.away, "=1+1")
    play(match, {"type": "result", "score": {"home": {"goals": 3}, "away": {"goals": 1}}})
    settle()
    assert download(client, f"/seasons/{season.id}/", "table") == [
        ["Player", "Position", *"PWDL", "For", "Agst", "Scored less scored against", "Pts", "Form"],
        [match.home.name, "1", "1", "1", "0", "0", "3", "1", "2", "3", "W"],
        ["'=1+1", "2", "1", "0", "0", "1", "1", "3", "-2", "0", "L"],
    ]
    for path in ("seasons/0/table", f"seasons/{season.id}/stars", "api/v1/clubs/table"):
        assert client.get(f"/csv/{path}.csv").status_code == 404
    change_club(organiser, club, public=False)
    assert client.get(f"/csv/seasons/{season.id}/table.csv").status_code == 404


def test_a_players_downloads_are_of_the_season_chosen(client, organiser, club, players):
    season = league_of(organiser, club, "League", "hockey", players[:2], 0)
    friendly = create_friendly(organiser, club, "hockey", *players[:2])
    for match in (season.fixtures.get().match, friendly):
        play(match, *simulated(match, match.id % 2))
    settle()
    address, shots = f"/players/{players[0].id}/?tab=averages", []
    for query, matches in (("", "2"), (f"&season={season.id}", "1")):
        totals = dict(zip(*download(client, address + query, "box"), strict=True))
        assert totals["matches"] == matches
        shown = {row[0]: row[1] for row in download(client, address + query, "against-the-league")}
        assert float(shown["Flicks"]) == float(totals["flicks.per_match"])
        shots.append(shown["Flicks"])
    assert shots[0] != shots[1]


def test_an_empty_sheet_has_a_header_that_a_full_one_has_too(
    client, organiser, club, players, busy
):
    empty = {
        "seasons": season_of(organiser, club, [], "footy").id,
        "matches": create_friendly(organiser, club, "footy", *players[:2]).id,
    }
    full = {"seasons": busy.seasons["footy"].id, "matches": busy.logged["footy"].id}
    full |= {"players": players[0].id, "clubs": club.id}
    for route, view in STATISTICS.items():
        kind = route.split("/")[0]
        for sheet, columns in view.columns.items() if kind in full else ():
            pk = busy.logged["hockey"].id if sheet == "shots" else full[kind]
            address = f"/api/v1/{route}{sheet}.csv"
            header = sheet_at(client, address.replace("<int:pk>", str(pk)))[0]
            assert set(columns) <= set(header), address
            if kind in empty and sheet != "shots":
                assert sheet_at(client, address.replace("<int:pk>", str(empty[kind])))[0], address
