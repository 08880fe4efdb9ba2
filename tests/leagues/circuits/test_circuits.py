from datetime import date, timedelta

import pytest
from django.utils import timezone

from clubs.services import create_player
from flickroll.owner.club_removal import delete_club
from leagues.circuits.models import Circuit
from leagues.circuits.ranking import months_between
from leagues.finals.services import close_season
from leagues.results.outcome import Outcome
from leagues.results.services import report_result
from leagues.seasons.schedule import schedule
from stats.worker import settle
from tests.dashboard.support import page_at, text_of
from tests.support.club import result
from tests.support.forms import post_form, signed_in
from tests.support.seasons import beat, season_of


class Tour:
    def __init__(self, api, organiser, club):
        self.api, self.user, self.club, self.players = api, organiser, club, {}
        made = api.post("/api/v1/circuits/", {"club": club.id, "name": "Tour"})
        self.id, self.events = made.json()["id"], []

    def season(self, names):
        for name in set(names.split()) - self.players.keys():
            self.players[name] = create_player(self.user, self.club, name)
        return season_of(self.user, self.club, [self.players[name] for name in names.split()])

    def event(self, order, weight=1, day=None, *, ended=True):
        """A league in which everyone beats those after them in `order`."""
        season, names = self.season(order), order.split()
        for fixture in schedule(self.user, season):
            won = names.index(fixture.match.home.name) < names.index(fixture.match.away.name)
            score = Outcome(result(int(won), int(not won))["score"])
            report_result(self.user, fixture.match, score, played_at=day)
        if ended:
            close_season(self.user, season)
        self.events.append({"season": season.id, "weight": weight})
        assert self.change(events=self.events).status_code == 200
        return season

    def change(self, **settings):
        return self.api.patch(f"/api/v1/circuits/{self.id}/", settings)

    def ranking(self, query=""):
        return self.api.get(f"/api/v1/circuits/{self.id}/ranking/{query}").json()

    def totals(self, query=""):
        settle()
        return [(row["name"], row["total"]) for row in self.ranking(query)["rows"]]


@pytest.fixture
def tour(api, organiser, club):
    return Tour(api, organiser, club)


def test_adas_best_two_make_61_and_her_10_is_shown_as_dropped(tour, api, client):
    tour.event("Ada Bram")
    tour.event("Bram Cleo Dov Esme Ada")
    tour.event("Cleo Ada", weight=2)
    tour.event("Esme Dov", ended=False)
    tour.change(best=2)
    assert tour.totals()[:3] == [("Cleo", 68), ("Ada", 61), ("Bram", 43)]
    page = text_of(page_at(client, f"/circuits/{tour.id}/"))
    assert "Cleo leads with 68, after 3 of 4 events." in page
    assert "25 + 36 (dropped: 10)" in page
    page = text_of(page_at(client, f"/circuits/{tour.id}/players/{tour.players['Ada'].id}/"))
    assert "2nd in Tour, with 61." in page
    assert "Dropped 5th 10 10" in page and "2nd 18 × 2 36" in page
    assert "Cleo leads with 68" in text_of(page_at(client, f"/clubs/{tour.club.id}/"))
    assert ",5,10,10.0,False" in api.get(f"/api/v1/circuits/{tour.id}/ranking/parts.csv").text


def test_it_follows_a_correction_a_merge_anonymising_and_a_reopened_season(tour, api):
    first, second = tour.event("Ada Bram"), tour.event("Adda Cleo")
    assert tour.totals() == [("Ada", 25), ("Adda", 25), ("Bram", 18), ("Cleo", 18)]
    ada, adda, bram, cleo = (tour.players[name] for name in ("Ada", "Adda", "Bram", "Cleo"))
    beat(first, bram, 1, 0, ada)
    assert not tour.ranking()["up_to_date"]
    api.post(f"/api/v1/players/{adda.id}/merge/", {"into": ada.id})
    api.post(f"/api/v1/players/{cleo.id}/anonymise/")
    assert tour.totals()[:2] == [("Ada", 43), ("Bram", 25)]
    assert tour.ranking()["up_to_date"] and "Cleo" not in str(tour.ranking())
    api.post(f"/api/v1/seasons/{second.id}/reopen/")
    assert tour.totals() == [("Bram", 25), ("Ada", 18)]


