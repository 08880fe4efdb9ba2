import pytest
from django.contrib.auth.models import User

from clubs.models import Membership
from clubs.services import create_club
from flickroll.backups import archive

ADDRESS = "/organise/backup/"


@pytest.fixture
def founder(organiser, club):
    User.objects.filter(pk=organiser.pk).update(password="stands for a hash")
    organiser.refresh_from_db()
    return organiser


def test_the_first_account_downloads_a_backup(client, founder, club, players, tmp_path):
    client.force_login(founder)
    assert "Download a backup" in client.get(f"/organise/clubs/{club.id}/settings/").text
    answer = client.post(ADDRESS)
    assert "no-store" in answer["Cache-Control"]
    (tmp_path / "club.zip").write_bytes(answer.getvalue())
    with archive.opened(tmp_path / "club.zip") as backup:
        assert backup.manifest.tables["clubs_player"].rows == len(players)


def test_a_visitor_and_a_later_organiser_get_none(client, founder, club):
    assert client.post(ADDRESS).url.startswith("/account/sign-in/")
    later = User.objects.create(username="later", password="stands for a hash")
    Membership.objects.create(user=later, club=club, role=Membership.Role.ORGANISER)
    client.force_login(later)
    assert client.post(ADDRESS).status_code == 403
    assert "Download a backup" not in client.get(f"/organise/clubs/{club.id}/settings/").text


def test_someone_elses_club_takes_nothing_from_the_owner_or_an_administrator(client, founder):
    rival = User.objects.create_user("rival")
    create_club(rival, "Rivals")
    for user in (founder, User.objects.create_superuser("admin")):
        client.force_login(user)
        assert client.post(ADDRESS).getvalue().startswith(b"PK")
    client.force_login(rival)
    assert client.post(ADDRESS).status_code == 403
