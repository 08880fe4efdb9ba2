"""Made the files beside it: two small simulated clubs, with what the first release could not store.

    PYTHONPATH=. .venv/bin/python tests/data/release-2/club/make.py

It uses the checkout that it is in. Backups and logs are still of format 1, with more tables and
events. Once released, the files stand for what users hold, so they are never made again to get a
test to pass. Their tokens, passwords and secret key open nothing else.

No question's answer may depend on when it is asked.
"""

import json
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from tests.releases.answers import Asker, signed_in, visitor
from tests.releases.saving import save
from tests.support.server import FLICKROLL, Server

HERE = Path(__file__).resolve().parent
LOG = json.loads((HERE.parents[1] / "format-1/hockey.json").read_text("utf-8"))
PASSWORDS = {"organiser": "felt and chalk 1", "ada": "felt and chalk 2", "bram": "felt and chalk 3"}
NAMES = ("Ada Voss", "Bram O'Neill", "Cléo Żuławska", "Dov, the Elder", "=Esme", "Finn 李")


def post(path, **body):
    return api.write(path, **body)


def score(home, away):
    return {"home": {"goals": home}, "away": {"goals": away}}


def ask(top, parts="."):
    questions.extend(f"organiser {top}{part.removeprefix('.')}" for part in parts.split())


def visit(top, parts="."):
    pages.extend(top + part.removeprefix(".") for part in parts.split())


def then(what, *steps):
    keys["play_on"][what] = steps


def hand_out(who, token):
    keys["tokens"][who] = token
    api.sessions[who] = visitor(token)


def secret_of(link):
    return link["url"].rstrip("/").rpartition("/")[2]


def submit(page, **fields):
    """One of the organiser's forms, for what the API does not offer."""
    csrf = "c" * 32
    headers = {"Cookie": f"{browser.headers['Cookie']}; csrftoken={csrf}", "X-CSRFToken": csrf}
    answer = browser.post(server.url + page, fields, headers=headers, allow_redirects=False)
    assert answer.status_code == 302, f"{page}: {answer.status_code}"


def edit_database(statement):
    with closing(sqlite3.connect(server.folder / "flickroll.sqlite3")) as database, database:
        database.execute(statement)


class Season:
    def __init__(self, name, entrants=(), club=1, game="hockey", **settings):
        self.league = post("leagues/", club=club, name=name, game=game)["id"]
        self.id = post("seasons/", league=self.league, name="2025", **settings)["id"]
        self.path = f"seasons/{self.id}/"
        for player in entrants:
            self.post("entries/", player=player, home_club="Leeds" if player < cleo else "")
        ask(self.path, ". entries/ matches/ table/ stages/ placings/ export.csv")

    def post(self, path, **body):
        return post(self.path + path, **body)

    def left(self, stage):
        listed = api.read(f"{self.path}matches/")["results"]
        return [m for m in listed if m["stage_number"] == stage and m["status"] != "finished"]

    def play(self, stage, day, leaving=0):
        """Whoever joined the club first wins, by more the further apart they joined."""
        while len(left := self.left(stage)) > leaving:
            post(f"matches/{left[0]['id']}/result/", score=by_rank(left[0]), played_at=day)


def by_rank(match):
    margin = match["away"] - match["home"]
    return score(max(margin, 0), max(-margin, 0))


def result_step(match, **body):
    return ["organiser", "POST", f"matches/{match['id']}/result/", body, {}]


def accounts():
    for name, player in (("ada", ada), ("bram", bram)):
        secret = secret_of(post("clubs/1/invites/", role="player", player=player))
        body = {"secret": secret, "username": name, "password": PASSWORDS[name]}
        hand_out(name, post("account/sign-up/", who="fan", **body)["token"])
    hand_out("reader", post("account/tokens/", name="A spreadsheet", read_only=True)["token"])
    member = next(m["id"] for m in api.read("clubs/1/members/")["results"] if m["player"] == bram)
    submit("/organise/clubs/1/run-by/", **{f"player{finn}": member})
    questions.extend(f"{who} account/" for who in keys["tokens"])
    ask("", "account/tokens/ clubs/1/members/")
    refused = {"error": {"code": "forbidden"}}
    then("a read-only token", ["reader", "POST", "players/", {"club": 1, "name": "Jo"}, refused])
    then("who may start a club", ["bram", "POST", "clubs/", {"name": "Bram's"}, refused])


