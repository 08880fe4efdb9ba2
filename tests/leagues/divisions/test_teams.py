import pytest

from basics.refusal import Illegal
from competition.stage import Zones
from leagues.circuits.services import create_circuit
from leagues.divisions.next_season import Choices, preview, start
from leagues.divisions.setup import Plan, set_divisions
from leagues.divisions.views import divisions_view
from leagues.stages.loading import Stages
from stats.worker import settle
from tests.dashboard.support import page_at, text_of
from tests.support.forms import signed_in
from tests.support.seasons import season_of
from tests.support.teams import play_games, team_season


def test_teams_go_up_and_down_with_their_squads_and_are_ranked_in_a_circuit(
    organiser, club, client
):
    season, teams = team_season(organiser, club, ["Ash", "Birch", "Cedar", "Elm"], size=3, games=2)
    ids = [team.id for team in teams]
    plans = [Plan("Upper", ids[:2], Zones(down=1)), Plan("Lower", ids[2:], Zones(up=1))]
    set_divisions(organiser, season, plans)
    for match in [fixture.match for fixture in season.fixtures.all()]:
        game = (1, 0) if match.home_id < match.away_id else (0, 1)
        play_games(organiser, match, game, game)
    assert (
        "Cedar" in signed_in(organiser).get(f"/organise/seasons/{season.id}/divisions/next/").text
    )
    with pytest.raises(Illegal, match="needs a squad"):
        preview(organiser, season, Choices(new_names=["Fir"]))
    following = start(organiser, season, Choices(), preview(organiser, season, Choices()).key)
    divisions = divisions_view(Stages(following)).divisions
    assert [each.players for each in divisions] == [ids[::2], ids[1::2]]
    assert [entry.squad.count() for entry in following.entries.all()] == [3] * 4

    circuit = create_circuit(organiser, club, "Tour", events={season.id: 1})
    with pytest.raises(Illegal, match="players or teams"):
        mixed = {season.id: 1, season_of(organiser, club, []).id: 1}
        create_circuit(organiser, club, "Mixed", events=mixed)
    settle()
    assert "Ash leads with 25" in text_of(page_at(client, f"/circuits/{circuit.id}/"))
    assert "Lower Champion Promoted" in text_of(page_at(client, f"/players/{ids[2]}/"))
    assert "Cedar is the champion of Lower." in text_of(page_at(client, f"/seasons/{season.id}/"))
