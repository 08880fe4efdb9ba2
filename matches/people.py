"""What a merge of two players does to their matches."""

from basics.refusal import Illegal
from clubs.models import Player
from matches.models import Match, RunPlayer
from web.bulk import delete_all


def merge(duplicate: Player, kept: Player) -> None:
    """Give `kept` the matches of `duplicate`. Raises `Illegal` if they have played each other."""
    both = (duplicate, kept)
    mutual = Match.objects.filter(home__in=both, away__in=both)
    if played := mutual.filter(version__gt=0).first():
        raise Illegal(
            f"{duplicate.name} and {kept.name} have played each other (match {played.id}), "
            "so they cannot be one person."
        )
    delete_all(mutual)
    # Having typed a name in gives no say over the player whom it turns out to be.
    RunPlayer.objects.filter(player=duplicate).delete()
    Match.objects.filter(home=duplicate).update(home=kept)
    Match.objects.filter(away=duplicate).update(away=kept)
