"""Made the files beside it: two simulated clubs that use everything that format 1 stores.

    git worktree add ../release 45e1e1d
    PYTHONPATH=. .venv/bin/python tests/data/format-1/club/make.py ../release

The files stand for what users hold, so they are never made again to get a test to pass. Their
tokens, passwords and secret key open nothing else.
"""

import json
import sqlite3
import sys
import tempfile
from contextlib import closing
from itertools import combinations
from pathlib import Path

from tests.releases.answers import Asker, visitor
from tests.releases.saving import save
from tests.support.server import Server

HERE = Path(__file__).resolve().parent
LOGS = {g: json.loads((HERE.parent / f"{g}.json").read_text("utf-8")) for g in ("footy", "hockey")}
PASSWORDS = {"organiser": "felt and chalk 1", "ada": "felt and chalk 2", "bram": "felt and chalk 3"}
NAMES = ("Ada Voss", "Bram O'Neill", "Cléo Żuławska", "Dov, the Elder", "=Esme", "Finn 李")
START = {"type": "period_start"}
SHEETS = {
    "seasons/table": "rows",
    "seasons/forecast": "rows",
    "seasons/guide": "rows",
    "seasons/stats": "positions leaders luck-table box cells insights",
    "matches/stats": "box worm cells analysis insights",
    "matches/moments": "commentary",
    "players/stats": "career history head-to-head honours box cells insights",
    "clubs/stats": "ratings records leaders box cells insights",
}


def goals(home, away):
    return {"home": {"goals": home}, "away": {"goals": away}}


class Season:
    def __init__(self, league, name, players=(), **settings):
        self.id = post("seasons/", league=league, name=name, **settings)["id"]
        self.path = f"seasons/{self.id}/"
        self.entries = {p: self.post("entries/", player=p)["id"] for p in players}

    def post(self, path, **body):
        return post(self.path + path, **body)

    def match(self, *pair):
        """The latest between two players, and whether the first of them is at home."""
        return max(
            (each["id"], each["home"] == pair[0])
            for each in api.read(f"{self.path}matches/")["results"]
            if {each["home"], each["away"]} == set(pair)
        )

    def matches(self):
        return [each["id"] for each in api.read(f"{self.path}matches/")["results"]]

    def result(self, first, scored, conceded, second, **more):
        match, at_home = self.match(first, second)
        score = goals(scored, conceded) if at_home else goals(conceded, scored)
        post(f"matches/{match}/result/", score=score, **more)
        return match

    def change(self, first, second, **body):
        self.post(f"matches/{self.match(first, second)[0]}/", method="PATCH", **body)

    def withdraw(self, player, policy):
        self.post(f"entries/{self.entries[player]}/withdrawal/", policy=policy)

    def tie(self, key):
        return next(t["match"] for t in api.read(f"{self.path}finals/")["ties"] if t["key"] == key)

    def upload(self, *lines):
        file = {"file": ("results.csv", "\n".join(lines).encode())}
        answer = api.send("organiser", "POST", f"{self.path}import/", files=file)
        assert answer.status_code == 201, answer.text


def post(path, **body):
    return api.write(path, **body)


def append(match, *events, who="organiser"):
    version = api.read(f"matches/{match}/")["version"]
    post(f"matches/{match}/events/", who=who, expected_version=version, events=events)
    in_full.add(match)


def hand_out(who, token):
    keys["tokens"][who] = token
    api.sessions[who] = visitor(token)


def scoring_link(who, match):
    hand_out(who, api.read(f"matches/{match}/scoring-link/")["url"].rpartition("=")[2])
    questions.extend([f"{who} matches/{match}/state/", f"organiser matches/{match}/scoring-link/"])


def secret_of(link):
    return link["url"].rstrip("/").rpartition("/")[2]


def then(what, *steps):
    keys["play_on"][what] = steps


