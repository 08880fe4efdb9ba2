"""The bulk writes leave the same rows as the ORM's own."""

from django.apps import apps
from django.db import connection, transaction

from clubs.models import Player
from leagues.models import Fixture
from leagues.nights.services import start_night
from leagues.seasons.schedule import schedule
from matches.models import Match
from matches.services import new_match
from matches.when import When
from stats.worker import settle
from tests.support.seasons import beat, season_of
from web import bulk


def test_a_new_row_is_the_constructors_with_defaults_of_its_own(organiser, club, players):
    given = {"season": season_of(organiser, club, players), "round": 3, "starts": When.now()}
    one, two, usual = bulk.new_row(Fixture, **given), bulk.new_row(Fixture), Fixture(**given)
    assert one.uid != two.uid
    assert one.season is given["season"]
    assert vars(one) | {"uid": usual.uid, "_state": usual._state} == vars(usual)


def test_rows_are_read_back_as_they_were_saved_across_statements(club, players, monkeypatch):
    monkeypatch.setattr(bulk, "_VALUES_AT_ONCE", 100)
    matches = [new_match(club, "hockey", *players[:2], {"periods": 1 + n // 4}) for n in range(11)]
    bulk.insert_all(matches)
    for match in matches[3:6]:
        match.score, match.played_at = {"home": match.id}, When.now().at
    bulk.update_all(matches, ["score", "played_at"])
    columns = [field.attname for field in Match._meta.concrete_fields]
    assert list(Match.objects.values_list(*columns)) == [
        tuple(getattr(match, name) for name in columns) for match in matches
    ]
    assert Match.objects.filter(score__isnull=True).count() == 8


def test_a_column_may_be_the_same_in_every_row_or_in_some(club, players):
    matches = [new_match(club, "hockey", *players[:2]) for _ in range(3)]
    matches[1].simulated, matches[2].winner = not club.simulated, "home"
    bulk.insert_all(matches)
    stored = Match.objects.values_list("simulated", "winner", "played_timed", "forfeit")
    assert list(stored) == [(m.simulated, m.winner, True, None) for m in matches]


def test_a_partly_read_row_fetches_what_it_lacks(club, players):
    row = bulk.partly_read(Player, ["id"], [players[1].id])
    assert (row, row.name, row.club) == (players[1], players[1].name, club)


def test_deleting_takes_what_the_orm_would(organiser, club, players):
    season = season_of(organiser, club, players)
    schedule(organiser, season)
    start_night(organiser, season, [player.id for player in players], tables=1)
    beat(season, players[0], 1, 0, players[1])
    settle()
    idle = Player.objects.create(club=club, name="Idle")
    season.night.seats.update(scorer=idle)

    def left_after(delete):
        with transaction.atomic():
            delete(Match.objects.filter(fixture__in=season.fixtures.involving(players[0].id)))
            delete(Player.objects.filter(pk=idle.pk))
            connection.check_constraints()
            left = {model: list(model.objects.values()) for model in apps.get_models()}
            transaction.set_rollback(True)
        return left

    left = left_after(bulk.delete_all)
    assert len(left[Fixture]) == 3
    assert left == left_after(lambda rows: rows.delete())
