"""Decision ratings, usual mistakes, and how kind the dice have been."""

from collections.abc import Mapping
from typing import Any

from dash import html

from basics.words import plural
from dashboard import parts
from dashboard.drawings import GroupView, PlayerView, Sample
from dashboard.page import Node
from dashboard.tables import Column, table

_RATING = (
    "The rating is the share of the points at stake in a player's choices about stars that the"
    " player kept: 100 is perfect play. The dice play no part in it."
)


def of_group(view: GroupView) -> list[Node]:
    rated = [player for player in view.players if player.insights.get("decisions")]
    if not rated:
        return [parts.not_recorded("Decisions about stars")]
    rated.sort(key=lambda player: (-(player.insights["decisions"]["rating"] or 0), player.name))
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
        table("Decision ratings", columns, map(_row, rated), style="ft-tight"),
        explain=_RATING,
        more=_guide(view.club_id),
    )
    return [ratings, _mistakes(view.everyone)]


def of_player(view: PlayerView) -> list[Node]:
    player, decisions = view.player, view.player.insights.get("decisions")
    if not player.insights.get("luck"):
        return [parts.not_recorded("Luck and decisions")]
    figures = [parts.stat("Luck", _luck(player), "net points a match from the dice")]
    if decisions:
        usual = view.everyone.insights["decisions"]
        figures[:0] = [
            parts.stat(
                "Decision rating", _rating(decisions), f"league {parts.figure(usual['rating'], 1)}"
            ),
            parts.stat(
                "Cost",
                parts.figure(decisions["cost_a_match"], 1),
                f"points a match; league {usual['cost_a_match']:.1f}",
            ),
        ]
    summary = parts.card(
        "Luck and skill",
        parts.stats(*figures),
        explain=_RATING,
        matches=player.matches_with("luck"),
        more=_guide(view.club_id),
    )
    return [parts.grid(summary, _mistakes(player) if decisions else None)]


def _guide(club_id: int) -> tuple[str, str]:
    return "When to spend a star", f"/clubs/{club_id}/games/footy/?tab=guide"


def _row(player: Sample) -> list[Node]:
    decisions = player.insights["decisions"]
    return [
        parts.player_link(player.player_id or 0, player.name),
        decisions["matches"],
        _rating(decisions),
        parts.figure(decisions["cost_a_match"], 1),
        _luck(player),
        decisions["mistakes"][0]["label"] if decisions["mistakes"] else "No mistakes",
    ]


def _rating(decisions: Mapping[str, Any]) -> Node:
    mark = [" ", parts.badge("provisional", "provisional")] if decisions["provisional"] else []
    return html.Span([html.B(parts.figure(decisions["rating"], 1)), *mark])


def _luck(player: Sample) -> str:
    luck = player.insights["luck"]
    return parts.figure(luck["dice"] / luck["matches"], 1, signed=True)


def _mistakes(sample: Sample) -> Node:
    decisions = sample.insights["decisions"]
    columns = [Column("Mistake", style="name"), Column("Times"), Column("Points lost")]
    rows = [
        [m["label"], f"{m['count']:,}", parts.figure(m["cost"], 1)] for m in decisions["mistakes"]
    ]
    return parts.card(
        f"{sample.name}: mistakes",
        table("Mistakes", columns, rows) if rows else parts.empty("No mistakes"),
        explain=f"The usual one first, out of {plural(decisions['chances'], 'choice')}.",
        matches=sample.matches_with("decisions"),
    )
