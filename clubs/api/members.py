"""A club's members and invitations, which only its organisers see."""

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import generics
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from clubs import members, passwords
from clubs.access import account_of, get_organised, get_visible, organised_club
from clubs.api.serializers import (
    InviteInput,
    InviteOutput,
    LinkOutput,
    MemberInput,
    MemberOutput,
    NewInviteOutput,
)
from clubs.links import link_to
from clubs.models import Invite, Membership
from clubs.services import player_in
from web.serializers import read


class Members(generics.ListAPIView[Membership]):
    permission_classes = [IsAuthenticated]
    queryset = Membership.objects.none()
    serializer_class = MemberOutput

    def get_queryset(self) -> QuerySet[Membership]:
        return members.members_of(organised_club(self.request.user, self.kwargs["pk"]))


class MemberDetail(APIView):
    @extend_schema(request=MemberInput, responses=MemberOutput)
    def patch(self, request: Request, pk: int) -> Response:
        """Change a member's role, or which player they are."""
        member = get_organised(Membership.objects.all(), request.user, pk)
        given = read(MemberInput, request)
        player_id = given.get("player", member.player_id)
        player = player_in(member.club, player_id) if player_id else None
        members.change_member(request.user, member, given.get("role", member.role), player)
        return Response(MemberOutput(member).data)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, pk: int) -> Response:
        """Remove a member, or leave a club. Their player and results stay."""
        members.remove_member(request.user, get_visible(Membership.objects.all(), request.user, pk))
        return Response(status=204)


class MemberResetLink(APIView):
    @extend_schema(request=None, responses={201: LinkOutput})
    def post(self, request: Request, pk: int) -> Response:
        """Make a link with which a member chooses a new password."""
        member = get_organised(Membership.objects.all(), request.user, pk)
        link, secret = passwords.reset_link_for_member(account_of(request), member)
        url = link_to(request, "reset-password", secret)
        made = {"url": url, "secret": secret, "expires_at": link.expires_at}
        return Response(LinkOutput(made).data, status=201)


class Invites(generics.ListAPIView[Invite]):
    """The invitations that can still be used."""

    permission_classes = [IsAuthenticated]
    queryset = Invite.objects.none()
    serializer_class = InviteOutput

    def get_queryset(self) -> QuerySet[Invite]:
        club = organised_club(self.request.user, self.kwargs["pk"])
        return members.open_invites().filter(club=club)

    @extend_schema(request=InviteInput, responses={201: NewInviteOutput})
    def post(self, request: Request, pk: int) -> Response:
        """Make a link that gives its holder a role in this club."""
        club = organised_club(request.user, pk)
        given = read(InviteInput, request)
        if "player" in given:
            given["player"] = player_in(club, given["player"])
        invite, secret = members.create_invite(account_of(request), club, **given)
        link = {"url": link_to(request, "join", secret), "secret": secret}
        return Response({**InviteOutput(invite).data, **link}, status=201)


class InviteDetail(APIView):
    @extend_schema(responses={204: None})
    def delete(self, request: Request, pk: int) -> Response:
        members.revoke_invite(request.user, get_organised(Invite.objects.all(), request.user, pk))
        return Response(status=204)
