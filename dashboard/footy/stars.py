"""Star usage: earned, spent and wasted, and what the spending bought."""

from collections.abc import Sequence

from dash import html

from basics.sides import SIDES
from basics.words import plural
from dashboard import parts
from dashboard.drawings import GroupView, MatchView, PlayerView, Sample
from dashboard.footy.insights import insights_of
from dashboard.footy.words import face_name
from dashboard.page import Node, Visit
from dashboard.tables import Column, table
from games.footy.dice import DICE, FACES, LABELS, NOMINABLE, NOMINATION_COST, ZONES
from games.footy.insights import StarUsage

# What became of the stars earned. By counter: its label, and how many stars one of them takes.
_FATES = {
    "rerolls": ("Rerolls", 1),
    "nominations": ("Nominations", NOMINATION_COST),
    "stars_expired": ("Expired", 1),
}
_BY_ZONE = {
    "map.stars": "Earned",
    "map.rerolls": "Rerolls",
    "map.stars_expired": "Expired",
    "map.stars_denied": "Denied",
}
_BY_PERIOD = {
    "stars_earned": "Earned",
    "rerolls": "Rerolls",
    "nominations": "Noms",
    "stars_expired": "Expired",
}
_LEADERS = {
    "spent_rate": Column("Spent", "share of stars earned that were spent"),
    "expired_rate": Column("Expired", "share that ran out unspent"),
    "rescue_rate": Column("Rescued", "rerolls of a lost ball that kept it", "num optional"),
    "nomination_goal_rate": Column("Converted", "nominated shots that were goals", "num optional"),
}
_NONE = parts.empty(
    "Not recorded", "Stars are counted in matches logged in full, by the advanced rules."
)


def of_match(view: MatchView) -> list[Node]:
    sides = [view.sides[side] for side in SIDES]
    if "stars" not in sides[0].tally:
        return [_NONE]
    return [parts.grid(*map(panel, sides)) for panel in (_summary, _rerolls, _where_and_when)]


def of_group(view: GroupView) -> list[Node]:
    if "stars" not in view.everyone.tally:
        return [_NONE]
    return [_leaderboard(view.visit, view.players), _in_full(view.everyone)]


def of_player(view: PlayerView) -> list[Node]:
    return [_in_full(view.player, view.everyone) if "stars" in view.player.tally else _NONE]


def _in_full(sample: Sample, league: Sample | None = None) -> Node:
    return parts.grid(
        parts.stack(_summary(sample, league), _where_and_when(sample)), _rerolls(sample)
    )


def _rates(usage: StarUsage) -> dict[str, float | None]:
    """By their names in the filter `sort`, in the order of `_LEADERS`."""
    rates = usage.spent_rate, usage.expired_rate, usage.rescue_rate, usage.nomination_goal_rate
    return dict(zip(_LEADERS, rates, strict=True))


def _summary(sample: Sample, league: Sample | None = None) -> Node:
    box, stars = sample.tally["box"], sample.tally["stars"]

    own, usual = insights_of(sample).stars, insights_of(league).stars if league else None
    if own is None:
        return _NONE

    def rate(name: str, key: str, basis: str) -> Node:
        theirs = _rates(usual)[key] if usual else None
        remark = basis if theirs is None else f"{basis}; league {theirs:.0f}%"
        return parts.stat(name, parts.figure(_rates(own)[key], unit="%"), remark)

    fates = {key: cost * box[key] for key, (_, cost) in _FATES.items()}
    bar = [html.Span(className=f"ft-{key}", style={"flex": n}) for key, n in fates.items() if n]
    keys = [
        html.Span([html.Span(className=f"ft-die ft-{key}"), f"{_FATES[key][0]} {stars_gone:,}"])
        for key, stars_gone in fates.items()
    ]
    return parts.card(
        f"{sample.name}: stars",
        parts.stats(
            parts.stat(
                "Earned", f"{box['stars_earned']:,}", f"{box['stars_denied']:,} denied by injury"
            ),
            rate("Spent", "spent_rate", plural(own.spent, "star")),
            rate("Rescued", "rescue_rate", f"{stars['rescues']:,} of {stars['rescue_attempts']:,}"),
            rate(
                "Converted",
                "nomination_goal_rate",
                f"{stars['nominated_goals']:,} of {stars['nominated_shots']:,}",
            ),
        ),
        html.Div(bar, className="ft-fates"),
        html.P(keys, className="note legend"),
        explain=(
            "The bar is where the stars went. A rescue is a reroll that saved a lost ball; a"
            " conversion is a nominated shot that was a goal."
        ),
        matches=sample.matches_with("stars"),
    )


