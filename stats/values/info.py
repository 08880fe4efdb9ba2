"""Clubs, players, seasons and matches as a page shows them. Unlike models, these cannot query."""

from datetime import datetime
from typing import Any
from zoneinfo import ZoneInfo

from msgspec import Struct

from competition.records import TableRules
from games.codec import codec_for
from games.game import AnyGame, Rules
from games.registry import rulebook_of
from games.replay import Replay
from stats.values.match import MatchStatistics


class ClubInfo(Struct, frozen=True):
    id: int
    name: str
    zone: ZoneInfo
    month_first: bool
    public: bool
    simulated: bool


class PlayerInfo(Struct, frozen=True):
    id: int
    name: str
    club_id: int
    merged_into_id: int | None
    is_team: bool = False


class FoundPlayer(Struct, frozen=True):
    id: int
    name: str
    club_name: str
    is_team: bool


class LeagueInfo(Struct, frozen=True):
    id: int
    name: str
    game: str
    club_id: int


class SeasonInfo(Struct, frozen=True):
    id: int
    name: str
    league: LeagueInfo
    champion: PlayerInfo | None
    rules: TableRules


class AdjustmentInfo(Struct, frozen=True):
    player: int
    player_name: str
    points: int
    reason: str


class FixtureInfo(Struct, frozen=True):
    season_id: int
    season_name: str
    league_name: str
    stage_number: int
    # Its stage or group in a tournament, such as "Group A"; empty in a league.
    part: str
    round: int | None
    # The part, and the round or tie: "Group A, round 2".
    place: str
    # Here and in `played_at`, midnight in the club's zone stands for a day with no time.
    starts_at: datetime | None
    state: str
    called_off: bool
    confirmed: bool


class MatchScore(Struct, frozen=True):
    """Enough of a match to write its score."""

    id: int
    home_id: int
    away_id: int
    status: str
    # By side, in the game's own shape. Each has `points`.
    score: dict[str, dict[str, Any]] | None
    winner: str | None
    forfeit: str | None
    # By side, if a shoot-out followed.
    shootout: dict[str, int] | None


class MatchInfo(MatchScore, frozen=True):
    """`fixture` is `None` for a friendly."""

    club: ClubInfo
    game: str
    rules: dict[str, Any]
    home: PlayerInfo
    away: PlayerInfo
    simulated: bool
    version: int
    period: int
    # Live, but `period` has ended and the next has not begun.
    in_break: bool
    played_at: datetime | None
    fixture: FixtureInfo | None
    # The team match that it is a game of.
    part_of: int | None

    @property
    def rulebook(self) -> AnyGame:
        return rulebook_of(self.game)

    def read_rules(self) -> Rules:
        return codec_for(self.rulebook).read_rules(self.rules)


class CorrectionInfo(Struct, frozen=True):
    """A change made after a match had a result, as a sentence. `at` may not have been kept."""

    what: str
    at: datetime | None
    reason: str


class MatchDetails(Struct, frozen=True):
    """All that a match's page shows one visitor. Without a `replay`, `problem` says why."""

    match: MatchInfo
    statistics: MatchStatistics
    replay: Replay | None
    problem: str
    may_record: bool
    is_organiser: bool
    corrections: list[CorrectionInfo]


class RunningClock(Struct, frozen=True):
    """A period's clock, as `matches.clock` stores it, and the period's length in seconds."""

    clock: dict[str, Any]
    length: float


class MatchState(Struct, frozen=True):
    """What tells an open page that its match has changed. `summary` is only to be compared."""

    club_id: int
    head: str
    statistics_version: int | None
    home_name: str
    away_name: str
    summary: list[object]
    clocks: dict[int, RunningClock]
    is_team_match: bool
