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


def test_with_someone_elses_club_in_it_only_an_administrator_gets_one(client, founder):
    create_club(User.objects.create_user("rival"), "Rivals")
    client.force_login(founder)
    assert client.post(ADDRESS).status_code == 403
    client.force_login(User.objects.create_superuser("admin"))
    assert client.post(ADDRESS).getvalue().startswith(b"PK")
