"""The one interface that a game sits behind."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from random import Random
from types import MappingProxyType
from typing import Annotated, Any, Generic, Literal, Protocol, TypeVar

from msgspec import Meta, Struct, structs

from basics import limits
from basics.refusal import Unreadable
from basics.sides import SIDES, Pair, Side
from games.events import Event, Score, type_of
from games.plays import COUNT, POINTS, Column, Measure, PlayRow, Question
from games.rule_words import COMMON_RULE_WORDS, RuleWords
from games.stat_types import Analysis, Guide, Insights
from games.state import Lifecycle, Step
from games.tally import Counter, Tally

Periods = Annotated[int, Meta(ge=1, le=limits.PERIODS)]
Minutes = Annotated[float, Meta(gt=0, le=limits.PERIOD_MINUTES)]


class Rules(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """The options that every game takes. A game adds its own, and sets its defaults."""

    periods: Periods = 2
    period_minutes: Minutes = 15
    extra_time: bool = False
    detail: Literal["full", "key"] = "full"


class Play(Struct, frozen=True, kw_only=True):
    """A game's own state. `due` and `possession` are `None` while no period runs."""

    due: str | None = None
    possession: Side | None = None


class Option(Struct, frozen=True, omit_defaults=True):
    """Something that may be sent next.

    It is `event`, plus one value for each field in `choose`, plus the fields in `needs`, which
    only the sender knows (a point, a text, a score).
    """

    event: dict[str, Any]
    choose: dict[str, list[Any]] = {}
    needs: list[str] = []


class PlayedMatch(Protocol):
    """What a game may read of a match to count or analyse it. A `Replay` is one."""

    @property
    def game(self) -> AnyGame: ...

    @property
    def rules(self) -> Rules: ...

    @property
    def lifecycle(self) -> Lifecycle: ...

    def steps(self) -> list[Step]: ...

    def __hash__(self) -> int: ...


R = TypeVar("R", bound=Rules)
P = TypeVar("P", bound=Play)


