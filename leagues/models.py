"""What is stored about leagues and seasons. docs/architecture.md has a picture."""

import uuid
from collections.abc import Collection
from datetime import timedelta
from zoneinfo import ZoneInfo

import msgspec
from django.db import models
from django.utils import timezone

from basics import limits
from clubs.models import Club, Player
from competition.formats import TABLES
from competition.season import is_league
from competition.stage import StageRules
from leagues.limits import GROUP_NAME
from matches.models import Match
from matches.when import When

REASON_LENGTH = 200
LONGEST_NIGHT = timedelta(hours=18)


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
    cap_to_nil = models.BooleanField(default=False)
    head_to_head_again = models.BooleanField(default=False)
    # [2, 0], where a bye or a rest counts as a match won.
    bye_score = models.JSONField(null=True)
    forfeit_score = models.IntegerField()
    needs_confirmation = models.BooleanField(default=False)
    # How many games make a team match. Null unless its entries are teams.
    team_games = models.SmallIntegerField(null=True)
    # The rules that this season's new matches start with.
    rules = models.JSONField()
    # How often everyone meets, once a schedule is drawn. A late joiner gets as many matches.
    legs = models.SmallIntegerField(null=True)
    champion = models.ForeignKey(Player, models.PROTECT, null=True, related_name="titles")
    # Ended by the organiser. A league's table gives the title only then.
    closed = models.BooleanField(default=False)

    # Its place among the club's seasons, earliest first, and what `leagues.ordering` sets it by.
    position = models.IntegerField(default=0)
    placed_by_hand = models.BooleanField(default=False)
    began_at = models.DateTimeField(null=True)
    created_at = models.DateTimeField(null=True, default=timezone.now)

    # The columns of its `leagues.dates.Rhythm`, once its rounds have been given dates.
    rhythm_at = models.DateTimeField(null=True)
    rhythm_timed = models.BooleanField(default=True)
    every_days = models.SmallIntegerField(default=7)
    holidays = models.JSONField(default=list)

    class Meta:
        ordering = ["position", "id"]

    def __str__(self) -> str:
        return self.name

    @property
    def is_tournament(self) -> bool:
        """Whether it is run from the desk: it is no league, or one table that ends by itself."""
        stages = [stage.rules for stage in self.stages.all()]
        return not (is_league(stages) and stages[0].open_ended)

    @property
    def entrant(self) -> str:
        """The word for one of its entries."""
        return "team" if self.team_games else "player"

    @property
    def has_divisions(self) -> bool:
        return any(stage.rules.zones for stage in self.stages.all())


class EntryQuerySet(models.QuerySet["Entry"]):
    def by_seed(self) -> "EntryQuerySet":
        """Best first. Those with no seed follow, in the order of entering."""
        return self.order_by(models.F("seed").asc(nulls_last=True), "id")


class Entry(models.Model):
    class Withdrawal(models.TextChoices):
        AWARD = "award", "Keep their results and award the rest"
        VOID = "void", "Keep their results and void the rest"
        WIPE = "wipe", "Wipe all their results"

    season = models.ForeignKey(Season, models.CASCADE, related_name="entries")
    player = models.ForeignKey(Player, models.PROTECT, related_name="entries")
    team_name = models.CharField(max_length=limits.NAME_LENGTH, blank=True)
    # The policy under which they left the season, if they did.
    withdrawn = models.CharField(max_length=5, choices=Withdrawal, null=True)
    # The last stage whose outcome stood when they withdrew: its table does not pass them over.
    keeps_place_until = models.SmallIntegerField(default=0)
    # Champion of a division below the highest. Stored only so that a change of one is noticed.
    won_division = models.BooleanField(default=False)
    seed = models.IntegerField(null=True)
    # Where they usually play. A draw keeps club-mates apart.
    home_club = models.CharField(max_length=limits.NAME_LENGTH, blank=True)

    objects = EntryQuerySet.as_manager()

    class Meta:
        ordering = ["id"]
        verbose_name_plural = "entries"
        constraints = [models.UniqueConstraint(name="one_entry_each", fields=["season", "player"])]


