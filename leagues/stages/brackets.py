"""A bracket stage with names and scores, for the API and the pages."""

from collections import defaultdict
from collections.abc import Sequence

from msgspec import Struct

from basics.sides import OPPONENT, SIDES, Side
from competition import bracket
from competition.bracket import Place, Seed, Tie, TieState
from competition.formats import BRACKETS, FORMATS
from competition.formats.footy_finals import FIXED_SIZES
from competition.formats.recorded import matches_of
from competition.recorded_finals import depth_of
from competition.stage import Progress
from games.registry import get_game
from leagues.models import Season, Stage
from leagues.stages.loading import Stages, StoredMatch
from leagues.stages.outcome import Waiting, explain
from leagues.stages.wording import lines_to_come

TIE_STATUSES = (
    *("waiting", "scheduled", "live", "abandoned"),
    *("unconfirmed", "level", "decided", "walkover"),
)
WAYS_TO_WIN = ("score", "extra_time", "shootout", "forfeit", "goals")


class TieSide(Struct, frozen=True):
    """One of a tie's two places. `nobody` means that a double forfeit left it empty.

    Over two legs, `points` is the aggregate.
    """

    player: int | None
    name: str | None
    seed: int | None
    comes_from: str
    nobody: bool
    points: int | None
    written: str | None
    shootout: int | None

    @property
    def score(self) -> str:
        """Such as “2”, or with a shoot-out “2 (4)”. Empty before play."""
        points = "" if self.points is None else str(self.points)
        return points if self.shootout is None else f"{points} ({self.shootout})"


class ShownTie(Struct, frozen=True):
    """`matches` has each leg, and `match` is the one that is due, or else the last."""

    key: str
    name: str
    round: int
    match: int | None
    matches: list[int]
    status: str
    winner: int | None
    decided_by: str | None
    home: TieSide
    away: TieSide


class ShownSeed(Struct, frozen=True):
    seed: int
    player: int
    name: str


class Bracket(Struct, frozen=True):
    season: int
    system: str
    name: str
    size: int
    extra_time: bool
    status: str
    waiting_for: str | None
    message: str | None
    level: list[list[int]]
    seeds: list[ShownSeed]
    champion: int | None
    champion_name: str | None
    ties: list[ShownTie]


def bracket_of(season: Season) -> Bracket | None:
    """The season's finals, or `None` if it has none. The queries do not grow with their size."""
    stages = Stages(season)
    stage = stages.finals
    if stage is None or stage.rules.format not in BRACKETS:
        return None
    rules, progress = stage.rules, stages.progress(stage)
    waiting = Waiting() if stage.drawn else explain(stages, stage, stages.field(stage))
    format_ = BRACKETS[rules.format]
    first = [each.player for each in format_.placings(progress) if each.position == 1]
    champion = first[0] if first and stage == stages.title else None
    under_way = "finished" if format_.is_finished(progress) else "under_way"
    return Bracket(
        season=season.id,
        system=rules.format,
        name=format_.name,
        size=len(progress.slots) or sum(map(bool, lines_to_come(stages, stage))),
        extra_time=season.rules["extra_time"] if rules.extra_time is None else rules.extra_time,
        status=under_way if stage.drawn else "waiting",
        waiting_for=waiting.waiting_for,
        message=waiting.message or None,
        level=list(waiting.level),
        seeds=[ShownSeed(s.seed, s.player, stages.members[s.player].name) for s in progress.slots],
        champion=champion,
        champion_name=stages.members[champion].name if champion else None,
        ties=shown_ties(stages, stage, progress),
    )


def shown_ties(stages: Stages, stage: Stage, progress: Progress) -> list[ShownTie]:
    """The ties of `progress`. Before the draw, each place says where it will be filled from."""
    if stage.is_table:
        return []
    if stages.format_of(stage).key not in BRACKETS:
        return _recorded_ties(stages, stage, progress)
    format_, to_come = BRACKETS[stage.rules.format], []
    if progress.slots or stage.drawn:
        ties, states = format_.ties_drawn(progress), format_.states(progress)
    else:
        to_come = lines_to_come(stages, stage)
        filled = [bool(line) for line in to_come]
        ties = format_.ties(stage.rules, filled) if sum(filled) > 1 else ()
        undrawn: list[Place] = ["undecided"] * max(len(filled), *FIXED_SIZES.values())
        states = bracket.resolve(ties, undrawn, {})
    legs = defaultdict(list)
    for match in sorted(stages.matches(stage), key=lambda each: each.meeting.leg):
        legs[match.meeting.tie].append(match)
    drawer = _Drawer(stages, progress, ties, to_come)
    return [drawer.tie(state, legs[key]) for key, state in states.items()]


