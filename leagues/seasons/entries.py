"""Entering players in a season, naming their teams, and taking them out."""

from collections.abc import Iterable

from basics.refusal import Conflict, Illegal, TooLarge
from clubs.access import Visitor
from clubs.models import Player
from clubs.names import clean_name, name_key
from clubs.services import create_player, players_by_name, require_current
from leagues import limits
from leagues.changing import changing
from leagues.models import Entry, FinalsSeed, Season
from leagues.nights.services import leave_night
from leagues.seasons.schedule import catch_up
from matches.models import Match


def enter(
    user: Visitor, season: Season, player: Player, team_name: str = "", *, schedule: bool = True
) -> Entry:
    """Enter a player. In a scheduled season they get their fixtures, unless `schedule` is off."""
    with changing(user, season):
        entry = _new_entry(season, player, team_name)
        if schedule:
            catch_up(season)
    return entry


def enter_many(
    user: Visitor, season: Season, players: Iterable[Player], names: Iterable[str] = ()
) -> list[Entry]:
    """Enter `players`, and those called `names`, who join the club if they are new to it.

    Whoever is in the season already is passed over.
    """
    with changing(user, season):
        club = season.league.club
        known = players_by_name(club)
        entered = set(season.entries.values_list("player", flat=True))
        entries = []

        def named(name: str) -> Player:
            if name_key(name) not in known:
                known[name_key(name)] = create_player(user, club, name)
            return known[name_key(name)]

        for group in (players, map(named, names)):
            for player in group:
                if player.id not in entered:
                    entered.add(player.id)
                    entries.append(_new_entry(season, player, ""))
        if entries:
            catch_up(season)
    return entries


def name_team(user: Visitor, entry: Entry, team_name: str) -> None:
    with changing(user, entry.season, entry):
        entry.team_name = _team_name(team_name)
        entry.save(update_fields=["team_name"])


def has_played(entry: Entry) -> bool:
    return entry.season.fixtures.involving(entry.player_id).filter(match__version__gt=0).exists()


def is_seeded(entry: Entry) -> bool:
    return FinalsSeed.objects.filter(plan__season=entry.season, player=entry.player_id).exists()


def remove_entry(user: Visitor, entry: Entry) -> None:
    """Take out someone who has not played, with their fixtures and adjustments."""
    season = entry.season
    with changing(user, season, entry):
        if has_played(entry):
            raise Conflict(
                f"{entry.player} has played in this season, so cannot be deleted from it. "
                "Withdraw them instead, and choose what becomes of their results.",
                withdrawal=f"/api/v1/seasons/{season.id}/entries/{entry.id}/withdrawal/",
            )
        if is_seeded(entry):
            raise Conflict(
                f"{entry.player} is seeded in the finals. Change those, or withdraw them."
            )
        leave_night(user, season, entry.player_id)
        own = season.fixtures.involving(entry.player_id)
        Match.objects.filter(id__in=list(own.values_list("match", flat=True))).delete()
        season.adjustments.filter(player=entry.player_id).delete()
        entry.delete()


def _new_entry(season: Season, player: Player, team_name: str) -> Entry:
    if player.club_id != season.league.club_id:
        raise Illegal(f"Player {player.id} is not in this club.")
    require_current(player)
    if season.entries.filter(player=player).exists():
        raise Conflict(f"{player} is in this season already.")
    if season.entries.count() >= limits.ENTRIES:
        raise TooLarge(f"A season holds at most {limits.ENTRIES} players.")
    return Entry.objects.create(season=season, player=player, team_name=_team_name(team_name))


def _team_name(given: str) -> str:
    return clean_name(given, "A team's name") if given.strip() else ""
