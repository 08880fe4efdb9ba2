"""Decision ratings, usual mistakes, and how kind the dice have been."""

from dash import html

from basics.words import plural
from dashboard import parts
from dashboard.drawings import GroupView, PlayerView, Sample
from dashboard.footy.insights import insights_of
from dashboard.page import Node
from dashboard.tables import Column, table
from games.footy.insights import DecisionRating

_RATING = (
    "The rating is the share of the points at stake in a player's choices about stars that the"
    " player kept: 100 is perfect play. The dice play no part in it."
)


def of_group(view: GroupView) -> list[Node]:
    rated = [(one, found) for one in view.players if (found := insights_of(one).decisions)]
    if not rated:
        return [parts.not_recorded("Decisions about stars")]
    rated.sort(key=lambda each: (-(each[1].rating or 0), each[0].name))
    columns = [
        Column("Player", style="name"),
        Column("Matches", style="num optional"),
        Column("Rating"),
        Column("Cost", "points a match lost to decisions"),
        Column("Luck", "net points a match from the dice"),
        Column("Usual mistake", style="optional"),
    ]
    ratings = parts.card(
        "Decision ratings",
        table("Decision ratings", columns, [_row(*each) for each in rated], style="ft-tight"),
        explain=_RATING,
        more=_guide(view.club_id),
    )
    return [ratings, _mistakes(view.everyone)]


def of_player(view: PlayerView) -> list[Node]:
    player, decisions = view.player, insights_of(view.player).decisions
    if not insights_of(player).luck:
        return [parts.not_recorded("Luck and decisions")]
    figures = [parts.stat("Luck", _luck(player), "net points a match from the dice")]
    if decisions and (usual := insights_of(view.everyone).decisions):
        figures[:0] = [
            parts.stat(
                "Decision rating", _rating(decisions), f"league {parts.figure(usual.rating, 1)}"
            ),
            parts.stat(
                "Cost",
                parts.figure(decisions.cost_a_match, 1),
                f"points a match; league {usual.cost_a_match:.1f}",
            ),
        ]
    summary = parts.card(
        "Luck and skill",
        parts.stats(*figures),
        explain=_RATING,
        matches=player.matches_with("luck"),
        more=_guide(view.club_id),
    )
    return [parts.grid(summary, _mistakes(player))]


def _guide(club_id: int) -> tuple[str, str]:
    return "When to spend a star", f"/clubs/{club_id}/games/footy/?tab=guide"


def _row(player: Sample, decisions: DecisionRating) -> list[Node]:
    return [
        parts.player_link(player.player_id or 0, player.name),
        decisions.matches,
        _rating(decisions),
        parts.figure(decisions.cost_a_match, 1),
        _luck(player),
        decisions.mistakes[0].label if decisions.mistakes else "No mistakes",
    ]


def _rating(decisions: DecisionRating) -> Node:
    mark = [" ", parts.badge("provisional", "provisional")] if decisions.provisional else []
    return html.Span([html.B(parts.figure(decisions.rating, 1)), *mark])


def _luck(player: Sample) -> str:
    luck = insights_of(player).luck
    return parts.figure(luck.dice / luck.matches if luck else None, 1, signed=True)


def _mistakes(sample: Sample) -> Node:
    decisions = insights_of(sample).decisions
    if decisions is None:
        return None
    columns = [Column("Mistake", style="name"), Column("Times"), Column("Points lost")]
    rows = [[m.label, f"{m.count:,}", parts.figure(m.cost, 1)] for m in decisions.mistakes]
    return parts.card(
        f"{sample.name}: mistakes",
        table("Mistakes", columns, rows) if rows else parts.empty("No mistakes"),
        explain=f"The usual one first, out of {plural(decisions.chances, 'choice')}.",
        matches=sample.matches_with("decisions"),
    )
