import csv
import json

import pytest

from leagues.models import Season
from stats.worker import run_next
from tests.imports.sheets import done, send
from tests.support.needs import need_shared

SEASONS = [
    *("afl-2015", "afl-2017", "afl-2023", "england-league-two-2008-09", "euro-2004-group-c"),
    *("fieldhockey-london-women-2023-24", "fieldhockey-london-women-2024-25-partial"),
    *("italy-serie-a-2006-07", "spain-la-liga-2018-19"),
]


def rows_of(path):
    return list(csv.DictReader(path.read_text("utf-8").splitlines()))


@pytest.mark.parametrize("file", ["results.csv", "original.csv"])
@pytest.mark.parametrize("name", SEASONS)
def test_a_real_season_gives_its_published_table(api, club, name, file):
    folder = need_shared(f"seasons/{name}")
    about = json.loads((folder / "about.json").read_text("utf-8"))
    league = api.post("/api/v1/leagues/", {"club": club.id, "name": name, "game": about["game"]})
    settings = {key: about[key] for key in ("points", "tiebreaks")}
    made = api.post("/api/v1/seasons/", {"league": league.json()["id"], "name": name} | settings)
    season = Season.objects.get(pk=made.json()["id"])

    assert list(done(send(api, season, (folder / file).read_bytes()))) == ["add"]
    assert list(done(send(api, season, (folder / "results.csv").read_bytes()))) == ["unchanged"]
    for each in about["adjustments"]:
        player = club.players.get(name=each["name"]).id
        given = {"player": player, "points": each["points"], "reason": "As published"}
        assert api.post(f"/api/v1/seasons/{season.id}/adjustments/", given).status_code == 201
    # The table is the most urgent job; the statistics behind it are not needed here.
    run_next()

    ours = api.get(f"/api/v1/seasons/{season.id}/table/").json()["rows"]
    published = rows_of(folder / "table.csv")
    assert [{key: str(row[key]) for key in published[0]} for row in ours] == published
