import secrets

from django.db import models

from clubs.models import Club, Membership, Player
from games.codec import codec_for
from games.events import FORMAT
from games.game import AnyGame, Rules
from games.registry import rulebook_of
from games.team_match import TEAM_MATCH
from matches.when import When


def new_link_salt() -> str:
    return secrets.token_hex(8)


class Match(models.Model):
    """Who plays what, under which rules. Its id is the number of its stream of events."""

    club = models.ForeignKey(Club, models.PROTECT, related_name="matches")
    game = models.CharField(max_length=30)
    format = models.SmallIntegerField(default=FORMAT)
    # Every option is spelt out, so that a later change of default leaves this match alone.
    rules = models.JSONField()
    home = models.ForeignKey(Player, models.PROTECT, related_name="home_matches")
    away = models.ForeignKey(Player, models.PROTECT, related_name="away_matches")
    simulated = models.BooleanField(default=False)
    # For one game of a team match: that match, and its number there, from 1.
    part_of = models.ForeignKey("self", models.CASCADE, null=True, related_name="games")
    board = models.SmallIntegerField(null=True)
    # Signed into the scoring link, so counting it up revokes that.
    link_number = models.IntegerField(default=1)
    # Signed too, as an id can come round again. Blank for a match from before there was one.
    link_salt = models.CharField(max_length=16, blank=True, default=new_link_salt)

    # The end of the stream, by which `verify` can tell that rows were cut off it.
    version = models.IntegerField(default=0)
    head = models.CharField(max_length=64, blank=True)
    # The two columns of `played`. Sort by the first; show only `played`.
    played_at = models.DateTimeField(null=True)
    played_timed = models.BooleanField(default=True)
    # If that date was only assumed, when the result was entered: the latest that it can have been.
    assumed_at = models.DateTimeField(null=True)

    # Copied from the replayed state at each append, so that a list needs no replay.
    status = models.CharField(max_length=10, default="scheduled")
    period = models.SmallIntegerField(default=0)
    score = models.JSONField(null=True)
    winner = models.CharField(max_length=4, null=True)
    forfeit = models.CharField(max_length=4, null=True)
    shootout = models.JSONField(null=True)

    # A `matches.clock.Clock`, from the start of the first period.
    clock = models.JSONField(null=True)

    class Meta:
        ordering = ["id"]
        verbose_name_plural = "matches"
        indexes = [
            models.Index(name="match_latest_in_club", fields=["club", "status", "played_at"]),
            models.Index(name="match_latest", fields=["status", "played_at"]),
        ]

    def __str__(self) -> str:
        return f"{self.home} v {self.away}"

    @property
    def played(self) -> When | None:
        """When it was played, or began. None while it is still scheduled."""
        return When.stored(self.played_at, self.played_timed)

    @property
    def is_team_match(self) -> bool:
        return self.game == TEAM_MATCH.key

    @property
    def rulebook(self) -> AnyGame:
        return rulebook_of(self.game)

    def read_rules(self) -> Rules:
        return codec_for(self.rulebook).read_rules(self.rules)


class RunPlayer(models.Model):
    """A player with no account whom a member runs, as in a solo or family league."""

    membership = models.ForeignKey(Membership, models.CASCADE, related_name="runs")
    player = models.OneToOneField(Player, models.CASCADE, related_name="run_by")