class Game(ABC, Generic[R, P]):
    """A game's rules, as functions from one immutable `Play` to the next.

    Periods, results, notes, undo and amend are the same in every game and live in
    `games.lifecycle` and `games.replay`. Only the abstract methods are required.
    """

    key: str
    name: str
    rules_type: type[R]
    event_types: tuple[type[Event], ...]
    score_type: type[Score] = Score
    # What `analyse`, `insights` and `guide` give. Stored statistics are read back as these.
    analysis_type: type[Analysis] = Analysis
    insights_type: type[Insights] = Insights
    guide_type: type[Guide] = Guide
    # The sheets of `analysis_rows`, each with the columns that head it when it is empty.
    analysis_sheets: Mapping[str, Sequence[str]] = MappingProxyType({})
    # Those of `event_types` that come before the first period instead of during one.
    pregame_types: tuple[type[Event], ...] = ()
    counters: tuple[Counter, ...] = ()
    # The game's own columns of its plays, any `type` there that is no event's, and what to ask.
    play_columns: tuple[Column, ...] = ()
    more_play_types: tuple[str, ...] = ()
    # The columns that say in a list what a play was.
    play_words: tuple[str, ...] = ("type",)
    measures: tuple[Measure, ...] = (POINTS, COUNT)
    questions: tuple[Question, ...] = (
        Question("Who scores most from a play?", "points", "player"),
    )
    default_preset = "fih"
    # Awarded, to nil, for a forfeit.
    forfeit_score = 3
    rule_words: Mapping[str, RuleWords] = COMMON_RULE_WORDS
    # Shown beside a score box, where a whole number is not all that `read_score` takes.
    score_hint = ""

    @abstractmethod
    def new_play(self, rules: R) -> P: ...

    @abstractmethod
    def start_period(self, play: P, rules: R) -> P: ...

    @abstractmethod
    def end_period(self, play: P, rules: R) -> P: ...

    @abstractmethod
    def apply(self, play: P, event: Event, rules: R) -> P:
        """Return the play after one of the game's own events.

        Raises `Illegal`, saying what is due.
        """

    @abstractmethod
    def score(self, play: P) -> Pair[Score]: ...

    @abstractmethod
    def legal(self, play: P, rules: R, *, running: bool) -> list[Option]:
        """Return the game's own events that may come next, in a period or before the first."""

    def box(self, play: P) -> Pair[dict[str, int]]:
        """Return each side's box score, by counter."""
        return Pair({}, {})

    def describe(self, play: P, rules: R) -> dict[str, Any]:
        """The keys that this game adds to the state."""
        return {}

    def say_due(self, play: P, rules: R) -> str:
        """What is due in a running period, as a sentence for a player."""
        return f"Next is {play.due}."

    def settle_score(self, claimed: Any) -> Score:
        """Complete one side's score in a `result`, or raise `Unreadable`."""
        if claimed.points is None:
            raise Unreadable("A score needs `points`.")
        return self.score_type(**structs.asdict(claimed))

    def write_score(self, score: Mapping[str, Any]) -> str:
        """One side's score, in the state's shape, as players write it."""
        return str(score["points"])

    def box_of_score(self, score: Mapping[str, Any]) -> dict[str, int]:
        """The counters that one side's score gives by itself, with no log."""
        return {c.key: score[c.key] for c in self.counters if score.get(c.key) is not None}

    def read_score(self, text: str) -> dict[str, int]:
        """Parse a score as `write_score` writes it, whatever the spacing. Raises `Unreadable`."""
        text = text.strip()
        if not (text.isascii() and text.isdigit() and len(text) <= len(str(limits.SCORE))):
            raise Unreadable(f"“{text[:30]}” is not a score. Give a whole number, such as 3.")
        return {"points": int(text)}

    def throw(self, play: P, rules: R, wanted: str, rng: Random) -> Event | None:
        """Roll with `rng` for an event of type `wanted`. Returns `None` in a game without dice."""
        return None

    def scorer_table(self, rules: R) -> dict[str, Any]:
        """Whatever this game's pad on the scorer's page needs to know, as JSON."""
        return {}

    def doubts(self, replay: PlayedMatch) -> list[tuple[int, str]]:
        """Return the `seq` of each event that is legal but may not be what was meant, and why."""
        return []

    def from_the_other_end(self, point: tuple[float, ...]) -> tuple[float, ...]:
        """Return a point of the field as a log gives it once home and away have been swapped."""
        return point

    def tally(self, replay: PlayedMatch) -> Pair[Tally]:
        """Everything about a match that adds up over many. Its `box` section is the box score."""
        box = self.box(replay.lifecycle.play)
        return Pair({"box": dict(box.home)}, {"box": dict(box.away)})

    def analyse(self, replay: PlayedMatch) -> Analysis | None:
        """What is worked out about this one match and does not add up."""
        return None

    def analysis_rows(self, analysis: Any, sheet: str) -> Sequence[Struct | dict[str, Any]]:
        """What `analyse` gave, as the rows of one of `analysis_sheets`."""
        return []

    def plays(self, replay: PlayedMatch, analysis: Any) -> list[PlayRow]:
        """Each play that stands, given what `analyse` gave. Their points add up to `score`.

        By default it is each event of the game's own, for whoever scored by it or else made it.
        """
        found = []
        for step in replay.steps():
            if type(step.event) in self.event_types and step.before.running:
                was, now = self.score(step.before.play), self.score(step.after.play)
                gains = {s: (now[s].points or 0) - (was[s].points or 0) for s in SIDES}
                by = getattr(step.event, "side", None) or step.before.play.possession
                sides = [s for s in SIDES if gains[s]] or [s for s in SIDES if s == by]
                found += [PlayRow(step, s, type_of(step.event), gains[s]) for s in sides]
        return found

    def learnt_values(self, club: Tally) -> Mapping[str, Mapping[str, float]]:
        """For each of `play_columns` that has `learnt_from`, its value by that other column's."""
        return {}

    def evaluate(self, replay: PlayedMatch) -> dict[str, Any]:
        """The worth of the position as it stands."""
        return {"equity": None}

    def guide(self, rules: R) -> Guide | None:
        """Advice on best play under these rules, if the game has any. It may raise a `Refusal`."""
        return None

    def guide_rows(self, guide: Any) -> Sequence[Struct]:
        """What `guide` gave, as the rows of a spreadsheet."""
        return []

    def insights(self, tally: Tally, club: Tally) -> Insights:
        """Figures drawn from added-up tallies, given all of the club's play in this game."""
        return Insights()

    def commentary(self, step: Step, names: Pair[str]) -> str:
        """A sentence of plain text about one of the game's own events."""
        return ""

    def simulate(self, rules: R, skill: Pair[float], rng: Random) -> list[Event]:
        """A whole believable match between players whose skill runs from 0 to 1."""
        raise NotImplementedError(f"{self.name} has no simulator")


AnyGame = Game[Any, Any]