class SquadMember(models.Model):
    """A player of the team that an entry is. They are in one squad of a season at a time."""

    entry = models.ForeignKey(Entry, models.CASCADE, related_name="squad")
    player = models.ForeignKey(Player, models.PROTECT, related_name="squads")
    captain = models.BooleanField(default=False)

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(name="once_in_a_squad", fields=["entry", "player"])]


class Pick(models.Model):
    """Whom one side of a team match has named for one game. With no `player` it forfeits that."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="picks")
    side = models.CharField(max_length=4)
    board = models.SmallIntegerField()
    player = models.ForeignKey(Player, models.PROTECT, null=True, related_name="picks")
    # Who took over in mid-game. The game stays in the record of whoever began it.
    substitute = models.ForeignKey(Player, models.PROTECT, null=True, related_name="+")

    class Meta:
        ordering = ["board", "id"]
        constraints = [
            models.UniqueConstraint(name="one_pick_each", fields=["match", "side", "board"])
        ]


class FixtureQuerySet(models.QuerySet["Fixture"]):
    def counted(self) -> "FixtureQuerySet":
        """Those whose result counts, in tables, ratings and statistics alike."""
        return self.filter(match__status="finished", confirmed=True).exclude(
            state__in=(Fixture.State.CANCELLED, Fixture.State.VOID)
        )

    def outstanding(self) -> "FixtureQuerySet":
        """Those that are still to be played, or to be finished."""
        return self.active().exclude(match__status="finished")

    def active(self) -> "FixtureQuerySet":
        """Those that have been neither cancelled nor voided."""
        return self.filter(state__in=Fixture.ACTIVE)

    def regular(self) -> "FixtureQuerySet":
        """Those of the first stage's table: in a league, the regular season."""
        return self.filter(stage=Fixture.Stage.REGULAR, stage_number=1)

    def whole(self) -> "FixtureQuerySet":
        """Those between entries: a team match, and not the games in it."""
        return self.exclude(stage=Fixture.Stage.GAME)

    def in_order(self) -> "FixtureQuerySet":
        """Stage by stage and round by round, with their players."""
        by_round = models.F("round").asc(nulls_last=True)
        related = self.select_related("match__club", "match__home", "match__away")
        return related.order_by("stage_number", by_round, "id")

    def playable_by(self, players: Collection[int]) -> "FixtureQuerySet":
        """The outstanding ones among these players, postponed or not, most overdue first."""
        among = self.filter(match__home__in=players, match__away__in=players)
        return among.whole().outstanding().in_order()

    def involving(self, player_id: int) -> "FixtureQuerySet":
        return self.filter(models.Q(match__home=player_id) | models.Q(match__away=player_id))


