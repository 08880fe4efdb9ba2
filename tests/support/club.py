"""A club to test in."""

import pytest
from django.contrib.auth.models import User
from rest_framework.test import APIClient

from clubs.models import Membership
from clubs.services import create_club, create_player
from clubs.tokens import create_token
from games.codec import codec_for
from matches.recorders import Recorder
from matches.recording import record

PASSWORD = "flick the ball 42"


def api_as(user=None):
    client = APIClient()
    if user:
        client.credentials(HTTP_AUTHORIZATION=f"Bearer {create_token(user)[1]}")
    return client


def account_for(player):
    user = User.objects.create_user(f"player{player.id}", password=PASSWORD)
    Membership.objects.create(user=user, club=player.club, role="player", player=player)
    return user


def play(match, *events):
    """Record events, given as JSON, as an organiser."""
    read = codec_for(match.rulebook).read_events(list(events))
    return record(match, Recorder("user:0", organiser=True), read).replay


def result(home, away):
    return {"type": "result", "score": {"home": {"goals": home}, "away": {"goals": away}}}


@pytest.fixture
def organiser(db):
    return User.objects.create_user("organiser", password=PASSWORD)


@pytest.fixture
def club(organiser):
    return create_club(organiser, "Riverside")


@pytest.fixture
def players(organiser, club):
    return [create_player(organiser, club, name) for name in ("Ada", "Bram", "Cleo", "Dov")]


@pytest.fixture
def api(organiser):
    return api_as(organiser)