def owners_settings():
    submit("/organise/server/accounts/", account="ada", action="make-owner")
    submit("/organise/server/club-policy/", who="owners", most_each=3)
    keys["owners"] = ["organiser", "ada"]


def an_open():
    """Two groups, a knock-out over two legs and a plate, on a day that lacks only its finals."""
    season = Season("The Open", players)
    first, second, third = ([{"stage": 1, "position": position}] for position in (1, 2, 3))
    groups = {"format": "round_robin", "groups": 2, "draw": "pots", "random_seed": 7}
    cup = {"format": "knockout", "legs": 2, "entrants": first + second}
    plate = {"format": "knockout", "name": "Plate", "entrants": third}
    season.post("seeding/", method="PUT", players=[bram, ada, *players[2:]])
    season.post("stages/", method="PUT", stages=[groups, cup, plate])
    season.post("day/", tables=2, minutes=20)
    # A day that is over gives no estimates, which go by the time of asking.
    edit_database("UPDATE leagues_night SET started_at = '2025-06-07 00:00:00'")
    season.play(1, "2025-06-07T10:30")
    tie = api.read(f"{season.path}stages/2/")["ties"][0]
    post(f"matches/{tie['matches'][0]}/result/", score=score(2, 1))
    post(f"matches/{tie['matches'][1]}/result/", score=score(2, 1), shootout={"home": 2, "away": 3})
    ask(f"matches/{tie['matches'][1]}/", ". events/ result/ log/?as=json log/?as=notation")
    for match in season.left(2):
        post(f"matches/{match['id']}/result/", score=by_rank(match))
    season.post("day/", method="PATCH", away=[finn])
    (final,), (plate_final,) = season.left(2), season.left(3)
    ask(season.path, "day/ night/ seeding/ finals/ calendar.ics")
    visit(f"/{season.path}", ". day/")
    visit(f"/organise/{season.path}", "stages/ desk/")
    then(
        "a day's finals",
        ["organiser", "PATCH", f"{season.path}day/", {"back": [finn]}, {"matches_left": 2}],
        result_step(plate_final, score=score(1, 0)),
        result_step(final, score=score(1, 1), shootout={"home": 4, "away": 5}),
        ["fan", "GET", season.path, None, {"champion": final["away"]}],
        ["fan", "GET", f"{season.path}day/", None, {"finished": True}],
    )
    return season


def a_swiss():
    points = {"win": 3, "draw": 1, "loss": 0, "shootout_win": 2, "shootout_loss": 1}
    season = Season("The Swiss", players[:5], points=points, bye_score=[2, 0])
    swiss = {"format": "swiss", "rounds": 3, "tiebreaks": ["buchholz", "scored"]}
    season.post("stages/", method="PUT", stages=[swiss])
    byes = [{"player": esme, "worth": "draw"}]
    season.post("stages/1/rounds/", pairs=[[ada, bram], [cleo, dov]], byes=byes)
    level, voided = (f"matches/{match['id']}/" for match in season.left(1))
    shoot_out = {"score": score(1, 1), "shootout": {"home": 3, "away": 2}}
    post(f"{level}result/", played_at="2025-04-01", **shoot_out)
    post(f"{level}result/", played_at="2025-04-05T19:30")
    post(f"{voided}result/", score=score(9, 0), played_at="2025-04-05")
    post(f"{voided}void/", replay=True, reason="The wrong table")
    season.play(1, "2025-04-05")
    season.post("stages/1/rounds/")
    season.play(1, "2025-04-06")
    season.post("adjustments/", player=dov, points=-1, reason="Late")
    ask(season.path, "adjustments/ calendar.ics")
    ask("", f"{level}events/ {level}result/ {voided}result/")
    visit(f"/{season.path}")
    then(
        "a Swiss round",
        ["organiser", "POST", f"{season.path}stages/1/rounds/", {}, {}],
        ["fan", "GET", f"{season.path}stages/1/", None, {"rounds_paired": 3, "byes": [{}] * 3}],
    )