class Fixture(models.Model):
    """A match's place in a season."""

    class Stage(models.TextChoices):
        REGULAR = "regular"
        FINALS = "finals"
        GAME = "game"

    class State(models.TextChoices):
        PLANNED = "planned"
        POSTPONED = "postponed"
        CANCELLED = "cancelled"
        VOID = "void"

    ACTIVE = (State.PLANNED, State.POSTPONED)

    season = models.ForeignKey(Season, models.PROTECT, related_name="fixtures")
    match = models.OneToOneField(Match, models.CASCADE, related_name="fixture")
    # `regular` in any stage with a table, `finals` in any bracket, `game` within a team match.
    stage = models.CharField(max_length=10, choices=Stage, default=Stage.REGULAR)
    stage_number = models.SmallIntegerField(default=1)
    # Blank in a league's one table, and once a new draw has taken the match out of its group.
    group = models.CharField(max_length=GROUP_NAME, blank=True)
    # The key of its tie in a bracket, until it is voided. `leg` is 1 or 2 if that has two.
    tie = models.CharField(max_length=12, blank=True)
    leg = models.SmallIntegerField(default=0)
    round = models.IntegerField(null=True)
    # In place of a round's number: "Semi-final".
    label = models.CharField(max_length=limits.NAME_LENGTH, blank=True)
    # For finals that came from a file, outside any bracket: "title", "third" or nothing.
    decides = models.CharField(max_length=5, blank=True)
    # The two columns of `starts`. Sort by the first; show only `starts`.
    starts_at = models.DateTimeField(null=True)
    starts_timed = models.BooleanField(default=True)
    # Its result came from a release that dated results as they were typed, perhaps weeks late.
    dated_when_typed = models.BooleanField(default=False)
    state = models.CharField(max_length=10, choices=State, default=State.PLANNED)
    # False while a result waits for the opponent, or is disputed.
    confirmed = models.BooleanField(default=True)
    # The withdrawal that awarded, cancelled or voided it, so that it can be taken back.
    settled_by = models.ForeignKey(Entry, models.SET_NULL, null=True, related_name="settled")
    # A calendar knows an event by its UID, and takes the copy with the highest SEQUENCE.
    uid = models.UUIDField(default=uuid.uuid4)
    sequence = models.IntegerField(default=0)

    objects = FixtureQuerySet.as_manager()

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(
                name="one_match_a_leg",
                fields=["season", "stage_number", "tie", "leg"],
                condition=~models.Q(tie=""),
            )
        ]

    @property
    def is_active(self) -> bool:
        return self.state in self.ACTIVE

    @property
    def starts(self) -> When | None:
        """When it is, or was, due to be played."""
        return When.stored(self.starts_at, self.starts_timed)

    @starts.setter
    def starts(self, when: When | None) -> None:
        self.starts_at, self.starts_timed = (when.at, when.timed) if when else (None, True)

    def date_shown(self, zone: ZoneInfo) -> When | None:
        """Its date in schedules and calendars: as planned, unless it was played on another day."""
        return self.match.played if self.has_moved(zone) else self.starts

    def has_moved(self, zone: ZoneInfo) -> bool:
        """Whether it was played on another day than was planned."""
        match = self.match
        # One that a withdrawal gave away was never played.
        awarded = self.settled_by_id and match.forfeit
        if match.status != "finished" or self.dated_when_typed or awarded:
            return False
        if (self.starts_at, self.starts_timed) == (match.played_at, match.played_timed):
            return False
        starts, played = self.starts, match.played
        return bool(starts and played and starts.day(zone) != played.day(zone))


class Voiding(models.Model):
    """When and why a match was voided, or made to count again. Its events do not say."""

    fixture = models.ForeignKey(Fixture, models.CASCADE, related_name="voidings")
    restored = models.BooleanField()
    reason = models.CharField(max_length=REASON_LENGTH, blank=True)
    at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["id"]


class Adjustment(models.Model):
    season = models.ForeignKey(Season, models.CASCADE, related_name="adjustments")
    player = models.ForeignKey(Player, models.PROTECT, related_name="adjustments")
    stage = models.SmallIntegerField(default=1)
    points = models.IntegerField()
    reason = models.CharField(max_length=REASON_LENGTH)

    class Meta:
        ordering = ["id"]


class Decider(models.Model):
    """How the organiser parted players who were level on everything."""

    season = models.ForeignKey(Season, models.CASCADE, related_name="deciders")
    stage = models.SmallIntegerField(default=1)
    # Their ids, best first.
    players = models.JSONField()
    reason = models.CharField(max_length=REASON_LENGTH, blank=True)

    class Meta:
        ordering = ["id"]


class Report(models.Model):
    """The result as one player, or a scoring link, last gave it. An organiser's clears them."""

    fixture = models.ForeignKey(Fixture, models.CASCADE, related_name="reports")
    # Blank for a scoring link, which might be in anyone's hands, and for a replaced player.
    side = models.CharField(max_length=4, blank=True)
    score = models.JSONField(null=True)
    forfeit = models.CharField(max_length=4, null=True)
    shootout = models.JSONField(null=True)
    reported_at = models.DateTimeField()

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(name="one_report_each", fields=["fixture", "side"])]


