"""What the workers owe, and what they have written. Rows hold ids, never names."""

from django.db import models

from clubs.models import Club, Player
from leagues.models import Season
from matches.models import Match


class Job(models.Model):
    """One thing to keep up to date. It is pending while `wanted` is ahead of `done`."""

    class Kind(models.IntegerChoices):
        """In order of urgency. The key is a season's id, but for `MATCH` and `CLUB`."""

        TABLE = 1
        MATCH = 2
        SEASON = 3
        CLUB = 4
        FORECAST = 5

    kind = models.SmallIntegerField(choices=Kind)
    key = models.BigIntegerField()
    club_id = models.BigIntegerField()
    wanted = models.BigIntegerField()
    done = models.BigIntegerField()
    # Both in seconds since 1970. A worker that takes a job moves `not_before` ahead, as a lease.
    pending_since = models.FloatField()
    not_before = models.FloatField()
    failure = models.TextField(blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(name="one_job_each", fields=["kind", "key"])]
        indexes = [
            models.Index(
                name="job_pending",
                fields=["kind", "pending_since"],
                condition=models.Q(wanted__gt=models.F("done")),
            )
        ]


class MatchStats(models.Model):
    match = models.OneToOneField(Match, models.CASCADE, primary_key=True, related_name="stats")
    # The checkpoint: the match's version that these rows were computed from, and by which method.
    version = models.IntegerField()
    method = models.SmallIntegerField()
    # Why the match could not be replayed. Empty when it could.
    problem = models.TextField(blank=True)
    detail = models.CharField(max_length=10)
    story = models.JSONField()
    tally = models.JSONField()
    analysis = models.JSONField(null=True)


class SeasonStats(models.Model):
    """Each column is written by a job of its own, and is null until that has run."""

    season = models.OneToOneField(Season, models.CASCADE, primary_key=True, related_name="stats")
    table = models.JSONField(null=True)
    review = models.JSONField(null=True)
    forecast = models.JSONField(null=True)


class Totals(models.Model):
    """Matches added up. With no season it is all time; with no player it is everybody."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="+")
    game = models.CharField(max_length=30)
    season = models.ForeignKey(Season, models.CASCADE, null=True, related_name="totals")
    player = models.ForeignKey(Player, models.CASCADE, null=True, related_name="totals")
    sums = models.JSONField()
    insights = models.JSONField()


class Career(models.Model):
    player = models.ForeignKey(Player, models.CASCADE, related_name="careers")
    game = models.CharField(max_length=30)
    story = models.JSONField()

    class Meta:
        constraints = [models.UniqueConstraint(name="one_career_each", fields=["player", "game"])]


class ClubStats(models.Model):
    club = models.ForeignKey(Club, models.CASCADE, related_name="stats")
    game = models.CharField(max_length=30)
    story = models.JSONField()

    class Meta:
        constraints = [models.UniqueConstraint(name="one_story_each", fields=["club", "game"])]
