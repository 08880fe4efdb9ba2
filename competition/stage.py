"""What a stage is asked to be, and how far it has got. Every format works on these values."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from competition.records import Bye, Result, TableRules

T = TypeVar("T")


class Source(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """Where entrants come from: a `player`, a `bye`, or a `position` of an earlier `stage`.

    Without a `group` it is that position of every group, best first: `best` of them, `after` some.
    """

    player: int | None = None
    bye: bool = False
    stage: int | None = None
    group: str | None = None
    position: int | None = None
    after: int = 0
    best: int | None = None


class GroupRules(Struct, frozen=True):
    name: str
    entrants: list[Source]


class Zones(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """How many of a division go `up` or `down` at once, and how many beside those play off."""

    up: int = 0
    play_off_up: int = 0
    play_off_down: int = 0
    down: int = 0


class StageRules(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """A stage's settings, as docs/tournaments.md lists them. `None` is the season's own."""

    format: str
    name: str = ""
    entrants: list[Source] | None = None
    groups: int | list[GroupRules] = 1
    legs: int | None = None
    title: bool | None = None

    points: dict[str, int] | None = None
    tiebreaks: list[str] | None = None
    margin_cap: int | None = None
    cap_to_nil: bool | None = None
    head_to_head_again: bool | None = None
    bye_score: tuple[int, int] | None = None
    across_groups: Literal["per_game", "totals", "drop_last"] = "per_game"

    draw: Literal["snake", "pots"] = "snake"
    random_seed: int = 0
    # Pairs of players whom the organiser has had change places, in that order.
    swaps: list[tuple[int, int]] = []

    third_place: bool = False
    seeding: Literal["seeded", "as_listed"] = "seeded"
    extra_time: bool | None = None

    rounds: int | None = None
    pairing: Literal["adjacent", "halves"] = "adjacent"

    # A league's finals: once they have begun, no correction to the table changes who is in them.
    keep_draw: bool = False
    # A league: matches may be added at any time, so it ends only when the season is closed.
    open_ended: bool = False

    # With these, its listed groups are divisions, highest first: see `competition.divisions`.
    zones: list[Zones] | None = None
    # A play-off: the rank of the division that its winner plays in next season.
    play_off_for: int | None = None

    @property
    def sources(self) -> list[Source] | None:
        """Best seed first. `None` is every entry."""
        if isinstance(self.groups, list):
            return [source for group in self.groups for source in group.entrants]
        return self.entrants

    @property
    def fed_by(self) -> set[int]:
        return {source.stage for source in self.sources or () if source.stage}

    @property
    def follows_results(self) -> bool:
        """Whether a correction to an earlier stage reaches this one even once it has begun."""
        return bool(self.fed_by) and not self.keep_draw

    @property
    def names_players(self) -> bool:
        return any(source.player for source in self.sources or ())

    @property
    def group_count(self) -> int:
        return len(self.groups) if isinstance(self.groups, list) else self.groups

    def with_player_replaced(self, old: int, new: int | None) -> "StageRules":
        """With `None` they are left out, or in a listed draw become a bye."""
        in_place = [Source(player=new)] if new else [Source(bye=True)] * (self.seeding != "seeded")

        def changed(sources: list[Source]) -> list[Source]:
            return [s for each in sources for s in (in_place if each.player == old else [each])]

        groups = self.groups
        if isinstance(groups, list):
            groups = [GroupRules(group.name, changed(group.entrants)) for group in groups]
        now = {old: new or old}
        swaps = [(now.get(a, a), now.get(b, b)) for a, b in self.swaps if new or old not in (a, b)]
        entrants = self.entrants and changed(self.entrants)
        return replace(self, entrants=entrants, groups=groups, swaps=swaps)


class Origin(NamedTuple):
    """The position that brought a player into a later stage."""

    stage: int
    group: str
    position: int


class Entrant(NamedTuple):
    """`listed_in` is their group, where the groups are listed and not drawn."""

    player: int
    club: str = ""
    origin: Origin | None = None
    listed_in: str = ""


class Slot(NamedTuple):
    """A drawn entrant. `seed` is their rank among the entrants; `line`, their bracket place."""

    player: int
    seed: int
    line: int
    group: str = ""
    origin: Origin | None = None
    club: str = ""


class Meeting(NamedTuple):
    """One of a stage's matches. It has a `result` once that counts."""

    id: int
    home: int
    away: int
    round: int | None = None
    tie: str = ""
    # 1 or 2 in a tie of two legs.
    leg: int = 0
    # False once it is cancelled or void.
    active: bool = True
    result: Result | None = None
    # For finals that came from a file: see `competition.recorded_finals`.
    label: str = ""
    decides: str = ""
    day: int = 0

    @property
    def outstanding(self) -> bool:
        return self.active and self.result is None


class Due(NamedTuple):
    """A match that a stage needs and has not got."""

    home: int
    away: int
    round: int | None = None
    group: str = ""
    tie: str = ""
    leg: int = 0
    label: str = ""


class Placed(NamedTuple):
    """Where someone finished in their group or bracket. Several may share a position."""

    player: int
    position: int
    group: str = ""


@dataclass(frozen=True)
class Progress:
    """A drawn stage as it stands. Players who are level keep the order of `slots`."""

    number: int
    rules: StageRules
    table_rules: TableRules
    slots: Sequence[Slot]
    meetings: Sequence[Meeting] = ()
    legs: int = 1
    # How many places a bracket was drawn with, empty ones included.
    lines: int = 0
    rounds_paired: int = 0
    byes: Sequence[Bye] = ()
    adjustments: Mapping[int, int] = field(default_factory=dict)
    deciders: Sequence[Sequence[int]] = ()
    # Who has left the season, and those of them who give up what they earned here.
    withdrawn: Collection[int] = ()
    passed_over: Collection[int] = ()
    # Take it as over, whatever is left to play.
    ended: bool = False
    _found: dict[Any, Any] = field(default_factory=dict, init=False, compare=False, repr=False)

    def remembered(self, work_out: Callable[["Progress"], T]) -> T:
        """`work_out(self)`, done once however many sources ask for it."""
        if work_out not in self._found:
            self._found[work_out] = work_out(self)
        return self._found[work_out]