def _recorded_ties(stages: Stages, stage: Stage, progress: Progress) -> list[ShownTie]:
    loose = [each for each in stages.matches(stage) if each.meeting.active and not each.meeting.tie]
    depths = [min(depth_of(each.meeting.label, each.meeting.decides), 5) for each in loose]
    drawer, shown = _Drawer(stages, progress, (), ()), []
    for match, recorded, depth in zip(loose, matches_of(progress), depths, strict=True):
        name = recorded.label or FORMATS[stage.rules.format].name
        tie = Tie(
            f"M{match.meeting.id}", name, sorted(set(depths)).index(depth) + 1, Seed(0), Seed(0)
        )
        state = TieState(
            tie, recorded.home, recorded.away, recorded.winner or "undecided", "undecided"
        )
        shown.append(drawer.tie(state, [match]))
    return sorted(shown, key=lambda tie: tie.round)


class _Drawer:
    def __init__(
        self, stages: Stages, progress: Progress, ties: Sequence[Tie], to_come: Sequence[str]
    ) -> None:
        self.stages, self.to_come = stages, to_come
        self.ties = {tie.key: tie for tie in ties}
        self.seeds = {slot.player: slot.seed for slot in progress.slots}
        self.lines = {slot.line: slot for slot in progress.slots}

    def tie(self, state: TieState, legs: Sequence[StoredMatch]) -> ShownTie:
        due = next((leg for leg in legs if leg.meeting.result is None), legs[-1] if legs else None)
        status = _status(state, due)
        return ShownTie(
            key=state.tie.key,
            name=state.tie.name,
            round=state.tie.round,
            match=due.meeting.id if due else None,
            matches=[leg.meeting.id for leg in legs],
            status=status,
            winner=state.winner if isinstance(state.winner, int) else None,
            decided_by=_way_won(legs) if status == "decided" else None,
            home=self._side(state, "home", legs),
            away=self._side(state, "away", legs),
        )

    def _side(self, state: TieState, side: Side, legs: Sequence[StoredMatch]) -> TieSide:
        place = getattr(state, side)
        player = place if isinstance(place, int) else None
        own = [side if leg.meeting.leg < 2 else OPPONENT[side] for leg in legs]
        scores = [leg.score[mine] for leg, mine in zip(legs, own, strict=True) if leg.score]
        points = sum(score["points"] for score in scores) if scores else None
        written = None if points is None else str(points)
        if len(scores) == 1 and not self.stages.season.team_games:
            written = get_game(self.stages.season.league.game).write_score(scores[0])
        shootout = legs[-1].shootout if legs else None
        if shootout and len(legs) > 1 and _way_won(legs) != "shootout":
            shootout = None  # the first leg has been corrected since
        member = player and (self.stages.members.get(player) or self.stages.entries.get(player))
        return TieSide(
            player=player,
            name=member.name if member else None,
            seed=self.seeds.get(player or 0),
            comes_from=self._comes_from(getattr(state.tie, side)),
            nobody=place == "nobody",
            points=points,
            written=written,
            shootout=shootout[own[-1]] if shootout else None,
        )

    def _comes_from(self, feed: bracket.Feed) -> str:
        if not isinstance(feed, Seed):
            return bracket.describe(feed, [self.ties[feed.tie]])
        if slot := self.lines.get(feed.number):
            return f"Seed {slot.seed}"
        return self.to_come[feed.number - 1] if 0 < feed.number <= len(self.to_come) else ""


def _status(state: TieState, due: StoredMatch | None) -> str:
    if due is None:
        return "walkover" if "nobody" in (state.home, state.away) else "waiting"
    if due.status != "finished":
        return due.status
    if not due.confirmed:
        return "unconfirmed"
    return "level" if state.winner == "undecided" else "decided"


def _way_won(legs: Sequence[StoredMatch]) -> str:
    results = [leg.meeting.result for leg in legs if leg.meeting.result]
    if any(result.forfeit for result in results):
        return "forfeit"
    if bracket.verdict_over([result._replace(shootout=None) for result in results]) not in SIDES:
        return "shootout"
    on_score = [result._replace(shootout=None, goals=(0, 0)) for result in results]
    if bracket.verdict_over(on_score) not in SIDES:
        return "goals"
    return "extra_time" if legs[-1].period > legs[-1].periods else "score"
