"""Pages."""

from django.urls import path

from flickroll.backups.download import download_backup
from flickroll.backups.upload import restore_page
from flickroll.owner import pages

urlpatterns = [
    path("account/start/<slug:secret>/restore/", restore_page, name="restore"),
    path("organise/backup/", download_backup, name="download-backup"),
    path("organise/clubs/<int:pk>/delete/", pages.delete_own_club, name="delete-club"),
    path("organise/server/", pages.server, name="server"),
    path("organise/server/accounts/", pages.change_account, name="server-accounts"),
    path("organise/server/back-up/", pages.back_up_now, name="server-back-up"),
    path("organise/server/club-policy/", pages.set_club_policy, name="server-club-policy"),
    path("organise/server/empty-clubs/", pages.delete_empty_clubs, name="server-empty-clubs"),
    path("organise/server/folder/", pages.choose_folder, name="server-folder"),
    path("organise/server/phones/", pages.switch_phones, name="server-phones"),
    path("organise/server/verify/", pages.verify_now, name="server-verify"),
]
