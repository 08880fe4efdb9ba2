import uuid

from django.db import models

from clubs.models import Club, Player
from games import limits
from matches.models import Match


class League(models.Model):
    club = models.ForeignKey(Club, models.PROTECT, related_name="leagues")
    name = models.CharField(max_length=limits.NAME_LENGTH)
    game = models.CharField(max_length=30)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.name


class Season(models.Model):
    league = models.ForeignKey(League, models.PROTECT, related_name="seasons")
    name = models.CharField(max_length=limits.NAME_LENGTH)
    preset = models.CharField(max_length=20)
    points = models.JSONField()
    tiebreaks = models.JSONField()
    margin_cap = models.IntegerField(null=True)
    points_per_game = models.BooleanField(default=False)
    forfeit_score = models.IntegerField()
    needs_confirmation = models.BooleanField(default=False)
    # The rules that this season's new matches start with.
    rules = models.JSONField()
    champion = models.ForeignKey(Player, models.PROTECT, null=True, related_name="titles")

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.name


class Entry(models.Model):
    season = models.ForeignKey(Season, models.CASCADE, related_name="entries")
    player = models.ForeignKey(Player, models.PROTECT, related_name="entries")
    team_name = models.CharField(max_length=limits.NAME_LENGTH, blank=True)

    class Meta:
        ordering = ["id"]
        verbose_name_plural = "entries"
        constraints = [models.UniqueConstraint(name="one_entry_each", fields=["season", "player"])]


class FixtureQuerySet(models.QuerySet["Fixture"]):
    def counted(self) -> "FixtureQuerySet":
        """Those whose result counts, in tables, ratings and statistics alike."""
        return self.filter(match__status="finished", confirmed=True).exclude(
            state__in=(Fixture.State.CANCELLED, Fixture.State.VOID)
        )


class Fixture(models.Model):
    """A match's place in a season."""

    class Stage(models.TextChoices):
        REGULAR = "regular"
        FINALS = "finals"

    class State(models.TextChoices):
        PLANNED = "planned"
        POSTPONED = "postponed"
        CANCELLED = "cancelled"
        VOID = "void"

    season = models.ForeignKey(Season, models.PROTECT, related_name="fixtures")
    match = models.OneToOneField(Match, models.CASCADE, related_name="fixture")
    stage = models.CharField(max_length=10, choices=Stage, default=Stage.REGULAR)
    round = models.IntegerField(null=True)
    # In place of a round's number: "Semi-final".
    label = models.CharField(max_length=limits.NAME_LENGTH, blank=True)
    starts_at = models.DateTimeField(null=True)
    state = models.CharField(max_length=10, choices=State, default=State.PLANNED)
    # False while a result waits for the opponent, or is disputed.
    confirmed = models.BooleanField(default=True)
    # A calendar knows an event by its UID, and takes the copy with the highest SEQUENCE.
    uid = models.UUIDField(default=uuid.uuid4)
    sequence = models.IntegerField(default=0)

    objects = FixtureQuerySet.as_manager()

    class Meta:
        ordering = ["id"]


class Adjustment(models.Model):
    season = models.ForeignKey(Season, models.CASCADE, related_name="adjustments")
    player = models.ForeignKey(Player, models.PROTECT, related_name="adjustments")
    points = models.IntegerField()
    reason = models.CharField(max_length=200)

    class Meta:
        ordering = ["id"]
