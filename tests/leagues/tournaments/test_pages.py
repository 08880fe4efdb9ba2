"""The organiser's pages of a tournament."""

import pytest
from django.utils.html import strip_tags
from msgspec import convert, to_builtins

from competition.stage import StageRules
from leagues.models import League
from stats.worker import settle
from tests.leagues.running import Running
from tests.leagues.tournaments.open import GROUPS, Open, knockout, positions
from tests.support.forms import signed_in

PLATE = knockout(3, 4, name="Plate")


class Pages:
    def __init__(self, organiser, run):
        self.client, self.root = signed_in(organiser), f"/organise/seasons/{run.id}/"

    def read(self, path=""):
        return self._words(self.client.get(self.root + path, follow=True))

    def post(self, path, **fields):
        return self._words(self.client.post(self.root + path, fields, follow=True))

    def save(self, path, **changes):
        """Send the page's form as it opens, but for `changes`."""
        form = self.client.get(self.root + path).context["form"]
        held = {field.name: field.value() for field in form}
        return self.post(path, **{n: v for n, v in (held | changes).items() if v is not None})

    @staticmethod
    def _words(page):
        assert page.status_code == 200
        return " ".join(strip_tags(page.text).split())


@pytest.fixture
def start(api, club, organiser):
    def start(*arguments, **settings):
        run = Open(api, club, *arguments, **settings)
        return run, Pages(organiser, run)

    return start


def rules_of(run):
    return [stage.rules for stage in run.season.stages.all()]


def test_a_league_is_offered_nothing_of_tournaments(api, club, organiser):
    run = Running(api, club)
    pages = Pages(organiser, run)
    for finals in (False, True):
        if finals:
            run.make(f"seasons/{run.id}/finals/", system="knockout")
        for path in ("", "players/", "schedule/", "results/", "finals/"):
            words = pages.read(path)
            assert "Club night" in words
            assert not any(word in words for word in ("Stages", "Desk", "home club"))


def test_a_refused_list_starts_nothing(club, organiser):
    fields = {"game": "hockey", "name": "Open", "names": "Ada, Leeds", "tables": 2, "hours": 3}
    page = signed_in(organiser).post(f"/organise/clubs/{club.id}/tournament/", fields)
    assert "at least two players" in page.text
    assert not (League.objects.exists() or club.players.exists())


def test_formats_say_when_they_end_and_when_nothing_fits(start):
    run, pages = start(4, {"format": "round_robin"})
    words = pages.read("format/?tables=2&hours=2&minutes=30&starts=10:00")
    assert "The top two meet again. Matches each3 to 4 (7 in all) Ends about12:00 (2 h)" in words
    assert "Nothing fits" in pages.read("format/?tables=1&hours=1&minutes=30")
    assert "greater than or equal to 1" in pages.read("format/?tables=0")
    assert "not among those for 4 players" in pages.post("format/", format="groups-4")
    pages.post("format/", format="all-twice")
    assert len(run.draw().to_play(1)) == 12


def test_a_draw_is_seeded_and_swapped_before_and_after_it_is_made(api, club, start):
    run, pages = start(6, GROUPS, knockout(1, 2))
    draw = "stages/1/draw/"
    assert "Group A Ada Seed 1 Dov Seed 4 Esme Seed 5" in pages.read(draw)
    assert "Tick the two" in pages.post(draw, action="swap", players=run.ids("Ada"))
    assert "Group A Bram Seed 2 Dov" in pages.post(draw, action="swap", players=run.ids("Ada Bram"))
    assert not run.to_play(1)
    pages.post(draw, action="draw")
    assert run.groups()["A"] == "Bram Dov Esme"
    seeds = {f"seed_{player}": seed for seed, player in enumerate(run.names, start=1)}
    pages.post(draw, action="seed", **seeds | {f"seed_{run.ids('Finn')[0]}": 1})
    assert run.groups() == {"A": "Finn Cleo Dov", "B": "Ada Bram Esme"}
    assert len(run.to_play(1)) == 6

    assert "Seed by rating" not in pages.read(draw)
    esme, ada = run.ids("Esme Ada")
    friendly = run.make("matches/", club=club.id, game="hockey", home=esme, away=ada)["id"]
    run.make(f"matches/{friendly}/result/", score={"home": {"goals": 3}, "away": {"goals": 0}})
    settle()
    pages.post(draw, action="rating")
    assert run.stage(1)["entrants"] == run.ids("Esme Ada Finn Bram Cleo Dov")
    assert "Seeded at random" in pages.post(draw, action="random")
    run.seeds_win(1)
    assert "Play has begun" in pages.post(draw, action="random")


def test_stages_are_added_changed_and_removed(start):
    run, pages = start(8, GROUPS, knockout(1, 2))
    pages.save("stages/new/", third_place=True, rounds=9)
    assert rules_of(run)[2] == convert(PLATE | {"third_place": True}, StageRules)
    pages.save("stages/new/", name="Bowl", format="swiss", source="3", first=3, last=4, rounds=1)
    assert "“Bowl” takes its players" in pages.post("stages/3/", action="remove")
    pages.post("stages/2/", action="remove")
    assert to_builtins(rules_of(run)[2].entrants) == positions(3, 4, stage=2)
    pages.save("stages/2/", first=1, last=3, best=1, legs=2)
    assert to_builtins(rules_of(run)[1].entrants) == positions(1, 2) + positions(3, best=1)
    assert "1st to 3rd in each group of “Groups”, but only the best 1" in pages.read("stages/")


