"""The queue of jobs, and the stored statistics. Rows hold ids, never names."""

from django.db import models

from clubs.models import Club, Player
from leagues.models import Season
from matches.models import Match
from stats import versions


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
            ),
            models.Index(
                name="job_pending_in_club",
                fields=["club_id", "kind", "pending_since"],
                condition=models.Q(wanted__gt=models.F("done")),
            ),
        ]


class MatchStats(models.Model):
    """One match's statistics. `timeline` is a `stats.values.match.Timeline`."""

    match = models.OneToOneField(Match, models.CASCADE, primary_key=True, related_name="stats")
    # The checkpoint: the match's version that this row was computed from.
    version = models.IntegerField()
    # Here and below, the number in `stats.versions` when the row was written.
    projection_version = models.SmallIntegerField()
    # Why the match could not be replayed. Empty when it could.
    problem = models.TextField(blank=True)
    detail = models.CharField(max_length=10)
    timeline = models.JSONField()
    tally = models.JSONField()
    analysis = models.JSONField(null=True)


class MatchPlays(models.Model):
    """A match's plays, if it has any, saved with its `MatchStats`. See `stats.plays.packing`."""

    match = models.OneToOneField(Match, models.CASCADE, primary_key=True, related_name="plays")
    projection_version = models.SmallIntegerField()
    detail = models.CharField(max_length=10)
    # False if play stopped before the last period.
    complete = models.BooleanField()
    rows = models.BinaryField()


class SeasonStats(models.Model):
    """Each column is written by a job of its own, and is null until that has run."""

    season = models.OneToOneField(Season, models.CASCADE, primary_key=True, related_name="stats")
    table = models.JSONField(null=True)
    table_version = models.SmallIntegerField(default=0)
    summary = models.JSONField(null=True)
    summary_version = models.SmallIntegerField(default=0)
    forecast = models.JSONField(null=True)
    forecast_version = models.SmallIntegerField(default=0)

    VERSIONS = {"table": versions.TABLE, "summary": versions.SEASON, "forecast": versions.FORECAST}

    @classmethod
    def current(cls, column: str) -> models.QuerySet["SeasonStats"]:
        """The rows whose `column` was written by this version of its projection."""
        return cls.objects.filter(**{f"{column}_version": cls.VERSIONS[column]})


class Totals(models.Model):
    """Matches added up. With no season it is all time; with no player it is everybody."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="+")
    game = models.CharField(max_length=30)
    season = models.ForeignKey(Season, models.CASCADE, null=True, related_name="totals")
    player = models.ForeignKey(Player, models.CASCADE, null=True, related_name="totals")
    projection_version = models.SmallIntegerField()
    sums = models.JSONField()
    insights = models.JSONField()

    @classmethod
    def current(cls, club_id: int, game: str, season_id: int | None) -> models.QuerySet["Totals"]:
        """A season's rows, or the all-time ones, if this version of their projection wrote them."""
        version = versions.CLUB if season_id is None else versions.SEASON
        rows = cls.objects.filter(club=club_id, game=game, season=season_id)
        return rows.filter(projection_version=version)


class Career(models.Model):
    """A player's `stats.values.career.Career` in one game."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="careers")
    game = models.CharField(max_length=30)
    projection_version = models.SmallIntegerField()
    summary = models.JSONField()
    # The matches before those in its `history`, each as a list of an `Appearance`'s fields.
    earlier = models.JSONField(default=list)

    class Meta:
        constraints = [models.UniqueConstraint(name="one_career_each", fields=["player", "game"])]


class ClubStats(models.Model):
    """A club's `stats.values.career.ClubSummary` in one game."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="stats")
    game = models.CharField(max_length=30)
    projection_version = models.SmallIntegerField()
    summary = models.JSONField()

    class Meta:
        constraints = [models.UniqueConstraint(name="one_story_each", fields=["club", "game"])]


class Change(models.Model):
    """When `stats.change_feed` last saw a match, a season or a player differ."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="+")
    kind = models.CharField(max_length=10)
    key = models.BigIntegerField()
    # Empty once the thing is deleted.
    digest = models.CharField(max_length=16)
    cursor = models.BigIntegerField()

    class Meta:
        constraints = [
            models.UniqueConstraint(name="one_change_each", fields=["club", "kind", "key"])
        ]
