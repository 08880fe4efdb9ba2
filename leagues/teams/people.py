"""What merging and anonymising do to squads and line-ups."""

from collections.abc import Callable

from django.db.models import Q

from basics.limits import NAME_LENGTH
from basics.refusal import Conflict
from clubs.models import Player
from clubs.writing import current_write
from leagues.models import Pick, Season, SquadMember
from matches.models import Match


def merge(duplicate: Player, kept: Player) -> None:
    """Give `kept` the places of `duplicate`. Raises `Conflict` if nobody could have both."""
    in_both = Season.objects.filter(entries__player=duplicate).filter(entries__player=kept)
    if kept.is_team and (season := in_both.first()):
        raise Conflict(f"Both teams are in {season.league} {season}. Take one out of it first.")
    named_in = Match.objects.filter(picks__in=Pick.objects.filter(_naming(duplicate)))
    if pick := Pick.objects.filter(_naming(kept), match__in=named_in).first():
        raise Conflict(f"Both are named for {pick.match}. Change that line-up first.")
    for member in duplicate.squads.select_related("entry__season"):
        _move(member, kept)
    Pick.objects.filter(player=duplicate).update(player=kept)
    Pick.objects.filter(substitute=duplicate).update(substitute=kept)


def anonymise(player: Player, forget: Callable[[str], str]) -> None:
    """Take their name out of the names of the teams that they have been in."""
    picks = Pick.objects.filter(_naming(player))
    theirs = Q(pk__in=player.squads.values("entry__player"))
    theirs |= Q(pk__in=picks.filter(side="home").values("match__home"))
    theirs |= Q(pk__in=picks.filter(side="away").values("match__away"))
    teams = Player.objects.filter(theirs)
    for team in (*teams, *Player.objects.filter(merged_into__in=teams)):
        if (name := forget(team.name)) != team.name:
            team.name = name[:NAME_LENGTH]
            team.save(update_fields=["name"])
            current_write(player.club_id).outdated.players.add(team.id)


def _naming(player: Player) -> Q:
    return Q(player=player) | Q(substitute=player)


def _move(member: SquadMember, kept: Player) -> None:
    season = member.entry.season
    own = kept.squads.filter(entry__season=season).first()
    if own is None:
        member.player = kept
        member.save(update_fields=["player"])
    elif own.entry_id == member.entry_id:
        own.captain |= member.captain
        own.save(update_fields=["captain"])
        member.delete()
    else:
        raise Conflict(
            f"They are in different squads in {season.league} {season}. Take one out first."
        )