def _rerolls(sample: Sample) -> Node:
    tally, rows = sample.tally, []
    for cell, count in sorted(tally["rerolled"].items(), key=lambda item: (-item[1], item[0])):
        die, face = cell.split(".")
        rescued = tally["rescued"].get(cell, 0)
        lost = FACES[die][face].effect == "lose"
        saved = f"{rescued:,} ({rescued / count:.0%})" if lost else "not lost"
        rows.append([face_name(die, face), DICE[die].label, f"{count:,}", saved])
    columns = [Column("Face", style="name"), Column("Die", style="optional"), Column("Rerolls")]
    nominated = [
        [LABELS[face], f"{times:,}", f"{tally['nominated.goals'].get(face, 0):,}"]
        for face in NOMINABLE
        if (times := tally["nominated"].get(face))
    ]
    named = [Column("Nominated", style="name"), Column("Times"), Column("Goals")]
    return parts.card(
        f"{sample.name}: spending",
        table(f"{sample.name}: rerolls", [*columns, Column("Rescued")], rows, style="compact")
        if rows
        else parts.empty("No rerolls"),
        table(f"{sample.name}: nominations", named, nominated, style="compact")
        if nominated
        else parts.note("No nominations."),
        explain="The faces that were rerolled, and how often the next one saved a lost ball.",
    )


def _where_and_when(sample: Sample) -> Node:
    tally = sample.tally
    zones = [[zone.title(), *(f"{tally[name][zone]:,}" for name in _BY_ZONE)] for zone in ZONES]
    cells = tally["stars.periods"]
    periods = [
        [number, *(f"{cells[f'{number}.{key}']:,}" for key in _BY_PERIOD)]
        for number in sorted({cell.partition(".")[0] for cell in cells}, key=int)
    ]
    by_period = [Column(name, "nominations" * (name == "Noms")) for name in _BY_PERIOD.values()]
    return parts.card(
        f"{sample.name}: where and when",
        table(
            f"{sample.name}: stars by zone",
            [Column("Zone", style="name"), *map(Column, _BY_ZONE.values())],
            zones,
            style="compact ft-tight",
        ),
        table(
            f"{sample.name}: stars by quarter",
            [Column("Quarter", style="name"), *by_period],
            periods,
            style="compact ft-tight",
        ),
        explain="Stars expire when a passage of play ends, and are denied to an injured player.",
    )


def _leaderboard(visit: Visit, players: Sequence[Sample]) -> Node:
    order = visit.choice("sort", _LEADERS)
    counted = [(player, found) for player in players if (found := insights_of(player).stars)]

    def best_first(each: tuple[Sample, StarUsage]) -> tuple[bool, float, str]:
        rate = _rates(each[1])[order]
        return rate is None, -(rate or 0), each[0].name

    counted.sort(key=best_first)
    columns = [
        Column("Player", style="name"),
        Column("Matches", style="num optional"),
        Column("Earned", "stars earned a match"),
        *(
            Column(
                c.label, c.meaning, "num sorted" if key == order else c.style, visit.link(sort=key)
            )
            for key, c in _LEADERS.items()
        ),
    ]
    rows = [
        [
            parts.player_link(player.player_id or 0, player.name),
            found.matches,
            parts.figure(found.earned / found.matches, 1),
            *(None if rate is None else f"{rate:.0f}%" for rate in _rates(found).values()),
        ]
        for player, found in counted
    ]
    return parts.card(
        "Star leaderboard",
        table("Star leaderboard", columns, rows, style="ft-tight"),
        explain=f"{_who_wastes(players)}Choose a heading to sort by it.",
        more=("What the choices cost", visit.link(tab="decisions", sort=None)),
    )


def _who_wastes(players: Sequence[Sample]) -> str:
    rates = [(p.name, found.expired_rate) for p in players if (found := insights_of(p).stars)]
    most = max((rate or 0 for _, rate in rates), default=0)
    if not most:
        return ""
    names = ", ".join(sorted(name for name, rate in rates if rate == most))
    return f"Most wasteful: {names}, with {most:.0f}% of stars left to expire. "