def test_saving_a_stage_untouched_changes_nothing(start):
    by_group = {"format": "knockout", "entrants": positions(1, 2, group="A"), "extra_time": False}
    swiss = {"format": "swiss", "entrants": positions(3, 4), "bye_score": [2, 1], "title": False}
    run, pages = start(8, GROUPS | {"draw": "pots"}, by_group, swiss)
    before = rules_of(run)
    for begun in (False, True):
        if begun:
            run.draw().seeds_win(1)
        for number in (1, 2, 3):
            assert "is saved" in pages.save(f"stages/{number}/")
        assert rules_of(run) == before


def test_a_swiss_round_is_paired_with_absentees_taken_back_and_paired_by_hand(start):
    run, pages = start(5, {"format": "swiss", "rounds": 2})
    path = "stages/1/round/"
    words = pages.post(path, action="pair", players=run.ids("Ada Bram"))
    assert "Esme has a bye" in words and "Pair round 2" not in words
    assert "results still to come" in pages.read(path)
    pages.post(path, action="unpair")
    ada, bram, cleo = run.ids("Ada Bram Cleo")
    assert "Match 1 needs two sides" in pages.post(path, action="by_hand", **{f"match_{ada}": 1})
    by_hand = {f"match_{ada}": 1, f"match_{cleo}": 1, f"bye_{bram}": "draw"}
    assert "Bram has a bye, worth a draw" in pages.post(path, action="by_hand", **by_hand)
    assert [str(match) for match in run.to_play(1)] == ["Ada v Cleo"]
    run.seeds_win(1)
    assert "Pair round 2" in pages.read() and "Take back" not in pages.read("stages/")


def test_a_decider_across_groups_lets_the_knock_out_be_drawn(start):
    final = {"format": "knockout", "entrants": positions(1) + positions(2, best=1)}
    run, pages = start(4, GROUPS, final)
    run.draw()
    run.report("Ada Dov", 1, 0)
    run.report("Bram Cleo", 1, 0)
    assert "A decider is needed" in pages.read()
    assert "Groups: across the groups Needed to go on" in pages.read("deciders/")
    cleo, dov = run.ids("Cleo Dov")
    key = f"tie1-{cleo}-{dov}"
    pages.post("deciders/", **{key: "", f"{key}-place_1": cleo, f"{key}-place_2": dov})
    assert run.stage(2)["entrants"] == run.ids("Ada Bram Cleo")


def test_lists_keep_the_stages_apart_and_points_are_adjusted_in_any(start):
    run, pages = start(
        6, GROUPS, {"format": "round_robin", "name": "Top", "entrants": positions(1)}
    )
    run.draw()
    assert "Group A, round 1" in pages.read("results/")
    run.seeds_win(1)
    schedule, results = pages.read("schedule/"), pages.read("results/")
    assert "Groups, round 1" in schedule and "Top, round 1" in schedule
    assert "Add one match" not in schedule and "Enter a result" not in results
    assert "Top: Round 1" in results
    assert "Add a stage" in pages.read("finals/")
    change = {"stage": 2, "points": -1, "reason": "Late"}
    assert "not in stage 2" in pages.post("adjustments/", player=run.ids("Finn"), **change)
    pages.post("adjustments/", player=run.ids("Ada"), **change)
    assert run.groups(2) == {"A": "Bram Ada"}


def test_late_arrivals_and_leavers_are_told_what_happens(start):
    run, pages = start(6, GROUPS, knockout(1))
    run.draw().report("Ada Dov", 1, 0)
    assert "Zed York" in pages.post("players/", names="Zed, York")
    assert "Zed" in run.groups()["A"]
    entry = run.season.entries.get(player=run.players["Ada"])
    leaving = pages.read(f"players/{entry.id}/")
    assert "Dov" in leaving and "Bram" not in leaving


def test_closing_early_never_places_the_unbeaten_below_the_beaten(start):
    run, pages = start(8, GROUPS, knockout(1, 2), PLATE)
    run.draw().seeds_win(1)
    assert "once it has a champion" in pages.read("stages/")
    run.seeds_win(2)
    winner, loser = run.pairs(3)[0].split()
    run.report(f"{winner} {loser}", 1, 0)
    assert "Close it early" in pages.read("stages/")
    assert "The tournament is closed" in pages.post("stages/", action="close_early")
    places = {name: place for place, name in run.placings()}
    assert (places["Ada"], places[winner], places[loser]) == (1, 5, 6)
    assert "Close it early" in pages.post("stages/", action="reopen")


def test_the_settings_that_are_tucked_away_are_saved_and_shown_again(api, club, organiser):
    run = Running(api, club)
    pages = Pages(organiser, run)
    rules = {f"rules-{name}": value for name, value in run.season.rules.items()}
    assert "Set a cap" in pages.save("settings/", cap_to_nil=True, **rules)
    more = {"shootout_win": 2, "shootout_loss": 1, "bye_for": 2, "head_to_head_again": True}
    pages.save("settings/", preset="fistf", margin_cap=5, cap_to_nil=True, **more, **rules)
    assert "2 for its winner and 1 for its loser" in pages.save("settings/", **rules)
    season = run.season
    assert (season.bye_score, season.cap_to_nil, season.head_to_head_again) == ([2, 0], True, True)
    pages.save("settings/", shootout_win="", shootout_loss="", bye_for="", **rules)
    assert (run.season.points, run.season.bye_score) == ({"win": 3, "draw": 1, "loss": 0}, None)
