"""Pages."""

from django.urls import path

from clubs.pages import account, clubs, people

urlpatterns = [
    path("account/", account.account, name="account"),
    path("account/start/<slug:secret>/", account.first_run, name="first-run"),
    path("account/join/<slug:secret>/", account.join, name="join"),
    path("account/reset/<slug:secret>/", account.reset_password, name="reset-password"),
    path("account/sign-in/", account.sign_in, name="sign-in"),
    path("account/sign-out/", account.sign_out, name="sign-out"),
    path("account/password/", account.change_password, name="change-password"),
    path("account/tokens/<int:pk>/revoke/", account.revoke_token, name="revoke-token"),
    path("organise/", clubs.my_clubs, name="my-clubs"),
    path("organise/clubs/new/", clubs.new_club, name="new-club"),
    path("organise/clubs/<int:pk>/settings/", clubs.club_settings, name="club-settings"),
    path("organise/clubs/<int:pk>/members/", clubs.club_members, name="club-members"),
    path("organise/clubs/<int:pk>/people/", people.club_people, name="club-people"),
    path("organise/invites/<int:pk>/revoke/", clubs.revoke_invite, name="revoke-invite"),
    path("organise/members/<int:pk>/", clubs.member, name="organise-member"),
    path("organise/members/<int:pk>/remove/", account.remove_member, name="remove-member"),
    path("organise/members/<int:pk>/reset-link/", clubs.reset_link, name="member-reset-link"),
    path("organise/players/<int:pk>/", people.player, name="organise-player"),
    path("organise/players/<int:pk>/merge/", people.merge, name="merge-player"),
    path("organise/players/<int:pk>/anonymise/", people.anonymise, name="anonymise-player"),
    path("organise/players/<int:pk>/delete/", people.delete, name="delete-player"),
]
