"""Merging, anonymising and deleting players, through matches and seasons."""

import json
from collections import Counter
from datetime import UTC, datetime

import pytest
from django.apps import apps
from django.contrib.auth.models import User
from msgspec import to_builtins

from clubs.models import Player
from clubs.services import create_club, create_player
from leagues.models import Fixture
from leagues.seasons.entries import name_team
from leagues.seasons.rulings import adjust
from leagues.seasons.schedule import schedule
from leagues.seasons.withdrawal import withdraw
from leagues.standings import season_table
from matches.models import Match
from matches.services import create_friendly
from stats.worker import settle
from tests.support.club import account_for, api_as, play, result
from tests.support.seasons import beat, points_by_name, season_of


@pytest.fixture
def voss(organiser, club):
    return [create_player(organiser, club, name) for name in ("Ada Voss", "A. Voss")]


def merge(api, duplicate, kept):
    return api.post(f"/api/v1/players/{duplicate.id}/merge/", {"into": kept.id})


def everything_stored():
    rows = [list(model.objects.values()) for model in apps.get_models()]
    return json.dumps(rows, default=str, ensure_ascii=False)


def references_to(player):
    """Found from the models, so that a table added later cannot be forgotten."""
    links = (f for f in Player._meta.get_fields(include_hidden=True) if f.auto_created)
    return [
        link.related_model.__name__
        for link in links
        if link.is_relation and link.related_model.objects.filter(**{link.field.name: player})
    ]


def test_a_merge_leaves_one_record_and_the_old_link_redirects(api, organiser, club, players, voss):
    kept, duplicate = voss
    (offered,) = [
        pair["players"]
        for pair in api.get(f"/api/v1/clubs/{club.id}/duplicates/").json()["results"]
        if pair["players"][1]["id"] == duplicate.id
    ]
    assert offered[0]["name"] == "Ada Voss"
    season = season_of(organiser, club, [duplicate, players[1]])
    schedule(organiser, season)
    beat(season, duplicate, 2, 0, players[1])
    adjust(organiser, season, duplicate.id, -1, "Late")
    season.champion = duplicate
    season.save()
    account = account_for(duplicate)
    settle()

    assert merge(api, duplicate, kept).json()["id"] == kept.id
    settle()
    rows = api.get(f"/api/v1/seasons/{season.id}/table/").json()["rows"]
    assert [(row["player"], row["points"]) for row in rows] == [(kept.id, 2), (players[1].id, 0)]
    assert api.get(f"/players/{duplicate.id}/").url == f"/players/{kept.id}/"
    assert references_to(duplicate) == []
    assert account.memberships.get().player == kept
    assert api.get(f"/api/v1/players/{duplicate.id}/", follow=True).json()["id"] == kept.id
    assert "A. Voss" not in api.get("/api/v1/players/").text

    merge(api, kept, players[0])
    assert api.get(f"/api/v1/players/{duplicate.id}/")["Location"].endswith(f"/{players[0].id}/")


@pytest.mark.parametrize("legs", [1, 2])
@pytest.mark.parametrize("starts_at", [None, datetime(2090, 3, 1, 19, tzinfo=UTC)])
def test_two_entries_in_a_season_become_one_with_one_set_of_fixtures(
    api, organiser, club, players, voss, legs, starts_at
):
    (kept, duplicate), (bram, cleo, dov) = voss, players[1:]
    season = season_of(organiser, club, [*voss, bram, cleo, dov])
    schedule(organiser, season, legs, starts_at)
    beat(season, kept, 1, 0, bram)
    beat(season, duplicate, 1, 1, cleo)
    name_team(organiser, duplicate.entries.get(), "Rovers")

    assert merge(api, duplicate, kept).status_code == 200
    assert points_by_name(season) == {"Ada Voss": 4, "Cleo": 1, "Bram": 0, "Dov": 0}
    assert kept.entries.get().team_name == "Rovers"
    standing = season.fixtures.exclude(state=Fixture.State.CANCELLED)
    sides = list(standing.values_list("match__home", "match__away"))
    assert list(Counter(map(frozenset, sides)).values()) == [legs] * 6
    assert len(set(sides)) == len(sides)
    assert references_to(duplicate) == []


def test_a_refused_merge_changes_nothing(api, organiser, club, players, voss):
    kept, duplicate = voss
    season_of(organiser, club, voss)
    play(create_friendly(organiser, club, "hockey", duplicate, kept), result(1, 0))
    outsider = create_player(organiser, create_club(organiser, "Other"), "Ada Voss")
    account_for(players[0]), account_for(players[1])
    withdraw(organiser, season_of(organiser, club, players[2:]).entries.first(), "void")
    before = everything_stored()
    for pair, reason in (
        ((duplicate, kept), "have played each other"),
        ((kept, kept), "two different players"),
        ((kept, outsider), "not in this club"),
        (players[:2], "each have an account"),
        (players[2:], "Cleo has withdrawn"),
    ):
        refused = merge(api, *pair)
        assert (refused.status_code, reason in refused.text) == (422, True), refused.text
    assert everything_stored() == before


def test_anonymising_changes_no_number_and_leaves_no_name(api, organiser, club, players):
    ada, bram, _, dov = players
    api.patch(f"/api/v1/players/{dov.id}/", {"name": "Dov Lindqvist"})
    merge(api, create_player(organiser, club, "Dovvy"), dov)
    account = account_for(dov)
    User.objects.filter(pk=account.pk).update(username="dov.lindqvist")
    token = api_as(account)
    season = season_of(organiser, club, players)
    schedule(organiser, season)
    name_team(organiser, dov.entries.get(), "Quayside Wanderers")
    beat(season, dov, 2, 0, ada), beat(season, bram, 1, 0, dov), beat(season, ada, 1, 0, bram)
    adjust(organiser, season, ada.id, -1, "Ada was rude to LINDQVIST")
    before = {row.player: to_builtins(row.line()) for row in season_table(season)}

    alias = api.post(f"/api/v1/players/{dov.id}/anonymise/").json()["name"]
    assert alias == f"Former player {dov.id}"
    assert {row.player: to_builtins(row.line()) for row in season_table(season)} == before
    settle()
    stored = everything_stored().casefold()
    assert [word for word in ("dovvy", '"dov', "lindqvist", "quayside") if word in stored] == []
    assert season.adjustments.get().reason == f"Ada was rude to {alias}"
    assert token.get("/api/v1/account/").status_code == 401


def test_anonymising_spares_the_last_organiser_and_an_account_in_another_club(
    api, organiser, players
):
    organiser.memberships.update(player=players[0])
    assert api.post(f"/api/v1/players/{players[0].id}/anonymise/").status_code == 422
    bram = account_for(players[1])
    other = create_club(bram, "Other")
    assert api.post(f"/api/v1/players/{players[1].id}/anonymise/").status_code == 200
    (member,) = api_as(bram).get("/api/v1/account/").json()["memberships"]
    assert member["club"] == other.id


def test_only_a_player_with_no_record_is_deleted(api, organiser, club, players):
    ada, _, cleo, dov = players
    season = season_of(organiser, club, [ada, dov])
    schedule(organiser, season)
    beat(season, dov, 2, 0, ada)
    refused = api.delete(f"/api/v1/players/{dov.id}/")
    assert refused.status_code == 409
    assert "Withdraw them" in refused.text
    assert Match.objects.count() == 1
    assert api.delete(f"/api/v1/players/{cleo.id}/").status_code == 204
    assert api.get(f"/api/v1/players/{cleo.id}/").status_code == 404
