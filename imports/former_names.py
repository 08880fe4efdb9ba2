"""Names that players no longer have, kept as digests, so that an old file still finds them."""

from collections.abc import Iterable
from hashlib import sha256

from clubs.models import Player
from clubs.names import name_key
from imports.models import FormerName


def digest_of(club_id: int, name: str) -> str:
    return sha256(f"{club_id}:{name_key(name)}".encode(errors="replace")).hexdigest()


def remember(player: Player, names: Iterable[str]) -> None:
    for name in filter(None, names):
        FormerName.objects.get_or_create(player=player, digest=digest_of(player.club_id, name))


def merge(duplicate: Player, kept: Player) -> None:
    FormerName.objects.filter(player=duplicate).update(player=kept)


def anonymise(player: Player) -> None:
    """Call it while the player, their merged records and their teams still have their names."""
    merged = Player.objects.filter(merged_into=player).values_list("name", flat=True)
    remember(player, [player.name, *merged, *player.entries.values_list("team_name", flat=True)])
