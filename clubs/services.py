"""Making clubs and players."""

from typing import Any

from django.contrib.auth.models import User
from django.db import transaction

from clubs.access import Visitor, require_organiser
from clubs.models import Club, Membership, Player
from clubs.names import clean_name, name_key
from clubs.writing import writing
from games.refusal import Conflict


def create_club(user: User, name: str, **settings: Any) -> Club:
    """A new club, with `user` as its organiser."""
    with transaction.atomic():
        club = Club.objects.create(name=clean_name(name, "A club's name"), **settings)
        Membership.objects.create(user=user, club=club, role=Membership.Role.ORGANISER)
    return club


def create_player(user: Visitor, club: Club, name: str) -> Player:
    require_organiser(user, club.id)
    name = clean_name(name)
    with writing(club.id):
        for other in club.players.filter(merged_into=None):
            if name_key(other.name) == name_key(name):
                raise Conflict(f"This club already has a player called {other.name}.")
        return Player.objects.create(club=club, name=name)
