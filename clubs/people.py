"""Merging two records of one person, and anonymising a player."""

import re
from collections.abc import Callable, Iterable
from itertools import combinations, count, islice
from typing import Protocol

from django.conf import settings
from django.utils.module_loading import import_string

from basics.refusal import Illegal
from clubs.access import Visitor, require_organiser
from clubs.accounts import close_account
from clubs.members import remove_member
from clubs.models import Club, Invite, Membership, Player
from clubs.names import look_alike, name_key
from clubs.owners import is_owner
from clubs.services import players_of, require_current
from clubs.writing import writing

_PAIRS_OFFERED = 50


class PlayerRecords(Protocol):
    """The rows that the packages above keep about a player: `flickroll.people.AllRecords`."""

    def move(self, duplicate: Player, kept: Player) -> None:
        """Give every row of `duplicate` to `kept`, or raise a `Refusal` to stop the merge."""

    def rename(self, player: Player) -> None:
        """Hear that `player` is about to lose the name that they have."""

    def anonymise(self, player: Player, forget: Callable[[str], str]) -> None:
        """Take their name out of free text. `forget` gives a text back without it."""


def _records() -> PlayerRecords:
    return import_string(settings.PLAYER_RECORDS)()


def possible_duplicates(club: Club) -> list[tuple[Player, Player]]:
    """Pairs with names alike, the older record first."""
    players = list(players_of(club).filter(anonymised=False))
    pairs = (pair for pair in combinations(players, 2) if look_alike(pair[0].name, pair[1].name))
    return list(islice(pairs, _PAIRS_OFFERED))


def merge_players(user: Visitor, duplicate: Player, kept: Player) -> None:
    """Give everything of `duplicate` to `kept`. The old id stays, to redirect."""
    require_organiser(user, duplicate.club_id)
    if kept.club_id != duplicate.club_id:
        raise Illegal(f"Player {kept.id} is not in this club.")
    if kept.id == duplicate.id:
        raise Illegal("A merge needs two different players.")
    if kept.is_team != duplicate.is_team:
        raise Illegal("A team can be merged only with a team, and a player with a player.")
    with writing(kept.club_id) as write:
        for player in (duplicate, kept):
            require_current(player)
            if player.anonymised:
                raise Illegal(f"{player.name} is anonymised, and a merge would give them a name.")
        if Membership.objects.filter(player__in=(duplicate, kept)).count() == 2:
            raise Illegal(
                f"{duplicate.name} and {kept.name} each have an account. "
                "Remove one of the two members first, or untie it from its player."
            )
        _records().move(duplicate, kept)
        Membership.objects.filter(player=duplicate).update(player=kept)
        Invite.objects.filter(player=duplicate).update(player=kept)
        Player.objects.filter(merged_into=duplicate).update(merged_into=kept)
        duplicate.merged_into = kept
        duplicate.save()
        write.outdated.players |= {duplicate.id, kept.id}


def anonymise_player(user: Visitor, player: Player) -> None:
    """Replace every name that `player` has gone by. Results refer to ids, so none changes."""
    require_organiser(user, player.club_id)
    if player.is_team:
        raise Illegal(f"{player.name} is a team. Rename it, or anonymise its players.")
    with writing(player.club_id) as write:
        require_current(player)
        if player.anonymised:
            return
        former = Player.objects.filter(merged_into=player)
        names = [player.name, *(record.name for record in former)]
        others = [other.name for other in players_of(player.club).exclude(pk=player.pk)]
        alias = _free_alias(player, others)
        _records().anonymise(player, _forgetting(names, others, alias))
        if membership := Membership.objects.filter(player=player).first():
            account = membership.user
            remove_member(user, membership)
            if not is_owner(account) and not account.memberships.exists():
                close_account(account)
        player.invites.all().delete()
        former.update(name=alias, anonymised=True)
        player.name, player.anonymised = alias, True
        player.save()
        write.outdated.players.add(player.id)


def _free_alias(player: Player, others: Iterable[str]) -> str:
    taken = set(map(name_key, others))
    aliases = (f"Former player {number}" for number in count(player.id))
    return next(alias for alias in aliases if name_key(alias) not in taken)


def _forgetting(names: list[str], others: list[str], alias: str) -> Callable[[str], str]:
    """Replaces each of `names`, and each word of them that is in nobody else's name."""
    shared = {word.casefold() for other in others for word in other.split()}
    words = {w for name in names for w in name.split() if len(w) > 2 and w.casefold() not in shared}
    # Longest first, with the others' names in, so that "Ada" is left alone in "Ada Marsh".
    known = sorted({*names, *words, *others}, key=len, reverse=True)
    pattern = re.compile(rf"(?<!\w)(?:{'|'.join(map(re.escape, known))})(?!\w)", re.IGNORECASE)
    spared = set(map(name_key, others))
    return lambda text: pattern.sub(
        lambda found: found[0] if name_key(found[0]) in spared else alias, text
    )