def accounts():
    for name, player in (("ada", ada), ("bram", bram)):
        secret = secret_of(post("clubs/1/invites/", role="player", player=player))
        body = {"secret": secret, "username": name, "password": PASSWORDS[name]}
        hand_out(name, post("account/sign-up/", who="fan", **body)["token"])
    revoked = post("account/tokens/", name="An old script")
    hand_out("revoked-token", revoked["token"])
    post(f"account/tokens/{revoked['id']}/", method="DELETE")
    hand_out("admin", server.run("token", "admin", "--admin").stdout.split()[-1])
    api.send("fan", "POST", "account/sign-in/", json={"username": "ada", "password": "a guess"})
    invitation = secret_of(post("clubs/1/invites/", role="player", single_use=False))
    member = next(m for m in api.read("clubs/1/members/")["results"] if m["player"] == bram)
    reset = secret_of(post(f"members/{member['id']}/reset-link/"))
    # Otherwise they would run out, and the tests with them.
    with closing(sqlite3.connect(server.folder / "flickroll.sqlite3")) as database, database:
        for table in ("clubs_invite", "clubs_resetlink"):
            database.execute(f"UPDATE {table} SET expires_at = '2199-01-01 00:00:00'")
    new = {"password": "felt and chalk 4"}
    joining = new | {"secret": invitation, "username": "newcomer"}
    then("an invitation", ["fan", "POST", "account/sign-up/", joining, {}])
    then("a reset link", ["fan", "POST", "account/reset-password/", new | {"secret": reset}, {}])


def finished_with_a_shoot_out():
    four = (ada, bram, cleo, dov)
    season = Season(hockey, "Won on a shoot-out", four, rules=LOGS["hockey"]["rules"])
    season.post(f"entries/{season.entries[ada]}/", method="PATCH", team_name="Voss Rovers")
    # The clocks go back between the second round and the third.
    season.post("schedule/", starts_at="2026-03-24T19:30", every_days=7)
    season.post("finals/", system="final_four")
    append(season.match(ada, bram)[0], *LOGS["hockey"]["events"])
    season.result(cleo, 0, 4, dov)
    for margin, (first, second) in enumerate(list(combinations(four, 2))[1:], 1):
        season.result(first, margin, 0, second, reason="From the sheet")
    season.post("adjustments/", player=dov, points=-2, reason="Late, twice")
    for key, score in {"A": goals(0, 1), "B": goals(3, 2), "C": goals(2, 0)}.items():
        post(f"matches/{season.tie(key)}/result/", score=score)
    final = season.tie("final")
    post(f"matches/{final}/result/", score=goals(2, 2), shootout={"home": 3, "away": 4})
    in_full.add(final)
    season.post("next/", name="Not begun")
    match = api.read(f"matches/{final}/")
    corrected = {"score": goals(2, 2), "shootout": {"home": 5, "away": 4}}
    then(
        "a corrected shoot-out",
        ["organiser", "POST", f"matches/{final}/result/", corrected, {}],
        ["fan", "GET", season.path, None, {"champion": match["home"]}],
    )


def imported():
    header = "date,round,home,away,score"
    season = Season(hockey, "Imported, with a shoot-out")
    lines = [
        header,
        "2025-03-04,1,Ada Voss,Bram O'Neill,2-1",
        "2025-03-11 20:15,2,Cléo Żuławska,A. Voss,0-0",
        "2025-10-05,3,Bram O'Neill,Cléo Żuławska,away forfeit",
        "2025-10-12,3,Gus Leaver,Bram O'Neill,1-3",
        "2025-10-19,Semi Final,Bram O'Neill,Cléo Żuławska,1-1 (2-4 pens)",
        "2025-10-26,Final,Ada Voss,Cléo Żuławska,2-2 (3-4 pens)",
    ]
    season.upload(*lines)
    season.post("close/")
    in_full.add(season.match(ada, cleo)[0])
    named = {each["name"]: each["id"] for each in api.read("players/?club=1")["results"]}
    season.post("adjustments/", player=named["Gus Leaver"], points=1, reason="Gus Leaver umpired")
    post(f"players/{named['A. Voss']}/merge/", into=ada)
    post(f"players/{named['Gus Leaver']}/anonymise/")
    questions.append(f"fan players/{named['A. Voss']}/")

    lines = [
        header,
        "2025-05-06,1,Ada Voss,Bram O'Neill,12.10 (82)-9.3 (57)",
        "2025-05-13,2,Bram O'Neill,Finn 李,60-71",
        ",3,Finn 李,Ada Voss,40-90",
        "2025-06-03,Grand Final,Ada Voss,Finn 李,8.8 (56)-10.2 (62)",
    ]
    Season(footy, "Imported, with a final", rules=LOGS["footy"]["rules"]).upload(*lines)
    season = Season(footy, "Imported and closed", rules=LOGS["footy"]["rules"])
    season.upload(*(line.replace("2025", "2024") for line in lines))
    season.post("close/")
    path = f"seasons/{season.id - 1}/"
    then(
        "closing a season with an imported final",
        ["organiser", "POST", f"{path}close/", {}, {}],
        ["fan", "GET", path, None, {"champion": finn}],
    )


