import pytest

from basics.refusal import Illegal
from clubs.models import Player
from clubs.people import merge_players
from clubs.services import rename_player
from matches.logs.reviewing import send_as_friendly
from matches.services import create_friendly


def test_a_logs_name_means_who_has_it_now_not_who_once_did(organiser, club, players):
    ada, bram, cleo, dov = players
    merge_players(organiser, dov, cleo)
    rename_player(organiser, ada, "Dov")
    log = b"game: hockey\nhome: Dov\naway: Bram\nresult 2 - 1"
    match = send_as_friendly(organiser, club, log).match
    assert (match.home, match.away) == (ada, bram)


def test_a_player_merged_a_moment_ago_gets_no_new_match(organiser, club, players):
    ada, bram, cleo, _ = players
    merge_players(organiser, Player.objects.get(pk=ada.pk), cleo)
    with pytest.raises(Illegal, match="was merged"):
        create_friendly(organiser, club, "hockey", ada, bram)