class Stage(models.Model):
    """One part of a season. Its matches are the fixtures with its `number`."""

    season = models.ForeignKey(Season, models.CASCADE, related_name="stages")
    number = models.SmallIntegerField()
    # Its `rules`, as JSON.
    settings = models.JSONField()
    drawn = models.BooleanField(default=False)
    # How many places it was drawn with, a bracket's empty ones included.
    lines = models.IntegerField(default=0)
    rounds_paired = models.IntegerField(default=0)

    _rules: StageRules | None = None

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(name="one_stage_each", fields=["season", "number"])]

    @property
    def rules(self) -> StageRules:
        self._rules = self._rules or msgspec.convert(self.settings, StageRules)
        return self._rules

    @rules.setter
    def rules(self, rules: StageRules) -> None:
        self._rules, self.settings = rules, msgspec.to_builtins(rules)

    @property
    def is_table(self) -> bool:
        return self.rules.format in TABLES

    @property
    def is_whole_table(self) -> bool:
        """A league's one table. Every entry is in it, so it needs no slots."""
        rules = self.rules
        everyone = rules.sources is None and rules.group_count == 1
        return self.number == 1 and rules.format == "round_robin" and everyone

    @property
    def fixtures(self) -> FixtureQuerySet:
        own = Fixture.objects.filter(season=self.season_id, stage_number=self.number)
        if not self.is_table:
            return own.filter(stage=Fixture.Stage.FINALS)
        return own.regular() if self.is_whole_table else own.exclude(group="")


class Slot(models.Model):
    """An entry's place in a stage's draw: a `competition.stage.Slot`."""

    stage = models.ForeignKey(Stage, models.CASCADE, related_name="slots")
    entry = models.ForeignKey(Entry, models.CASCADE, related_name="slots")
    seed = models.IntegerField()
    line = models.IntegerField()
    group = models.CharField(max_length=GROUP_NAME, blank=True)
    from_stage = models.SmallIntegerField(null=True)
    from_group = models.CharField(max_length=GROUP_NAME, blank=True)
    from_position = models.IntegerField(null=True)

    class Meta:
        ordering = ["seed"]
        constraints = [models.UniqueConstraint(name="one_slot_each", fields=["stage", "entry"])]


class Bye(models.Model):
    """A Swiss round without an opponent, worth a `win`, a `draw` or a `loss`."""

    stage = models.ForeignKey(Stage, models.CASCADE, related_name="byes")
    entry = models.ForeignKey(Entry, models.CASCADE, related_name="byes")
    round = models.IntegerField()
    worth = models.CharField(max_length=4)

    class Meta:
        ordering = ["round", "id"]


class Night(models.Model):
    """The season's club night or day in hand. Results belong to matches, and are not kept here.

    A club night is planned ahead in waves, for those `present`. A day has `minutes`: its matches
    are called as tables come free, and everyone is there who is not `away`.
    """

    season = models.OneToOneField(Season, models.CASCADE, related_name="night")
    started_at = models.DateTimeField()
    tables = models.IntegerField()
    most_waves = models.IntegerField(null=True)
    present = models.ManyToManyField(Player, related_name="+")
    # For one match and its changeover.
    minutes = models.IntegerField(null=True)
    # Player ids.
    away = models.JSONField(default=list)

    @property
    def is_over(self) -> bool:
        """Whether it was planned too long ago to be going on still."""
        return timezone.now() - self.started_at > LONGEST_NIGHT


class NightSeat(models.Model):
    night = models.ForeignKey(Night, models.CASCADE, related_name="seats")
    wave = models.IntegerField()
    table = models.IntegerField()
    fixture = models.OneToOneField(Fixture, models.CASCADE, related_name="seat")
    scorer = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="+")
    # Only in a day. `freed` is as in `competition.day.DayMatch`.
    called_at = models.DateTimeField(null=True)
    freed = models.IntegerField(default=0)

    class Meta:
        ordering = ["wave", "table"]
