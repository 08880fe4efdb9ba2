"""The season after one with divisions: a preview of who moves, and starting it just as shown."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from hashlib import sha256
from itertools import pairwise

from msgspec import Struct, json
from msgspec.structs import replace

from basics.refusal import Conflict, Illegal
from clubs.access import Visitor, require_organiser
from clubs.models import Player
from clubs.names import name_key
from clubs.services import players_by_name
from clubs.writing import writing
from competition.divisions import FEWEST_PLAYERS
from competition.promotion import Why, move_everyone
from competition.stage import Zones
from leagues.changing import reread
from leagues.divisions.models import Succession
from leagues.divisions.setup import Plan, set_divisions
from leagues.divisions.succession import remember
from leagues.divisions.views import decided_play_offs, listed_in, moves_are_known
from leagues.models import Season
from leagues.seasons.entries import enter_many
from leagues.seasons.setup import start_next_season
from leagues.stages import outcome
from leagues.stages.loading import Stages, legs_of


@dataclass(frozen=True)
class Choices:
    """What the organiser adds to the results. `placed` has a division's rank, by player."""

    leavers: Collection[int] = ()
    newcomers: Sequence[int] = ()
    new_names: Sequence[str] = ()
    placed: Mapping[int, int] = field(default_factory=dict)


class Mover(Struct, frozen=True):
    """`player` is null for a name that is new to the club, and `came_from` for any newcomer."""

    player: int | None
    name: str
    came_from: str | None
    why: Why


class NextDivision(Struct, frozen=True):
    name: str
    players: list[Mover]


class Leaver(Struct, frozen=True):
    player: int
    name: str


class Preview(Struct, frozen=True):
    """It can be started with its `key`, unless there is a `problem`."""

    key: str
    divisions: list[NextDivision]
    leavers: list[Leaver]
    problem: str | None
    level: list[list[int]]


def successor_of(season: Season) -> Season | None:
    link = Succession.objects.select_related("season").filter(last=season).first()
    return link.season if link else None


def preview(user: Visitor, last: Season, choices: Choices) -> Preview:
    """Nothing is changed. Raises `Conflict` until every move is known, and once it is started."""
    require_organiser(user, last.league.club_id)
    stages = Stages(last)
    _check_ready(stages)
    divisions = outcome.divisions_of(stages)
    known = last.league.club.players.filter(merged_into=None).in_bulk()
    came_from = {each.player: d.name for d in divisions for each in d.standings}
    names = {pk: player.name for pk, player in known.items()}
    # A name that is new to the club has no id yet, and goes by a negative one.
    asked = _with_names(last, choices, names)
    _check_choices(choices, known, len(divisions))
    _check_kind(stages, asked, known)
    gone = {p for p, entry in stages.entries.items() if entry.withdrawn or known[p].anonymised}
    gone = gone.difference(asked) | set(choices.leavers)
    playing = {each.player for d in divisions for each in d.standings if not each.left}
    joining = dict.fromkeys([*stages.entries, *asked])
    moves = move_everyone(
        divisions,
        decided_play_offs(stages),
        gone,
        [player for player in joining if player not in playing and player not in gone],
        {player: rank - 1 for player, rank in choices.placed.items()},
    )
    shown = [NextDivision(each.name, []) for each in divisions]
    for player, move in moves.players.items():
        mover = Mover(max(player, 0) or None, names[player], came_from.get(player), move.why)
        shown[move.division].players.append(mover)
    return Preview(
        key=sha256(json.encode([last.id, shown])).hexdigest()[:16],
        divisions=shown,
        leavers=[Leaver(p, names[p]) for p in stages.entries if p not in moves.players],
        problem=_problem(stages, shown, moves.level),
        level=moves.level,
    )


