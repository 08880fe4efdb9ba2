"""What the routes take and give."""

from typing import Any

from rest_framework import serializers

from clubs.accounts import LONGEST_PASSWORD, USERNAME_LENGTH
from clubs.members import INVITE_DAYS, LONGEST_INVITE_DAYS
from clubs.models import Club, Invite, Membership, Player, Token
from web.serializers import Id, Input, Name, Words


def _username(**options: Any) -> Words:
    return Words(max_length=USERNAME_LENGTH, **options)


def _password(**options: Any) -> Words:
    return Words(max_length=LONGEST_PASSWORD, trim_whitespace=False, **options)


def _secret() -> Words:
    return Words(max_length=100, help_text="The last part of the link.")


class ClubInput(Input):
    name = Name()
    time_zone = Words(max_length=64, required=False, help_text="Such as `Europe/London`.")
    date_order = serializers.ChoiceField(Club.DateOrder.values, required=False)
    public = serializers.BooleanField(required=False)


class ClubOutput(serializers.ModelSerializer[Club]):
    class Meta:
        model = Club
        fields = read_only_fields = ("id", "name", "time_zone", "date_order", "public", "simulated")


class PlayerInput(Input):
    club = Id()
    name = Name()


class RenameInput(Input):
    name = Name()


class MergeInput(Input):
    into = Id(help_text="The player to keep.")


class PlayerOutput(serializers.ModelSerializer[Player]):
    class Meta:
        model = Player
        fields = read_only_fields = ("id", "club", "name", "anonymised", "is_team")


class DuplicatesOutput(serializers.Serializer[Any]):
    players = PlayerOutput(many=True)


class MemberInput(Input):
    role = serializers.ChoiceField(Membership.Role.values, required=False)
    player = Id(required=False, allow_null=True)


class MemberOutput(serializers.ModelSerializer[Membership]):
    username = serializers.CharField(source="user.username", read_only=True)

    class Meta:
        model = Membership
        fields = ("id", "club", "username", "role", "player")
        read_only_fields = ("club", "role", "player")


class InviteInput(Input):
    role = serializers.ChoiceField(Membership.Role.values)
    player = Id(required=False, help_text="The player that the new member will be.")
    single_use = serializers.BooleanField(default=True)
    days = serializers.IntegerField(default=INVITE_DAYS, min_value=1, max_value=LONGEST_INVITE_DAYS)


class InviteOutput(serializers.ModelSerializer[Invite]):
    class Meta:
        model = Invite
        fields = read_only_fields = ("id", "club", "role", "player", "single_use", "expires_at")


class LinkOutput(serializers.Serializer[Any]):
    url = serializers.CharField(help_text="Shown only this once.")
    secret = serializers.CharField()
    expires_at = serializers.DateTimeField()


class NewInviteOutput(InviteOutput):
    url = serializers.CharField(help_text="Shown only this once.")
    secret = serializers.CharField()

    class Meta:
        model = Invite
        read_only_fields = InviteOutput.Meta.fields
        fields = (*read_only_fields, "url", "secret")


class AccountOutput(serializers.Serializer[Any]):
    id = serializers.IntegerField()
    username = serializers.CharField()
    admin = serializers.BooleanField(source="is_superuser")
    memberships = MemberOutput(many=True)


class SignedInOutput(serializers.Serializer[Any]):
    account = AccountOutput()
    token = serializers.CharField(help_text="A new API token, shown only this once.")


class SignInInput(Input):
    username = Words(max_length=150)
    password = _password()


class FirstRunInput(Input):
    secret = _secret()
    username = _username()
    password = _password()
    club = ClubInput()


class JoinInput(Input):
    secret = _secret()


class SignUpInput(JoinInput):
    username = _username()
    password = _password()


class PasswordChangeInput(Input):
    old_password = _password()
    password = _password()


class PasswordResetInput(Input):
    secret = _secret()
    password = _password()


class TokenInput(Input):
    name = Name(required=False)
    read_only = serializers.BooleanField(default=False, help_text="It can change nothing.")  # type: ignore[assignment]


class TokenOutput(serializers.ModelSerializer[Token]):
    class Meta:
        model = Token
        fields = read_only_fields = ("id", "name", "created_at", "read_only")


class NewTokenOutput(serializers.Serializer[Any]):
    id = serializers.IntegerField()
    name = serializers.CharField()
    created_at = serializers.DateTimeField()
    token = serializers.CharField(help_text="Shown only this once.")
    read_only = serializers.BooleanField()  # type: ignore[assignment]
