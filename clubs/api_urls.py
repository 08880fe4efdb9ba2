"""Routes under /api/v1/."""

from django.urls import path

from clubs.api import account, clubs, members

urlpatterns = [
    path("clubs/", clubs.Clubs.as_view()),
    path("clubs/<int:pk>/", clubs.ClubDetail.as_view()),
    path("clubs/<int:pk>/duplicates/", clubs.Duplicates.as_view()),
    path("clubs/<int:pk>/members/", members.Members.as_view()),
    path("clubs/<int:pk>/invites/", members.Invites.as_view()),
    path("players/", clubs.Players.as_view()),
    path("players/<int:pk>/", clubs.PlayerDetail.as_view()),
    path("players/<int:pk>/merge/", clubs.Merge.as_view()),
    path("players/<int:pk>/anonymise/", clubs.Anonymise.as_view()),
    path("members/<int:pk>/", members.MemberDetail.as_view()),
    path("members/<int:pk>/reset-link/", members.MemberResetLink.as_view()),
    path("invites/<int:pk>/", members.InviteDetail.as_view()),
    path("account/", account.Account.as_view()),
    path("account/first-run/", account.FirstRun.as_view()),
    path("account/sign-up/", account.SignUp.as_view()),
    path("account/sign-in/", account.SignIn.as_view()),
    path("account/join/", account.Join.as_view()),
    path("account/password/", account.Password.as_view()),
    path("account/reset-password/", account.ResetPassword.as_view()),
    path("account/tokens/", account.Tokens.as_view()),
    path("account/tokens/<int:pk>/", account.TokenDetail.as_view()),
]