def start(
    user: Visitor, last: Season, choices: Choices, key: str, name: str | None = None
) -> Season:
    """Start the season that the preview with this `key` showed, or raise `Conflict`."""
    require_organiser(user, last.league.club_id)
    with writing(last.league.club_id):
        reread(last)
        shown, stages = preview(user, last, choices), Stages(last)
        if key != shown.key:
            raise Conflict(
                "That preview is out of date: a result or a choice has changed since. "
                "Nothing has been started. Look at it again."
            )
        if shown.problem:
            raise Conflict(shown.problem, level=shown.level)
        season = start_next_season(user, last, name, with_stages=False)
        movers = [each for division in shown.divisions for each in division.players]
        ids = [each.player for each in movers if each.player]
        season.entries.exclude(player__in=ids).delete()
        new_names = [each.name for each in movers if not each.player]
        joining = Player.objects.filter(id__in=ids).exclude(entries__season=season)
        made = enter_many(user, season, joining, new_names) if joining or new_names else []
        new = {entry.player.name: entry.player_id for entry in made}
        ids_of = [[each.player or new[each.name] for each in d.players] for d in shown.divisions]
        listed = zip(shown.divisions, ids_of, listed_in(stages[1]), strict=True)
        plans = [Plan(each.name, own, zones) for each, own, (_, zones) in listed if own]
        if len(plans) > 1:
            first = season.stages.get()
            first.rules = replace(stages[1].rules, groups=1, zones=None, legs=None)
            first.save()
            legs = legs_of(last, stages[1])
            set_divisions(user, season, _joined_up(plans), legs, zones_may_overlap=True)
        arrived = {e.player or new[e.name] for e in movers if e.why in ("new", "by_hand")}
        remember(last, season, ids_of, {*arrived, *choices.placed})
    return season


def _check_ready(stages: Stages) -> None:
    last = stages.season
    if not stages[1].rules.zones:
        raise Conflict(f"{last} has no divisions.")
    if following := successor_of(last):
        raise Conflict(f"{following} has been started from this season.", season=following.id)
    if last.closed or outcome.is_finished(stages, stages[1]):
        level = [tie for division in outcome.divisions_of(stages) for tie in division.level]
        if level:
            raise Conflict(outcome.waiting_for_decider(stages, level).message, level=level)
    if not moves_are_known(stages):
        raise Conflict(f"{last} has matches still to be played. Finish them, or close it early.")


def _with_names(last: Season, choices: Choices, names: dict[int, str]) -> list[int]:
    """Everyone who is asked for by id or by name. It adds those new to the club to `names`."""
    ids = {key: player.id for key, player in players_by_name(last.league.club).items()}
    asked = [*choices.newcomers, *choices.placed]
    for number, name in enumerate(choices.new_names, start=1):
        asked.append(ids.setdefault(name_key(name), -number))
        names.setdefault(asked[-1], name)
    return asked


def _check_choices(choices: Choices, known: Mapping[int, Player], divisions: int) -> None:
    for player in (*choices.leavers, *choices.newcomers, *choices.placed):
        if player not in known:
            raise Illegal(f"Player {player} is not in this club.")
    for player in (*choices.newcomers, *choices.placed):
        if player in choices.leavers:
            raise Illegal(f"{known[player]} cannot both leave and play.")
    for player, rank in choices.placed.items():
        if not 1 <= rank <= divisions:
            raise Illegal(f"{known[player]} is placed in division {rank} of {divisions}.")


def _check_kind(stages: Stages, asked: Sequence[int], known: Mapping[int, Player]) -> None:
    for player in asked:
        entry = stages.entries.get(player)
        if stages.season.team_games and (entry is None or entry.withdrawn):
            raise Illegal("A new team needs a squad. Enter it once the season has started.")
        if not stages.season.team_games and player in known and known[player].is_team:
            raise Illegal(f"{known[player]} is a team, and this league is between players.")


def _problem(stages: Stages, shown: list[NextDivision], level: list[list[int]]) -> str | None:
    if level:
        message = outcome.waiting_for_decider(stages, level).message
        return f"A leaver’s place is to be filled. {message} Or place one of them by hand."
    for division in shown:
        if 0 < len(division.players) < FEWEST_PLAYERS:
            return f"{division.name} would have only {division.players[0].name}. Move someone."
    return None if any(each.players for each in shown) else "Everyone is leaving."


def _joined_up(plans: Sequence[Plan]) -> list[Plan]:
    """With no zone that leads nowhere, now that an empty division may have been dropped."""
    zones: list[Zones] = [plan.zones for plan in plans]
    zones[0] = replace(zones[0], up=0, play_off_up=0)
    zones[-1] = replace(zones[-1], down=0, play_off_down=0)
    for upper, lower in pairwise(range(len(zones))):
        if zones[upper].play_off_down + zones[lower].play_off_up == 1:
            zones[upper] = replace(zones[upper], play_off_down=0)
            zones[lower] = replace(zones[lower], play_off_up=0)
    return [plan._replace(zones=own) for plan, own in zip(plans, zones, strict=True)]
