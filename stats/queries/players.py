"""Players, and their careers."""

from collections.abc import Sequence

from msgspec import convert

from clubs.access import Visitor, get_visible
from clubs.models import Player
from clubs.names import name_key, search_key
from leagues.models import Season
from stats import models, versions
from stats.queries.clubs import club_info
from stats.queries.names import names_in
from stats.values.career import Appearance, Career
from stats.values.info import ClubInfo, FoundPlayer, PlayerInfo


def player_info(player: Player) -> PlayerInfo:
    return PlayerInfo(player.id, player.name, player.club_id, player.merged_into_id, player.is_team)


def find_player(user: Visitor, pk: int) -> tuple[PlayerInfo, ClubInfo]:
    player = get_visible(Player.objects.select_related("club"), user, pk)
    return player_info(player), club_info(player.club)


def players_of(club_id: int, most: int | None = None) -> list[PlayerInfo]:
    """The club's players by name, without those who were merged into another."""
    players = Player.objects.filter(club=club_id, merged_into=None, is_team=False).order_by("name")
    return [
        PlayerInfo(pk, name, club_id, None) for pk, name in players.values_list("id", "name")[:most]
    ]


def count_players(club_id: int) -> int:
    return Player.objects.filter(club=club_id, merged_into=None, is_team=False).count()


def search_players(clubs: Sequence[int], text: str) -> list[FoundPlayer] | None:
    """The players whose name holds each word of `text`, by name. `None` if it has no word."""
    words = name_key(text).split()
    if not words:
        return None
    wanted = set(filter(None, map(search_key, words)))

    def fits(name: str) -> bool:
        # A name may be all symbols, which have no search key.
        held, parts = (search_key(name), wanted) if wanted else (name_key(name), set(words))
        return all(part in held for part in parts)

    # Matched here and not in SQL, which folds case differently in each database.
    players = Player.objects.filter(club__in=clubs, merged_into=None)
    rows = players.values_list("id", "name", "club__name", "is_team")
    found = (FoundPlayer(*row) for row in rows if fits(row[1]))
    return sorted(found, key=lambda player: player.name)


def careers_of(player: Player | PlayerInfo) -> dict[str, Career]:
    """The player's career in each game that they have played, by the game's key."""
    rows = models.Career.objects.filter(player=player.id, projection_version=versions.CLUB)
    found = convert(dict(rows.order_by("game").values_list("game", "summary")), dict[str, Career])
    honours = [honour for career in found.values() for honour in career.honours]
    seasons = Season.objects.select_related("league").in_bulk([each.season for each in honours])
    for honour in honours:
        if season := seasons.get(honour.season):
            honour.season_name, honour.league_name = season.name, season.league.name
    names = names_in(player.club_id) if found else {}
    for career in found.values():
        for match in career.history:
            match.opponent_name = names[match.opponent]
        for rival in career.head_to_head:
            rival.opponent_name = names[rival.opponent]
    return found


def rating_history(player: Player | PlayerInfo, game: str) -> list[Appearance]:
    """Every match of the player's career in a game, oldest first."""
    rows = models.Career.objects.filter(
        player=player.id, game=game, projection_version=versions.CLUB
    )
    earlier, recent = rows.values_list("earlier", "summary__history").first() or ([], [])
    history = [*(Appearance(*fields) for fields in earlier), *convert(recent, list[Appearance])]
    names = names_in(player.club_id)
    for match in history:
        match.opponent_name = names[match.opponent]
    return history
