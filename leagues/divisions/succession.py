"""Remembers the moves that a season was started with, and finds what corrections have changed."""

from collections.abc import Collection, Sequence

from competition.promotion import move_everyone
from leagues.divisions.models import Succession
from leagues.divisions.views import decided_play_offs, divisions_after, moved, moves_are_known
from leagues.models import Season
from leagues.stages.loading import Stages
from leagues.stages.outcome import divisions_of


def remember(
    last: Season, season: Season, divisions: Sequence[Sequence[int]], placed: Collection[int]
) -> None:
    """`divisions` has each one's players, of whom the results did not decide for those `placed`."""
    # By entry, as that outlasts a merge of players.
    entries = dict(last.entries.values_list("player", "id"))
    moves = [(player, index) for index, players in enumerate(divisions) for player in players]
    Succession.objects.create(
        last=last,
        season=season,
        earned={entries[player]: index for player, index in moves if player not in placed},
        placed=[(entries.get(player), index) for player, index in moves if player in placed],
    )


def overtaken(link: Succession) -> list[str]:
    """Whoever would now start in another division, and has not been moved to it."""
    stages = Stages(link.last)
    if not moves_are_known(stages):
        return ["who goes up and down is no longer decided"]
    players = dict(link.last.entries.values_list("id", "player"))
    earned = {players[int(e)]: index for e, index in link.earned.items() if int(e) in players}
    placed = {players.get(e, -n): index for n, (e, index) in enumerate(link.placed, start=1)}
    divisions, leavers = divisions_of(stages), set(players.values()) - earned.keys()
    moves = move_everyone(divisions, decided_play_offs(stages), leavers, by_hand=placed)
    later, level = divisions_after(link.last), {player for tie in moves.level for player in tie}
    names, found = [group.name for group in later], []
    for plays_in, group in enumerate(later):
        for player in (each.player for each in group.entrants):
            if player not in earned or not (move := moves.players.get(player)):
                continue
            name, due = stages.entries[player].name, divisions[move.division].name
            if player in level:
                found.append(f"{name} is now level for a leaver’s place")
            elif move.division != earned[player]:
                is_there = moved(due, move.division, names, plays_in) == "stays"
                found += [f"{name} has now earned {due}"] * (not is_there)
    return found
