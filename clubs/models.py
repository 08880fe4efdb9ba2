from zoneinfo import ZoneInfo

from django.conf import settings
from django.db import models

from games import limits


class Club(models.Model):
    class DateOrder(models.TextChoices):
        DAY_FIRST = "dmy", "Day first (31/12/2027)"
        MONTH_FIRST = "mdy", "Month first (12/31/2027)"

    name = models.CharField(max_length=limits.NAME_LENGTH)
    time_zone = models.CharField(max_length=64, default="UTC")
    date_order = models.CharField(max_length=3, choices=DateOrder, default=DateOrder.DAY_FIRST)
    public = models.BooleanField(default=True)
    simulated = models.BooleanField(default=False)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.name

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)


class Player(models.Model):
    """Someone who plays. They need no account."""

    club = models.ForeignKey(Club, models.PROTECT, related_name="players")
    name = models.CharField(max_length=limits.NAME_LENGTH)
    # A merged player stays only so that their old address can redirect.
    merged_into = models.ForeignKey("self", models.CASCADE, null=True, related_name="+")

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
        constraints = [models.UniqueConstraint(name="one_role_per_club", fields=["user", "club"])]


class Token(models.Model):
    """An API token. Only its hash is kept."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="tokens")
    name = models.CharField(max_length=limits.NAME_LENGTH, blank=True)
    digest = models.CharField(max_length=64, unique=True)
    created_at = models.DateTimeField(auto_now_add=True)
    revoked_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["id"]
