"""Your own account."""

from django.contrib.auth.models import User
from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import generics
from rest_framework.permissions import AllowAny, IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from clubs import accounts, members, passwords, tokens
from clubs.access import account_of, address_of
from clubs.api.serializers import (
    AccountOutput,
    FirstRunInput,
    JoinInput,
    MemberOutput,
    NewTokenOutput,
    PasswordChangeInput,
    PasswordResetInput,
    SignedInOutput,
    SignInInput,
    SignUpInput,
    TokenInput,
    TokenOutput,
)
from clubs.models import Token
from web.serializers import read


class _Open(APIView):
    """The password or link in the body is the proof of who is asking."""

    permission_classes = [AllowAny]


def _signed_in(account: User) -> Response:
    _, secret = tokens.create_token(account, "Signed in by the API")
    return Response(SignedInOutput({"account": account, "token": secret}).data, status=201)


class FirstRun(_Open):
    @extend_schema(request=FirstRunInput, responses={201: SignedInOutput})
    def post(self, request: Request) -> Response:
        """Make the first account and club, with the link that `flickroll serve` prints."""
        return _signed_in(accounts.first_run(**read(FirstRunInput, request))[0])


class SignUp(_Open):
    @extend_schema(request=SignUpInput, responses={201: SignedInOutput})
    def post(self, request: Request) -> Response:
        """Accept an invitation with a new account."""
        return _signed_in(members.accept_as_newcomer(**read(SignUpInput, request)).user)


class SignIn(_Open):
    @extend_schema(request=SignInInput, responses={201: SignedInOutput})
    def post(self, request: Request) -> Response:
        """Get a new token for a username and password."""
        given = read(SignInInput, request)
        return _signed_in(passwords.check_password(**given, address=address_of(request)))


class ResetPassword(_Open):
    @extend_schema(request=PasswordResetInput, responses={201: SignedInOutput})
    def post(self, request: Request) -> Response:
        """Choose a new password with a reset link. The account's old tokens are revoked."""
        return _signed_in(passwords.reset_password(**read(PasswordResetInput, request)))


class Account(APIView):
    permission_classes = [IsAuthenticated]

    @extend_schema(responses=AccountOutput)
    def get(self, request: Request) -> Response:
        """Who you are, and your role in each club."""
        return Response(AccountOutput(request.user).data)


class Join(APIView):
    @extend_schema(request=JoinInput, responses={201: MemberOutput})
    def post(self, request: Request) -> Response:
        """Accept an invitation with the account that you have."""
        member = members.accept_invite(account_of(request), read(JoinInput, request)["secret"])
        return Response(MemberOutput(member).data, status=201)


class Password(APIView):
    @extend_schema(request=PasswordChangeInput, responses={204: None})
    def post(self, request: Request) -> Response:
        """Change your password."""
        given = read(PasswordChangeInput, request)
        passwords.change_password(account_of(request), **given, address=address_of(request))
        return Response(status=204)


class Tokens(generics.ListAPIView[Token]):
    """Your tokens that have not been revoked."""

    permission_classes = [IsAuthenticated]
    queryset = Token.objects.none()
    serializer_class = TokenOutput

    def get_queryset(self) -> QuerySet[Token]:
        return tokens.live_tokens(account_of(self.request))

    @extend_schema(request=TokenInput, responses={201: NewTokenOutput})
    def post(self, request: Request) -> Response:
        """Make a token."""
        token, secret = tokens.create_token(account_of(request), **read(TokenInput, request))
        return Response({**TokenOutput(token).data, "token": secret}, status=201)


class TokenDetail(APIView):
    @extend_schema(responses={204: None})
    def delete(self, request: Request, pk: int) -> Response:
        """Revoke one of your tokens."""
        tokens.revoke_token(account_of(request), pk)
        return Response(status=204)
