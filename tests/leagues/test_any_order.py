"""The same results give the same table, form, ratings and champion, however they were entered."""

from dataclasses import dataclass, replace
from itertools import permutations

from django.db import transaction
from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    precondition,
    rule,
    run_state_machine_as_test,
)

from clubs.services import change_club, create_club
from leagues.seasons.entries import enter_many
from stats.worker import settle
from tests.support.club import result
from tests.support.seasons import season_of

NAMES = ("Ada", "Bram", "Cleo", "Dov")
ZONES = ("Europe/London", "America/Los_Angeles", "Pacific/Auckland", "Asia/Kolkata")
# Few, so that results share a day, and near midnight, so that a zone changes the day of a time.
DATES = [f"2020-11-0{day}{clock}" for day in (3, 4) for clock in ("", "T00:20Z", "T23:40Z")]


@dataclass(frozen=True)
class Card:
    home: str
    away: str
    round: int | None
    score: tuple[int, int] | str
    played_at: str
    void: bool = False


scores = st.tuples(st.integers(0, 2), st.integers(0, 2)) | st.sampled_from(["home", "away"])
dates = st.sampled_from(DATES[:1] * 3 + DATES)
cards = st.builds(
    lambda pair, *rest: Card(*pair, *rest),
    st.sampled_from(list(permutations(NAMES, 2))),
    st.sampled_from([None, None, 1, 2]),
    scores,
    dates,
)


class Book:
    """One club's season, written through the API."""

    def __init__(self, api, organiser, names):
        self.api, self.club = api, create_club(organiser, "Riverside", time_zone="Europe/Berlin")
        season = season_of(organiser, self.club, [])
        self.ids = {e.player.name: e.player_id for e in enter_many(organiser, season, [], names)}
        self.season = f"seasons/{season.id}"

    def send(self, method, path, **body):
        answer = getattr(self.api, method)(f"/api/v1/{path}/", body)
        assert answer.status_code in (200, 201), answer.json()
        return answer.json()

    def add(self, card, **more):
        sides = {"home": self.ids[card.home], "away": self.ids[card.away]}
        return self.send("post", f"{self.season}/matches", **sides, round=card.round, **more)["id"]

    def report(self, match, score, **more):
        said = {"forfeit": score} if isinstance(score, str) else {"score": result(*score)["score"]}
        self.send("post", f"matches/{match}/result", **said, **more)

    def outcome(self):
        self.api.post(f"/api/v1/{self.season}/close/", {"early": True})
        settle()
        names = {pk: name for name, pk in self.ids.items()}
        rated = self.send("get", f"clubs/{self.club.id}/stats")["ratings"]
        return {
            "table": [
                row | {"player": 0} for row in self.send("get", f"{self.season}/table")["rows"]
            ],
            "ratings": {row["name"]: row | {"player": 0} for row in rated},
            "champion": names.get(self.send("get", self.season)["champion"]),
        }


def forms_by_date(counted):
    """The form of each player whose days alone settle it, worked out without the product."""
    forms = {}
    for name in NAMES:
        own = sorted((c for c in counted if name in (c.home, c.away)), key=lambda c: c.played_at)
        if len({card.played_at[:10] for card in own}) == len(own):
            forms[name] = [letter(card, "home" if card.home == name else "away") for card in own]
    return forms


def letter(card, side):
    if isinstance(card.score, str):
        return "L" if card.score == side else "W"
    scored, conceded = card.score if side == "home" else card.score[::-1]
    return "W" if scored > conceded else "L" if scored < conceded else "D"


class Typist(RuleBasedStateMachine):
    """Enters cards in any order, and keeps in `held` what each match should now say."""

    def __init__(self, api, organiser):
        super().__init__()
        self.api, self.organiser, self.held = api, organiser, {}
        self.savepoint = transaction.savepoint()
        self.book = Book(api, organiser, NAMES)

    def pick(self, index, *, void=False):
        matches = [match for match, card in self.held.items() if card.void == void]
        return matches[index % len(matches)]

    def any_counts(self):
        return any(not card.void for card in self.held.values())

    @initialize(first=st.lists(cards, min_size=4, max_size=6))
    def begin(self, first):
        for card in first:
            self.enter(card, dated_by_fixture=False)

    @rule(card=cards, dated_by_fixture=st.booleans())
    def enter(self, card, dated_by_fixture):
        if dated_by_fixture:
            match = self.book.add(card, starts_at=card.played_at)
            self.book.report(match, card.score)
        else:
            match = self.book.add(card)
            self.book.report(match, card.score, played_at=card.played_at)
        self.held[match] = card

    @precondition(any_counts)
    @rule(index=st.integers(0, 20), score=scores)
    def correct_the_score(self, index, score):
        self.book.report(match := self.pick(index), score, reason="Misread")
        self.held[match] = replace(self.held[match], score=score)

    @precondition(any_counts)
    @rule(index=st.integers(0, 20), played_at=dates)
    def correct_the_date(self, index, played_at):
        self.book.send("post", f"matches/{(match := self.pick(index))}/result", played_at=played_at)
        self.held[match] = replace(self.held[match], played_at=played_at)

    @precondition(any_counts)
    @rule(index=st.integers(0, 20))
    def repeat(self, index):
        card = self.held[match := self.pick(index)]
        self.book.report(match, card.score, played_at=card.played_at)

    @precondition(any_counts)
    @rule(index=st.integers(0, 20))
    def void(self, index):
        self.book.send("post", f"matches/{(match := self.pick(index))}/void")
        self.held[match] = replace(self.held[match], void=True)

    @precondition(lambda self: any(card.void for card in self.held.values()))
    @rule(index=st.integers(0, 20))
    def restore(self, index):
        self.book.send("delete", f"matches/{(match := self.pick(index, void=True))}/void")
        self.held[match] = replace(self.held[match], void=False)

    @rule(zone=st.sampled_from(ZONES))
    def move_the_club(self, zone):
        change_club(self.organiser, self.book.club, time_zone=zone)

    @rule()
    def let_the_workers_catch_up(self):
        settle()

    def teardown(self):
        """Compare with a club that never moved, and got each final card once, in reverse."""
        try:
            counted = [card for card in self.held.values() if not card.void]
            clean = Book(self.api, self.organiser, NAMES[::-1])
            for card in reversed(counted):
                clean.report(clean.add(card), card.score, played_at=card.played_at)
            found = self.book.outcome()
            assert found == clean.outcome()
            forms = {row["name"]: row["form"] for row in found["table"]}
            assert forms | forms_by_date(counted) == forms
        finally:
            transaction.savepoint_rollback(self.savepoint)


def test_any_order_with_corrections_voids_repeats_and_a_move_comes_out_the_same(api, organiser):
    # Shrinking a failure would take many minutes.
    few = settings(max_examples=10, stateful_step_count=14, phases=[Phase.generate])
    run_state_machine_as_test(lambda: Typist(api, organiser), settings=few)