def divisions():
    season = Season("The League", players)
    upper = {"name": "Premier", "players": [bram, cleo, finn], "down": 1, "play_off_down": 1}
    lower = {"name": "First", "players": [ada, dov, esme], "up": 1, "play_off_up": 1}
    season.post("divisions/", method="PUT", divisions=[upper, lower])
    season.play(1, "2024-02-06")
    season.play(2, "2024-03-05")
    choices = {"leavers": [esme], "new_names": ["Gwen Newcomer"], "name": "2026"}
    key = season.post("divisions/next/", **choices)["key"]
    season.post("divisions/next/", key=key, **choices)
    following = f"seasons/{season.id + 1}/"
    post(f"leagues/{season.league}/season-order/", method="PUT", seasons=[season.id, season.id + 1])
    match = api.read(f"{following}matches/")["results"][0]
    ask(season.path, "divisions/ divisions/rows.csv")
    ask(following, ". divisions/ matches/")
    ask("", f"leagues/{season.league}/ players/{ada}/divisions/")
    visit("/", f"{season.path} organise/{following}divisions/")
    then(
        "divisions",
        ["organiser", "POST", f"{season.path}divisions/next/", {"key": key}, {"error": {}}],
        result_step(match, score=score(1, 0)),
        ["fan", "GET", f"{following}table/", None, {"matches": 1}],
    )
    return season


def teams():
    season = Season("The Teams", team_games=2)
    squads = {}
    for name, squad in {"Rovers": [ada, cleo, esme], "Ünited": [bram, dov, finn]}.items():
        squads[season.post("squads/", name=name, players=squad, captain=squad[0])["team"]] = squad
    season.post("schedule/", legs=2, starts_at="2025-09-02T19:30", every_days=7)
    played, coming = season.left(1)
    one, other = (f"team-matches/{match['id']}/" for match in (played, coming))
    for side in ("home", "away"):
        post(f"{one}line-up/", method="PUT", side=side, players=squads[played[side]][:2])
    for game, goals in zip(api.read(one)["games"], (score(2, 1), score(0, 0)), strict=True):
        post(f"matches/{game['match']}/result/", score=goals)
    post(f"{one}substitution/", method="PUT", side="home", game=2, player=squads[played["home"]][2])
    post(f"{other}line-up/", method="PUT", side="home", players=[squads[coming["home"]][2], None])
    # The other side's line-up is still a secret.
    questions.append(f"fan {other}")
    ask("", f"{one} {other} matches/{played['id']}/events/ players/{played['home']}/")
    ask(season.path, "squads/ matches/?stage=game")
    visit("/", f"{season.path} matches/{played['id']}/ organise/{other}")
    captain = "ada" if ada in squads[coming["away"]] else "bram"
    line_up = {"side": "away", "players": squads[coming["away"]][:2]}
    games = {"games": [{"forfeit": None}, {"forfeit": "home"}]}
    then("a captain's line-up", [captain, "PUT", f"{other}line-up/", line_up, games])


def a_circuit(ended, running):
    events = [{"season": ended.id, "weight": 1.5}, {"season": running.id, "weight": 1}]
    scoring = {"scale": [10, 6, 3, 1], "best": 2, "decay_months": 12, "decay_percent": 50}
    circuit = post("circuits/", club=1, name="The Tour", events=events, **scoring)
    path = f"circuits/{circuit['id']}/"
    ask(path, ". ranking/?on=2024-06-30 ranking/?on=2025-06-30 ranking/parts.csv?on=2025-06-30")
    visit("/", f"{path} organise/{path}")
    both = {"events": [{"ended": True}, {"ended": True}]}
    then("a circuit", ["fan", "GET", f"{path}ranking/?on=2099-01-01", None, both])


