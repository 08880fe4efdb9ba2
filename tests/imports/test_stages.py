"""Groups in a file make stages, and a season with stages survives an export."""

import pytest

from competition.stage import Source, StageRules
from imports.importing import Options, preview_import
from imports.preview import tables_after
from leagues.seasons.rulings import adjust, record_decider
from leagues.seasons.setup import create_season
from leagues.stages.loading import Stages
from leagues.tournaments.services import draw_stage, set_stages
from tests.imports.sheets import done, send
from tests.support.needs import need_shared
from tests.support.seasons import season_of

NAMES = ["Ada", "Bram", "Cleo", "Dov", "Esme", "Finn"]


def groups(season, number=1):
    stages = Stages(season)
    found = {}
    for slot in stages.slots(stages[number]):
        found.setdefault(slot.group, []).append(stages.members[slot.player].name)
    return found


def state(season):
    stages = Stages(season)
    season.refresh_from_db()
    return season.champion_id, [
        (
            stage.settings,
            stages.slots(stage),
            list(stages.format_of(stage).placings(progress := stages.progress(stage))),
            sorted(str(each._replace(id=0, day=0)) for each in progress.meetings),
            (progress.adjustments, progress.deciders, progress.byes),
        )
        for stage in stages.rows
    ]


def test_group_headings_make_a_stage_that_next_weeks_file_adds_to(api, organiser, club):
    season = season_of(organiser, club, [])
    first = "Group A\nAda 2-1 Bram\nGroup B\nCleo 1-0 Dov"
    shown = tables_after(season, preview_import(organiser, season, first, Options()))
    assert [(each.title, each.rows[0][0]) for each in shown] == [
        ("Group A", "Ada"),
        ("Group B", "Cleo"),
    ]
    assert done(send(api, season, first)) == {"add": 2}
    later = f"{first}\nEsme 0-1 Cleo\nEsme 1-1 Dov\nFinal\nAda 1-1 Cleo (2-3 pens)"
    assert done(send(api, season, later)) == {"unchanged": 2, "add": 3}
    assert groups(season) == {"A": ["Ada", "Bram"], "B": ["Cleo", "Dov", "Esme"]}
    season.refresh_from_db()
    assert (season.champion.name, season.fixtures.count()) == ("Cleo", 5)


def test_a_published_tournament_gives_its_stages_and_champion(api, organiser, club):
    season, data = (
        season_of(organiser, club, []),
        (need_shared("competitions/world-cup-1982") / "results.csv").read_bytes(),
    )
    assert done(send(api, season, data)) == {"add": 52}
    assert done(send(api, season, data)) == {"unchanged": 52}
    season.refresh_from_db()
    assert (len(groups(season)), len(groups(season, 2)), season.champion.name) == (6, 4, "Italy")
    assert season.fixtures.count() == 52


def play_waiting(api, season, score):
    for fixture in season.fixtures.outstanding().select_related("match"):
        home, away = score(fixture)
        given = {"score": {"home": {"goals": home}, "away": {"goals": away}}}
        if fixture.tie and home == away and fixture.leg != 1:
            given["shootout"] = {"home": 2, "away": 3}
        answer = api.post(f"/api/v1/matches/{fixture.match_id}/result/", given)
        assert answer.status_code in (200, 201), answer.json()


@pytest.mark.parametrize(("first", "form"), [("round_robin", "csv"), ("swiss", "xlsx")])
def test_an_export_brings_back_stages_shootouts_and_rulings(api, organiser, club, first, form):
    season = season_of(organiser, club, [club.players.create(name=name) for name in NAMES[:5]])
    table = StageRules(
        format=first, **({"rounds": 1} if first == "swiss" else {"groups": 2, "draw": "pots"})
    )
    through = [Source(stage=1, position=position) for position in (1, 2)]
    set_stages(organiser, season, [table, StageRules(format="knockout", entrants=through, legs=2)])
    draw_stage(organiser, season, 1)
    if first == "swiss":
        assert api.post(f"/api/v1/seasons/{season.id}/stages/1/rounds/").status_code == 201
    adjust(organiser, season, season.entries.first().player_id, -3, "Late")
    play_waiting(api, season, lambda fixture: (1, 1))
    while (field := Stages(season).field(Stages(season)[2])).waiting_for:
        record_decider(organiser, season, field.level[0][1][::-1], "Toss")
    for _ in range(3):
        play_waiting(api, season, lambda fixture: (0, 0))
    assert state(season)[0] and season.deciders.exists()

    exported = api.get(f"/api/v1/seasons/{season.id}/export.{form}").content
    copy, matches = create_season(organiser, season.league, "Copy"), season.fixtures.count()
    assert tables_after(copy, preview_import(organiser, copy, exported, Options()))
    assert done(send(api, copy, exported)) == {"add": matches}
    for each in (copy, season):
        again = send(api, each, exported)
        assert (again.status_code, done(again)) == (200, {"unchanged": matches})
    assert state(copy) == state(season)
    if form == "csv":
        other = create_season(organiser, season.league, "Edited")
        for before, after in (
            (b"round_robin", b"ladder"),
            (b'groups"":2', b'groups"":99999'),
            (b"}", b""),
        ):
            assert send(api, other, exported.replace(before, after)).status_code == 400
