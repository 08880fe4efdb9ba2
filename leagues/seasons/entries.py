"""Entering players in a season, naming their teams, and taking them out."""

from collections.abc import Iterable, Mapping

from basics.refusal import Conflict, Illegal, TooLarge
from clubs.access import Visitor
from clubs.models import Player
from clubs.names import clean_name, name_key
from clubs.services import create_player, players_by_name, require_current
from leagues import limits
from leagues.changing import changing
from leagues.models import Entry, Season
from leagues.seasons.pasted_names import read_names
from leagues.seasons.schedule import catch_up
from leagues.seating.waves import leave_night
from leagues.stages.advancing import replace_player
from leagues.stages.loading import Stages
from matches.models import Match
from web.bulk import delete_all


def enter(
    user: Visitor,
    season: Season,
    player: Player,
    team_name: str = "",
    *,
    home_club: str = "",
    schedule: bool = True,
) -> Entry:
    """Enter a player. In a scheduled season they get their fixtures, unless `schedule` is off."""
    with changing(user, season):
        entry = _new_entry(season, player, team_name, home_club)
        if schedule:
            catch_up(season)
    return entry


def enter_many(
    user: Visitor,
    season: Season,
    players: Iterable[Player],
    names: Iterable[str] = (),
    home_clubs: Mapping[str, str] | None = None,
) -> list[Entry]:
    """Enter `players`, and those called `names`, who join the club if they are new to it.

    Whoever is in the season already is passed over. `home_clubs` goes by `name_key`.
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
                    home_club = (home_clubs or {}).get(name_key(player.name), "")
                    entries.append(_new_entry(season, player, home_club=home_club))
        if entries:
            catch_up(season)
    return entries


def enter_pasted(
    user: Visitor, season: Season, players: Iterable[Player], text: str
) -> list[Entry]:
    """As `enter_many`, with the names and home clubs of a pasted list."""
    clubs = read_names(text, players_by_name(season.league.club))
    by_key = {name_key(name): club for name, club in clubs.items()}
    return enter_many(user, season, players, clubs, by_key)


def name_team(
    user: Visitor, entry: Entry, team_name: str | None = None, home_club: str | None = None
) -> None:
    """Change an entry's team name or home club. `None` leaves one as it is."""
    with changing(user, entry.season, entry):
        if team_name is not None:
            entry.team_name = _optional_name(team_name, "A team's name")
        if home_club is not None:
            entry.home_club = _optional_name(home_club, "A club's name")
        entry.save(update_fields=["team_name", "home_club"])


def has_played(entry: Entry) -> bool:
    return entry.season.fixtures.involving(entry.player_id).filter(match__version__gt=0).exists()


def is_seeded(entry: Entry) -> bool:
    """Whether a bracket holds them that would not simply be drawn again without them."""
    stages = Stages(entry.season)
    drawn_in = (stages[number] for number in entry.slots.values_list("stage__number", flat=True))
    return any(s.rules.keep_draw or (not s.is_table and stages.has_begun(s)) for s in drawn_in)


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
        leave_night(season, entry.player_id)
        own = season.fixtures.involving(entry.player_id)
        delete_all(Match.objects.filter(fixture__in=own))
        season.adjustments.filter(player=entry.player_id).delete()
        replace_player(season, entry.player_id, None)
        entry.delete()


def _new_entry(season: Season, player: Player, team_name: str = "", home_club: str = "") -> Entry:
    if player.club_id != season.league.club_id:
        raise Illegal(f"Player {player.id} is not in this club.")
    require_current(player)
    if season.entries.filter(player=player).exists():
        raise Conflict(f"{player} is in this season already.")
    if season.entries.count() >= limits.ENTRIES:
        raise TooLarge(f"A season holds at most {limits.ENTRIES} players.")
    team_name = _optional_name(team_name, "A team's name")
    home_club = _optional_name(home_club, "A club's name")
    return season.entries.create(player=player, team_name=team_name, home_club=home_club)


def _optional_name(given: str, what: str) -> str:
    return clean_name(given, what) if given.strip() else ""