def imported():
    season = Season("Thursdays", game="footy")
    lines = [
        "day,first,second,score",
        "2025-05-06,A. Voss,Bram O'Neill,12.10 (82)-9.3 (57)",
        "2025-05-13,Gus Leaver,A. Voss,60-71",
        "2025-05-20,Bram O'Neill,The Finn,40-40",
        "2025-05-22,The Finn,A. Voss,57-82",
    ]
    columns = {"date": "day", "home": "first", "away": "second", "score": "score"}
    told = {"columns": json.dumps(columns), "names": json.dumps({"A. Voss": NAMES[0]})}
    season.post("import/", file="\n".join(lines), **told)
    named = {each["name"]: each["id"] for each in api.read("players/?club=1")["results"]}
    post(f"players/{named['The Finn']}/merge/", into=finn)
    post(f"players/{named['Gus Leaver']}/anonymise/")
    season.post("deciders/", players=[finn, bram], reason="A coin")
    first = api.read(f"{season.path}matches/")["results"][0]["id"]
    post(f"matches/{first}/result/", played_at="2025-05-07", reason="It was the Wednesday")
    questions.append(f"fan players/{named['The Finn']}/")
    ask(season.path, "deciders/ export.xlsx")
    longer = {"file": "\n".join([*lines, "2025-05-27,The Finn,A. Voss,50-44"])}
    then(
        "the same file, a line longer",
        ["organiser", "POST", f"{season.path}import/", longer, {"new_players": []}],
        ["fan", "GET", f"{season.path}table/", None, {"matches": 5, "rows": [{}] * 4}],
        ["fan", "GET", f"matches/{first}/", None, {"played_on": "2025-05-07"}],
    )


def in_play():
    match = post("matches/", club=1, game="hockey", home=cleo, away=finn, rules=LOG["rules"])["id"]
    path = f"matches/{match}/"
    hand_out("link", api.read(f"{path}scoring-link/")["key"])
    post(f"{path}events/", who="link", expected_version=0, events=LOG["events"][:20])
    post(f"{path}clock/", who="link", period=1, elapsed=95, running=False)
    questions.append(f"link {path}state/")
    ask(path, ". scoring-link/ clock/ events/ plays.csv")
    visit("/", f"{path} score/{match}/")
    # Bram may record it only as the member who runs Finn.
    one = {"expected_version": 20, "events": LOG["events"][20:21]}
    rest = {"expected_version": 21, "events": LOG["events"][21:]}
    then(
        "a live match",
        ["bram", "POST", f"{path}events/", one, {"version": 21}],
        ["link", "POST", f"{path}events/", rest, {"status": "finished"}],
        ["fan", "GET", f"{path}clock/", None, {"clock": {"in_play": False}}],
    )


def a_private_club():
    club = post("clubs/", name="Back Room (simulated)", public=False)["id"]
    pair = [post("players/", club=club, name=name)["id"] for name in ("Hana", "Ivo")]
    season = Season("Quiet", pair, club)
    season.post("stages/", method="PUT", stages=[{"format": "double_elimination"}])
    season.post("stages/1/draw/")
    season.play(1, "2025-11-01")
    feed = api.read(f"{season.path}calendar/")["url"].partition("/api/v1/")[2]
    questions.append(f"fan {feed}")
    questions.extend(f"{who} {season.path}" for who in ("fan", "ada", "reader"))


if __name__ == "__main__":
    with (
        tempfile.TemporaryDirectory() as data,
        Server(Path(data), command=[*FLICKROLL]) as server,
    ):
        keys = {"passwords": PASSWORDS, "tokens": {}, "play_on": {}}
        api, questions, pages = Asker(server, {}), [], ["/clubs/1/", "/organise/clubs/1/"]
        founder = {"username": "organiser", "password": PASSWORDS["organiser"]}
        founder["secret"] = server.output.partition("/account/start/")[2].partition("/")[0]
        founder["club"] = {"name": "Riverside (simulated)", "time_zone": "Australia/Melbourne"}
        hand_out("organiser", post("account/first-run/", who="fan", **founder)["token"])
        browser = signed_in(server, "organiser", PASSWORDS["organiser"])
        players = [post("players/", club=1, name=name)["id"] for name in NAMES]
        ada, bram, cleo, dov, esme, finn = players

        accounts()
        the_open = an_open()
        a_swiss()
        a_circuit(divisions(), the_open)
        teams()
        imported()
        in_play()
        a_private_club()
        owners_settings()
        ask("", "clubs/ players/ leagues/ seasons/ circuits/ clubs/1/stats/?game=hockey")
        ask(f"players/{ada}/", "stats/?game=hockey stats/?game=footy ratings/?game=hockey")
        refused = [q for q in questions if "organiser " in q and api.ask(q)["status"] != 200]
        assert not refused, f"These would hold later releases to nothing: {refused}"
        save(HERE, server, api, keys, questions, pages)
