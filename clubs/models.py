from zoneinfo import ZoneInfo

from django.conf import settings
from django.db import models

from basics import limits


class Club(models.Model):
    class DateOrder(models.TextChoices):
        DAY_FIRST = "day_first", "Day first (31/12/2027)"
        MONTH_FIRST = "month_first", "Month first (12/31/2027)"

    name = models.CharField(max_length=limits.NAME_LENGTH)
    time_zone = models.CharField(max_length=64, default="UTC")
    date_order = models.CharField(max_length=11, choices=DateOrder, default=DateOrder.DAY_FIRST)
    public = models.BooleanField(default=True)
    # The codec that an organiser last named for a file that was not Unicode.
    encoding = models.CharField(max_length=20, blank=True, default="")
    simulated = models.BooleanField(default=False)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.name

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)


class Player(models.Model):
    """Someone who plays. They need no account.

    A team is a row here too, as it is entered, drawn and ranked just as a player is. Lists of
    people leave it out: see `clubs.services.players_of`.
    """

    club = models.ForeignKey(Club, models.PROTECT, related_name="players")
    name = models.CharField(max_length=limits.NAME_LENGTH)
    # A merged player stays only so that their old address can redirect.
    merged_into = models.ForeignKey("self", models.CASCADE, null=True, related_name="+")
    anonymised = models.BooleanField(default=False)
    is_team = models.BooleanField(default=False)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.name


class Membership(models.Model):
    """An account's role in a club, and the player that it is there."""

    class Role(models.TextChoices):
        ORGANISER = "organiser"
        PLAYER = "player"

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="memberships")
    club = models.ForeignKey(Club, models.CASCADE, related_name="memberships")
    role = models.CharField(max_length=10, choices=Role)
    player = models.OneToOneField(Player, models.SET_NULL, null=True, related_name="membership")

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(name="one_role_per_club", fields=["user", "club"])]


class Owner(models.Model):
    """An account that looks after the server. See `clubs.owners`."""

    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, related_name="ownership")


class ClubPolicy(models.Model):
    """Who may start clubs. There is one row, or none while the defaults hold."""

    class Who(models.TextChoices):
        ANYONE = "anyone", "Any account"
        OWNERS = "owners", "Owners only"

    who = models.CharField(max_length=10, choices=Who, default=Who.ANYONE)
    most_each = models.IntegerField(default=10)


class Token(models.Model):
    """An API token. Only its hash is kept."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="tokens")
    name = models.CharField(max_length=limits.NAME_LENGTH, blank=True)
    digest = models.CharField(max_length=64, unique=True)
    read_only = models.BooleanField(default=False)
    created_at = models.DateTimeField(auto_now_add=True)
    revoked_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["id"]


class Invite(models.Model):
    """A link that gives its holder a role. Only its hash is kept."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="invites")
    role = models.CharField(max_length=10, choices=Membership.Role)
    player = models.ForeignKey(Player, models.CASCADE, null=True, related_name="invites")
    single_use = models.BooleanField()
    digest = models.CharField(max_length=64, unique=True)
    made_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    expires_at = models.DateTimeField()

    class Meta:
        ordering = ["id"]


class ResetLink(models.Model):
    """A link that sets an account's password, once. Only its hash is kept."""

    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    digest = models.CharField(max_length=64, unique=True)
    # Null when the server's owner made it, with the command.
    made_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="+"
    )
    expires_at = models.DateTimeField()


class PasswordGuess(models.Model):
    """A recent wrong password. In the database, so that every web process counts the same."""

    # A hash: people type their password into the name box.
    account = models.CharField(max_length=64, db_index=True)
    address = models.CharField(max_length=64, db_index=True)
    at = models.DateTimeField(db_index=True)
