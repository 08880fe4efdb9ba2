"""Making and changing clubs and players."""

from collections.abc import Iterable
from difflib import get_close_matches
from functools import cache
from typing import Any
from zoneinfo import available_timezones

from django.conf import settings
from django.contrib.auth.models import User
from django.core.exceptions import PermissionDenied
from django.db.models import ProtectedError, QuerySet
from django.utils.module_loading import import_string

from basics.refusal import Conflict, Illegal, TooLarge, Unreadable
from clubs.access import Visitor, require_organiser
from clubs.models import Club, Membership, Player
from clubs.names import clean_name, name_key
from clubs.owners import why_not_start_club
from clubs.writing import NO_CLUB, writing

PLAYERS_AT_ONCE = 200


@cache
def time_zones() -> list[str]:
    # "localtime" is whatever one machine is set to, so it would not survive a move.
    return sorted(available_timezones() - {"localtime", "Factory"})


def create_club(user: User, name: str, **settings: Any) -> Club:
    """A new club, with `user` as its organiser. Raises `PermissionDenied` past their limit."""
    with writing(NO_CLUB):
        if reason := why_not_start_club(user):
            raise PermissionDenied(reason)
        club = Club.objects.create(**_checked({"name": name, **settings}))
        Membership.objects.create(user=user, club=club, role=Membership.Role.ORGANISER)
    return club


def change_club(user: Visitor, club: Club, **settings: Any) -> None:
    require_organiser(user, club.id)
    with writing(club.id) as write:
        for field, value in _checked(settings).items():
            setattr(club, field, value)
        club.save(update_fields=settings)
        if "time_zone" in settings:  # the day on which each match was played may have changed
            write.outdated.every_season = True


def _checked(settings: dict[str, Any]) -> dict[str, Any]:
    zone = settings.get("time_zone", "UTC")
    if zone not in time_zones():
        like = get_close_matches(zone.title(), time_zones(), n=1) or ["Europe/London"]
        problem = f"There is no time zone `{zone}`. Give one like `{like[0]}`."
        raise Unreadable(problem, field="time_zone")
    if "name" in settings:
        return {**settings, "name": clean_name(settings["name"], "A club's name")}
    return settings


def players_of(club: Club, *, teams: bool = False) -> QuerySet[Player]:
    """The club's people, or else its `teams`."""
    return Player.objects.filter(club=club, merged_into=None, is_team=teams)


def players_by_name(club: Club) -> dict[str, Player]:
    """Who each `name_key` means. A player's own name counts before anyone's former one."""
    everyone = club.players.filter(is_team=False).select_related("merged_into").order_by("-id")
    former = {name_key(p.name): p.merged_into for p in everyone if p.merged_into}
    return former | {name_key(p.name): p for p in everyone if not p.merged_into}


def player_in(club: Club, pk: int, *, teams: bool = False) -> Player:
    wanted, other = ("team", "player") if teams else ("player", "team")
    if not (player := club.players.filter(pk=pk).first()):
        raise Illegal(f"{wanted.title()} {pk} is not in this club.")
    if player.is_team != teams:
        raise Illegal(f"{player} is a {other}, and this takes a {wanted}.")
    return player


def create_player(user: Visitor, club: Club, name: str) -> Player:
    return create_players(user, club, [name])[0]


def create_players(user: Visitor, club: Club, names: Iterable[str]) -> list[Player]:
    """Raises `Conflict` if a name is taken, or comes twice."""
    require_organiser(user, club.id)
    players = [Player(club=club, name=clean_name(name)) for name in names]
    with writing(club.id):
        taken = {name_key(other.name): other for other in players_of(club)} if players else {}
        for player in players:
            if (other := taken.setdefault(name_key(player.name), player)) is not player:
                _require_free(player.name, [other])
        return Player.objects.bulk_create(players)


def names_on_lines(lines: str) -> list[str]:
    numbered = [(n, line) for n, line in enumerate(lines.splitlines(), 1) if name_key(line)]
    if len(numbered) > PLAYERS_AT_ONCE:
        raise TooLarge(f"Add at most {PLAYERS_AT_ONCE} players at a time.")
    return [clean_name(line, f"The name on line {n}") for n, line in numbered]


def add_players(user: Visitor, club: Club, lines: str) -> tuple[list[Player], list[str]]:
    """One player for each line. Gives those added, and the names that were there already."""
    require_organiser(user, club.id)
    names = names_on_lines(lines)
    added, known = [], []
    with writing(club.id):
        taken = {name_key(player.name): player.name for player in players_of(club)}
        for name in names:
            if (key := name_key(name)) in taken:
                known.append(taken[key])
            else:
                taken[key] = name
                added.append(Player(club=club, name=name))
        Player.objects.bulk_create(added)
    return added, known


def rename_player(user: Visitor, player: Player, name: str) -> None:
    require_organiser(user, player.club_id)
    name = clean_name(name)
    with writing(player.club_id) as write:
        require_current(player)
        _require_free(name, players_of(player.club, teams=player.is_team).exclude(pk=player.pk))
        import_string(settings.PLAYER_RECORDS)().rename(player)
        player.name, player.anonymised = name, False
        player.save()
        write.outdated.players.add(player.id)


def delete_player(user: Visitor, player: Player) -> None:
    require_organiser(user, player.club_id)
    with writing(player.club_id):
        require_current(player)
        try:
            player.delete()
        except ProtectedError:
            raise Conflict(
                f"{player.name} has matches or is entered in a season, so deleting them would "
                "change other people's records. Withdraw them from the season, or anonymise them."
            ) from None


def require_current(player: Player) -> None:
    """Reload `player`, whom another organiser may just have merged or deleted."""
    try:
        player.refresh_from_db()
    except Player.DoesNotExist:
        raise Conflict(f"Player {player.id} has been deleted.") from None
    if player.merged_into_id:
        raise Illegal(f"Player {player.id} was merged into player {player.merged_into_id}.")


def _require_free(name: str, others: Iterable[Player]) -> None:
    key = name_key(name)
    for other in others:
        if name_key(other.name) == key:
            kind = "team" if other.is_team else "player"
            raise Conflict(f"This club already has a {kind} called {other.name}.", field="name")