def cups():
    season = Season(hockey, "A cup, half played", players[:5])
    season.post("finals/", system="knockout", seeds=[esme, dov, cleo, bram, ada], extra_time=True)
    season.result(ada, 2, 0, bram)
    in_full.add(season.result(esme, 1, 0, ada))
    season.result(ada, 0, 2, bram, void_finals=True, reason="The wrong way round")
    level = season.result(dov, 1, 1, cleo)
    semi_final = season.match(esme, bram)[0]
    shoot_out = {"score": goals(1, 1), "shootout": {"home": 2, "away": 3}}
    then(
        "a cup",
        ["organiser", "POST", f"matches/{level}/result/", shoot_out, {}],
        ["organiser", "POST", f"matches/{semi_final}/result/", {"forfeit": "both"}, {}],
        ["fan", "GET", season.path, None, {"champion": cleo}],
    )

    season = Season(hockey, "A cup that someone left", players[:5])
    season.post("finals/", system="final_five", seeds=players[:5])
    post(f"matches/{season.tie('B')}/result/", forfeit="both")
    post(f"matches/{season.tie('A')}/result/", score=goals(0, 0), shootout={"home": 1, "away": 0})
    season.withdraw(ada, "void")

    season = Season(hockey, "Finals drawn, not begun", (ada, bram), preset="fistf")
    season.post("schedule/")
    season.post("finals/", system="knockout", size=2)
    match = season.result(ada, 1, 0, bram)
    turned = goals(0, 1) if api.read(f"matches/{match}/")["home"] == ada else goals(1, 0)
    seeds = {"ties": [{"home": {"player": bram}, "away": {"player": ada}}]}
    then(
        "seeds that follow the table",
        ["organiser", "POST", f"matches/{match}/result/", {"score": turned}, {}],
        ["fan", "GET", f"{season.path}finals/", None, seeds],
    )


def in_play():
    rules = LOGS["hockey"]["rules"]
    season = Season(hockey, "In play", players[:5], needs_confirmation=True, rules=rules)
    season.post("schedule/", starts_at="2027-03-23", every_days=7, skip=["2027-03-30"])
    season.post("finals/", system="knockout", size=4)
    season.post("rounds/2/", method="PATCH", starts_at="2027-04-07T19:00")
    season.post("matches/", home=esme, away=dov)
    season.result(ada, 2, 1, bram, who="ada")
    disputed = season.result(ada, 1, 2, bram, who="bram")
    unconfirmed = season.result(ada, 3, 0, cleo, who="ada")
    post(f"matches/{season.result(bram, 1, 0, cleo, who='bram')}/confirm/")
    post(f"matches/{season.result(ada, 5, 5, dov)}/void/", replay=True)
    season.change(cleo, dov, state="postponed")
    season.change(cleo, esme, state="cancelled")
    by_link, live = season.match(bram, dov)[0], season.match(ada, esme)[0]
    scoring_link("used-link", by_link)
    append(by_link, START, {"type": "result", "score": goals(4, 1)}, who="used-link")
    scoring_link("revoked-link", live)
    post(f"matches/{live}/scoring-link/", method="DELETE")
    scoring_link("link", live)
    append(live, *LOGS["hockey"]["events"][:20], who="link")
    season.post("night/", present=players[:5], tables=2, most_waves=4)
    agreed = {"score": goals(2, 1) if season.match(ada, bram)[1] else goals(1, 2)}
    rest = {"expected_version": 20, "events": LOGS["hockey"]["events"][20:]}
    then(
        "a live match, by its link",
        ["link", "POST", f"matches/{live}/events/", rest, {"status": "finished"}],
        ["fan", "GET", f"matches/{live}/result/", None, {"status": "unconfirmed"}],
    )
    then(
        "a dispute and an unconfirmed result",
        ["bram", "POST", f"matches/{disputed}/result/", agreed, {"status": "counted"}],
        ["organiser", "POST", f"matches/{unconfirmed}/confirm/", {}, {"status": "counted"}],
        ["fan", "GET", f"{season.path}disputes/", None, {"results": []}],
        ["fan", "GET", f"{season.path}table/", None, {"rows": [{"points": 6}, {}, {}, {}, {}]}],
    )
    night = {"present": players[:4], "tables": 1}
    then("a night", ["organiser", "PUT", f"{season.path}night/", night, {"tables": 1}])
    then("a late joiner", ["organiser", "POST", f"{season.path}entries/", {"player": finn}, {}])
    seeds = {"ties": [{"home": {"player": ada}, "away": {"player": esme}}, {}, {}]}
    then(
        "planned finals",
        ["organiser", "POST", f"{season.path}deciders/", {"players": [dov, esme, finn]}, {}],
        ["organiser", "POST", f"{season.path}finals/start/", {}, {}],
        ["fan", "GET", f"{season.path}finals/", None, seeds],
    )
    return season, live


