"""Entering players in a season, naming their teams, and taking them out."""

from collections.abc import Callable, Iterable, Mapping

from basics.refusal import Conflict, Illegal, TooLarge
from clubs.access import Visitor
from clubs.models import Player
from clubs.names import clean_name, name_key
from clubs.services import create_players, players_by_name, require_current
from leagues import limits
from leagues.changing import changing, changing_by_plan
from leagues.models import Entry, Season
from leagues.seasons.pasted_names import read_names
from leagues.seasons.schedule import catch_up
from leagues.seating.waves import plan_night_without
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
        [entry] = new_entries(
            season, [Entry(player=player, team_name=team_name, home_club=home_club)]
        )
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
        wanted: dict[str, str] = {}
        for name in names:
            wanted.setdefault(name_key(name), name)
        strangers = [key for key in wanted if key not in known]
        _check_room(len(entered) + len(strangers))
        made = create_players(user, club, [wanted[key] for key in strangers])
        known |= zip(strangers, made, strict=True)
        everyone = dict.fromkeys([*players, *(known[key] for key in wanted)])
        entries = new_entries(
            season,
            [
                Entry(player=player, home_club=(home_clubs or {}).get(name_key(player.name), ""))
                for player in everyone
                if player.id not in entered
            ],
        )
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

    def plan() -> Callable[[], None]:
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
        return plan_night_without(season, entry.player_id)

    with changing_by_plan(user, season, plan, entry) as store_night:
        store_night()
        own = season.fixtures.involving(entry.player_id)
        delete_all(Match.objects.filter(fixture__in=own))
        season.adjustments.filter(player=entry.player_id).delete()
        replace_player(season, entry.player_id, None)
        entry.delete()


def new_entries(season: Season, entries: list[Entry]) -> list[Entry]:
    """Check and save unsaved entries, and draw no matches. For use inside `changing`."""
    if season.team_games:
        raise Illegal("This season is between teams. Enter a team, with its squad.")
    entered = set(season.entries.values_list("player", flat=True))
    current = Player.objects.filter(merged_into=None).in_bulk([each.player_id for each in entries])
    for entry in entries:
        player, entry.season = entry.player, season
        if player.club_id != season.league.club_id:
            raise Illegal(f"Player {player.id} is not in this club.")
        if player.id not in current:
            require_current(player)
        if player.id in entered:
            raise Conflict(f"{player} is in this season already.")
        entered.add(player.id)
        _check_room(len(entered))
        entry.team_name = _optional_name(entry.team_name, "A team's name")
        entry.home_club = _optional_name(entry.home_club, "A club's name")
    return Entry.objects.bulk_create(entries)


def _check_room(entries: int) -> None:
    if entries > limits.ENTRIES:
        raise TooLarge(f"A season holds at most {limits.ENTRIES} players.")


def _optional_name(given: str, what: str) -> str:
    return clean_name(given, what) if given.strip() else ""
