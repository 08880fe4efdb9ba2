"""Entering a team in a season, and changing its name, squad and captain."""

from collections.abc import Sequence

from django.db.models import Q, QuerySet

from basics.refusal import Conflict, Illegal, TooLarge
from clubs.access import Visitor, get_visible, require_organiser
from clubs.models import Player
from clubs.names import clean_name, name_key
from clubs.services import (
    create_player,
    names_on_lines,
    player_in,
    players_by_name,
    players_of,
    rename_player,
    require_current,
)
from competition.teams import LARGEST_SQUAD, SMALLEST_SQUAD
from leagues import limits
from leagues.changing import changing
from leagues.models import Entry, Fixture, Pick, Season, SquadMember
from leagues.seasons.schedule import catch_up


def team_entries() -> QuerySet[Entry]:
    entries = Entry.objects.filter(player__is_team=True)
    return entries.select_related("player", "season__league__club").prefetch_related(
        "squad__player"
    )


def visible_squad(user: Visitor, pk: int) -> Entry:
    return get_visible(team_entries(), user, pk, "season__league__club")


def organised_squad(user: Visitor, pk: int) -> Entry:
    entry = visible_squad(user, pk)
    require_organiser(user, entry.season.league.club_id)
    return entry


def enter_team(
    user: Visitor, season: Season, name: str, players: Sequence[int], captain: int | None = None
) -> Entry:
    """Enter the club's team of this name, which is made if it is new, with these players."""
    with changing(user, season):
        club, name = season.league.club, clean_name(name, "A team's name")
        if not season.team_games:
            raise Illegal("This season is between players. Make it a team season first.")
        if season.entries.count() >= limits.ENTRIES:
            raise TooLarge(f"A season holds at most {limits.ENTRIES} teams.")
        known = (t for t in players_of(club, teams=True) if name_key(t.name) == name_key(name))
        team = next(known, None) or Player.objects.create(club=club, name=name, is_team=True)
        if season.entries.filter(player=team).exists():
            raise Conflict(f"{team} is in this season already.", field="name")
        entry = season.entries.create(player=team)
        _store_squad(entry, players, captain)
        catch_up(season)
    return entry


def change_squad(user: Visitor, entry: Entry, **changes: object) -> None:
    """Change any of its `name`, `players` and `captain`. A captain who leaves is not replaced."""
    with changing(user, entry.season, entry):
        held = dict(SquadMember.objects.filter(entry=entry).values_list("player", "captain"))
        name, players = changes.get("name"), changes.get("players", list(held))
        assert isinstance(players, list)
        captain = changes.get("captain", next((p for p in players if held.get(p)), None))
        assert isinstance(captain, int | None)
        if isinstance(name, str) and name != entry.player.name:
            rename_player(user, entry.player, name)
        if changes.keys() - {"name"}:
            _refuse_if_named(entry, held.keys() - set(players))
            _store_squad(entry, players, captain)


def players_named(user: Visitor, season: Season, lines: str) -> list[int]:
    """The ids of the players on these lines, who join the club if they are new. For a write."""
    club, names = season.league.club, names_on_lines(lines)
    _check_size(len(names))
    known = players_by_name(club)
    for name in names:
        if name_key(name) not in known:
            known[name_key(name)] = create_player(user, club, name)
    return [known[name_key(name)].id for name in names]


def _store_squad(entry: Entry, ids: Sequence[int], captain: int | None) -> None:
    _check_size(len(ids))
    season = entry.season
    players = [player_in(season.league.club, pk) for pk in ids]
    for index, player in enumerate(players):
        require_current(player)
        if player in players[:index]:
            raise Illegal(f"{player} is listed twice.", field="players")
    if captain and captain not in ids:
        raise Illegal("The captain has to be in the squad.", field="captain")
    others = SquadMember.objects.filter(entry__season=season, player__in=ids).exclude(entry=entry)
    if taken := others.filter(entry__withdrawn=None).first():
        raise Conflict(
            f"{taken.player} is in the squad of {taken.entry.player}. Take them out of that first.",
            field="players",
        )
    others.delete()  # a team that has withdrawn lets its players go
    SquadMember.objects.filter(entry=entry).delete()
    SquadMember.objects.bulk_create(
        SquadMember(entry=entry, player=player, captain=player.id == captain) for player in players
    )


def _check_size(size: int) -> None:
    if not SMALLEST_SQUAD <= size <= LARGEST_SQUAD:
        raise Illegal(
            f"A squad has {SMALLEST_SQUAD} to {LARGEST_SQUAD} players, and this has {size}.",
            field="players",
        )


def _refuse_if_named(entry: Entry, leavers: set[int]) -> None:
    team = entry.player_id
    to_come = Fixture.objects.filter(season=entry.season_id).outstanding().values("match")
    own = Q(side="home", match__home=team) | Q(side="away", match__away=team)
    for pick in Pick.objects.filter(own, match__in=to_come, player__in=leavers):
        if not pick.match.games.filter(board=pick.board).exclude(status="scheduled").exists():
            raise Conflict(
                f"{pick.player} is named for {pick.match}. Change that line-up first.",
                field="players",
            )
