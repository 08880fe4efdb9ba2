"""What a merge of two players does to their matches."""

from typing import Any

from django.dispatch import receiver

from basics.refusal import Illegal
from clubs.models import Player
from clubs.signals import merging
from matches.models import Match


@receiver(merging)
def move_matches(duplicate: Player, kept: Player, **_: Any) -> None:
    both = (duplicate, kept)
    mutual = Match.objects.filter(home__in=both, away__in=both)
    if played := mutual.filter(version__gt=0).first():
        raise Illegal(
            f"{duplicate.name} and {kept.name} have played each other (match {played.id}), "
            "so they cannot be one person."
        )
    mutual.delete()
    Match.objects.filter(home=duplicate).update(home=kept)
    Match.objects.filter(away=duplicate).update(away=kept)