def withdrawals():
    settings = {"margin_cap": 3, "points_per_game": True, "forfeit_score": 2}
    settings |= {"points": {"win": 2, "draw": 1, "loss": 0}, "tiebreaks": ["scored", "wins"]}
    season = Season(hockey, "Three leavers", players[:5], **settings)
    season.post("schedule/")
    for leaver in (cleo, dov, esme):
        season.result(leaver, 7, 1, ada)
    for leaver, policy in ((cleo, "award"), (dov, "void"), (esme, "wipe")):
        season.withdraw(leaver, policy)
    questions.append(f"organiser {season.path}entries/{season.entries[ada]}/withdrawal/")
    then(
        "reinstating",
        ["organiser", "DELETE", f"{season.path}entries/{season.entries[esme]}/withdrawal/", {}, {}],
        ["fan", "GET", f"{season.path}table/", None, {"rows": [{}] * 5}],
    )


def closed_after_a_decider():
    season = Season(footy, "Closed after a decider", (ada, bram), rules=LOGS["footy"]["rules"])
    season.post("schedule/", legs=2)
    for match in season.matches():
        append(match, *LOGS["footy"]["events"])
    season.post("deciders/", players=[bram, ada], reason="A coin")
    season.post("close/")
    then(
        "reopening",
        ["organiser", "POST", f"{season.path}reopen/", {}, {}],
        ["fan", "GET", season.path, None, {"champion": None}],
    )
    return season


def friendlies():
    def friendly(game, **rules):
        rules = LOGS[game]["rules"] | rules
        return post("matches/", club=1, game=game, home=cleo, away=finn, rules=rules)["id"]

    mended = friendly("footy")
    append(mended, *LOGS["footy"]["events"][:12], {"type": "undo"}, {"type": "note", "text": "Té"})
    note = {"type": "note", "text": "Tea, and a “biscuit”"}
    append(mended, {"type": "amend", "target": 14, "events": [note]})
    append(friendly("hockey", detail="key"), START, {"type": "abandon", "reason": "Lights out"})
    friendly("hockey")
    log = LOGS["hockey"] | {"home": NAMES[3], "away": NAMES[5], "simulated": True}
    post("clubs/1/logs/?played_on=2025-12-31", **log)
    in_full.add(api.read("matches/")["results"][-1]["id"])


def private_club():
    settings = {"time_zone": "America/Los_Angeles", "date_order": "month_first", "public": False}
    club = post("clubs/", name="Back Room (simulated)", **settings)["id"]
    hana, ivo = (post("players/", club=club, name=name)["id"] for name in ("Hana", "Ivo"))
    secret = secret_of(post(f"clubs/{club}/invites/", role="player", player=hana))
    post("account/join/", who="ada", secret=secret)
    season = Season(post("leagues/", club=club, name="Quiet", game="hockey")["id"], "Private")
    season.upload("date,home,away,score", "03/04/2026,Hana,Ivo,1-0", "11/01/2027,Ivo,Hana,")
    for path in (season.path, f"players/{ivo}/"):
        feed = api.read(f"{path}calendar/", "ada")["url"].partition("/api/v1/")[2]
        questions.extend([f"ada {path}calendar/", f"fan {feed}", f"fan {path}calendar.ics"])
        questions.extend(f"{who} {path}" for who in ("fan", "bram", "ada", "admin"))
    scoring_link("private-link", season.match(hana, ivo)[0])


def statistics(kind, pk, name, query="", sheets=True):
    yield f"{kind}/{pk}/{name}/{query}"
    for sheet in SHEETS[f"{kind}/{name}"].split() if sheets else ():
        yield f"{kind}/{pk}/{name}/{sheet}.csv{query}"