def test_whoever_never_turned_up_gets_nothing(tour, api):
    season = tour.season("Ada Bram Cleo")
    schedule(tour.user, season)
    entry = season.entries.get(player=tour.players["Cleo"])
    api.post(f"/api/v1/seasons/{season.id}/entries/{entry.id}/withdrawal/", {"policy": "award"})
    beat(season, tour.players["Ada"], 1, 0, tour.players["Bram"])
    close_season(tour.user, season)
    tour.change(events=[{"season": season.id}])
    assert tour.totals() == [("Ada", 25), ("Bram", 18)]


def test_an_event_fades_from_the_day_of_its_last_match(tour):
    today = timezone.now().date()
    tour.event("Ada Bram", day=today - timedelta(400))
    tour.event("Bram Ada", day=today - timedelta(10))
    tour.change(decay_months=12)
    assert tour.totals() == [("Bram", 34), ("Ada", 30.5)]
    assert tour.totals(f"?on={today - timedelta(100)}") == [("Ada", 25), ("Bram", 18)]
    assert tour.totals(f"?on={today + timedelta(380)}") == [("Bram", 12.5), ("Ada", 9)]
    assert [months_between(date(2030, 3, 4), date(2031, 3, day)) for day in (3, 4)] == [11, 12]


def test_it_seeds_the_next_draw_without_waiting_for_a_worker(tour, api, organiser):
    tour.event("Cleo Ada Bram")
    season = tour.season("Esme Bram Dov Ada")
    api.put(f"/api/v1/seasons/{season.id}/stages/", {"stages": [{"format": "knockout"}]})
    browser = signed_in(organiser)
    assert "Seed by Tour" in browser.get(f"/organise/seasons/{season.id}/stages/1/draw/").text
    post_form(browser, {"season": str(season.id)}, f"/organise/circuits/{tour.id}/seed/")
    assert [entry.player.name for entry in season.entries.by_seed()] == [
        *("Ada", "Bram", "Esme", "Dov")
    ]
    begun = api.post(f"/api/v1/circuits/{tour.id}/seeding/", {"season": tour.events[0]["season"]})
    assert begun.status_code == 409


def test_the_form_saves_a_circuit_and_names_what_is_wrong(tour, api, organiser):
    season, browser = tour.season("Ada Bram"), signed_in(organiser)
    form = {"name": "Year", "least_events": "2", "decay_percent": "50", "seasons": str(season.id)}
    form[f"weight_{season.id}"] = "1.5"

    def send(scale):
        return post_form(browser, form | {"scale": scale}, f"/organise/circuits/{tour.id}/").text

    assert "“x” is not a whole number" in send("3, x")
    assert "2nd place cannot be worth more than 1st" in send("1 3")
    assert "Year is saved" in send("3; 2,1")
    saved = api.get(f"/api/v1/circuits/{tour.id}/").json()
    assert (saved["scale"], saved["events"]) == ([3, 2, 1], [{"season": season.id, "weight": 1.5}])
    assert tour.change(events=[{"season": season.id}] * 2).status_code == 422
    assert api.delete(f"/api/v1/seasons/{season.id}/").status_code == 204
    assert tour.ranking()["events"] == []


def test_a_club_with_a_circuit_and_no_play_can_be_deleted(tour, organiser, club):
    tour.change(events=[{"season": tour.season("Ada Bram").id}])
    delete_club(organiser, club)
    assert not Circuit.objects.exists()


def test_an_event_of_a_players_circuit_cannot_turn_into_a_team_season(tour, api):
    empty = tour.season("")
    tour.change(events=[{"season": tour.season("Ada Bram").id}, {"season": empty.id}])
    refused = api.patch(f"/api/v1/seasons/{empty.id}/", {"team_games": 4})
    assert refused.status_code == 409 and "Tour cannot rank both" in refused.text
