"""Seeds finals from the table, or says what they are waiting for."""

from dataclasses import dataclass, field

from django.db.models import Q

from basics.words import plural
from competition.ranking import shared_positions
from leagues.models import Season
from leagues.standings import season_table

WAITING_FOR = ("regular_season", "players", "decider")


@dataclass(frozen=True)
class Seeding:
    """Either `seeds`, best first, or what they wait for and a sentence about it."""

    seeds: list[int] = field(default_factory=list)
    waiting_for: str | None = None
    message: str = ""
    # Each group of players that a decider has to part.
    level: list[list[int]] = field(default_factory=list)


def seeding_at_end(season: Season, size: int) -> Seeding:
    """The top `size` of the table, once every regular match counts or has been called off."""
    regular = season.fixtures.regular().active()
    left = regular.exclude(match__status="finished", confirmed=True).count()
    if left:
        matches = plural(left, "match is", "matches are")
        return Seeding([], "regular_season", f"{matches} still to be played or confirmed.")
    if not regular.exists():
        return Seeding([], "regular_season", "No match has been played yet.")
    return seeding_now(season, size)


def seeding_now(season: Season, size: int) -> Seeding:
    """The top `size` of the table as it stands, passing over anyone who has withdrawn."""
    staying = season.entries.filter(Q(withdrawn=None) | Q(keeps_place_until__gt=0))
    names = dict(staying.values_list("player_id", "player__name"))
    rows = [row for row in season_table(season) if row.player in names]
    if len(rows) < size:
        return Seeding([], "players", f"That takes {size} players, and the season has {len(rows)}.")
    last_place = rows[size - 1].position
    groups = [group for group in shared_positions(rows) if group[0].position <= last_place]
    if not groups:
        return Seeding([row.player for row in rows[:size]])
    level = [[row.player for row in group] for group in groups]
    *others, last = (names[player] for player in level[0])
    message = f"{', '.join(others)} and {last} are level on everything, and need a decider."
    return Seeding([], "decider", message, level)