def paths(logged_seasons):
    """Everything that is stored, and each kind of answer that is made from it."""
    yield from ("games/", "clubs/", "players/", "leagues/", "seasons/", "matches/", "leagues/1/")
    yield from ("account/tokens/", "players/?limit=2&offset=1", "matches/?player=1&game=footy")
    for club in (1, 2):
        yield from (f"clubs/{club}/{p}" for p in ("", "members/", "invites/", "duplicates/"))
        for game in LOGS:
            yield from statistics("clubs", club, "stats", f"?game={game}", club == 1)
    for player in (each["id"] for each in api.read("players/")["results"]):
        yield f"players/{player}/calendar.ics"
        for game in LOGS:
            yield from statistics("players", player, "stats", f"?game={game}", player == ada)
    yield f"players/{ada}/stats/?game=hockey&season=1"
    for season in (each["id"] for each in api.read("seasons/")["results"]):
        parts = "entries/ matches/ finals/ night/ adjustments/ deciders/ export.csv calendar.ics"
        yield from (f"seasons/{season}/{part}" for part in parts.split())
        for name in ("table", "forecast", "stats"):
            yield from statistics("seasons", season, name, sheets=season in logged_seasons)
    for season in logged_seasons:
        parts = "disputes/ unconfirmed/ export.xlsx calendar/ matches/?stage=finals"
        yield from (f"seasons/{season}/{part}" for part in ("", *parts.split()))
        yield from statistics("seasons", season, "guide")
    for match in api.read("matches/")["results"]:
        path = f"matches/{match['id']}/"
        if match["version"]:
            yield from (f"{path}events/", f"{path}result/")
        if match["id"] in in_full:
            parts = "state/ state/?at=1 log/?as=json log/?as=notation"
            yield from (path + part for part in ("", *parts.split()))
            for name in ("stats", "moments"):
                yield from statistics("matches", match["id"], name, sheets=match["version"] > 30)


def pages(season, match):
    entry, final = season.entries[ada], "/organise/seasons/1/finals/"
    under = {
        "/clubs/1/": ". screen/ games/footy/ games/hockey/",
        "/players/1/": ". vs/2/ calendar/",
        f"/{season.path}": ". calendar/",
        "/": f". matches/{match}/ score/{match}/ seasons/1/ api/docs/ account/ account/matches/",
        "/organise/": ". clubs/new/ leagues/1/ leagues/1/new-season/ players/1/ members/1/",
        "/organise/clubs/1/": ". settings/ members/ people/ friendly/ log/",
        f"/organise/matches/{match}/": "result/ fixture/ link/ log/",
        f"/organise/{season.path}": f". settings/ players/ players/{entry}/ adjustments/ deciders/ "
        "schedule/ schedule/add/ schedule/rounds/1/ results/ night/ night/sheet/ finals/ files/",
    }
    return [final, *(top + p.strip(".") for top, parts in under.items() for p in parts.split())]


if __name__ == "__main__":
    command = [sys.executable, str(Path(sys.argv[1]).resolve() / "manage.py")]
    with (
        tempfile.TemporaryDirectory() as data,
        Server(Path(data), command=command, PYTHONPATH="") as server,
    ):
        keys = {"passwords": PASSWORDS, "tokens": {}, "play_on": {}}
        api, questions, in_full = Asker(server, {}), [], set()
        first = {"username": "organiser", "password": PASSWORDS["organiser"]}
        first["secret"] = server.output.partition("/account/start/")[2].partition("/")[0]
        first["club"] = {"name": "Riverside (simulated)"}
        hand_out("organiser", post("account/first-run/", who="fan", **first)["token"])
        post("clubs/1/", method="PATCH", time_zone="Australia/Melbourne")
        players = [post("players/", club=1, name=name)["id"] for name in NAMES]
        ada, bram, cleo, dov, esme, finn = players
        hockey = post("leagues/", club=1, name="Tuesdays", game="hockey")["id"]
        footy = post("leagues/", club=1, name="Thursdays", game="footy")["id"]

        accounts()
        finished_with_a_shoot_out()
        imported()
        cups()
        running, live = in_play()
        withdrawals()
        closed = closed_after_a_decider()
        friendlies()
        private_club()
        # Last, as it revokes a token that the steps before it use.
        keys["play_on"]["a reset link"] = keys["play_on"].pop("a reset link")
        questions += [f"{who} account/" for who in keys["tokens"] if "link" not in who]
        questions += [f"organiser {path}" for path in paths((1, running.id, closed.id))]
        save(HERE, server, api, keys, questions, pages(running, live))
