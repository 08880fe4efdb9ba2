"""The star guide: what a reroll or a nomination gains in each position."""

from collections.abc import Sequence

from dash import html

from dashboard import parts
from dashboard.drawings import GroupView
from dashboard.footy.words import face_name
from dashboard.page import Node
from dashboard.tables import Column, table
from games.footy.dice import DICE, LABELS, ZONES
from games.footy.prompts import WHERE
from games.footy.stat_types import StarGuide

_ZONES = {zone: zone.title() for zone in ("midfield", "wing", "forward", "defense")}


def of_group(view: GroupView) -> list[Node]:
    if view.advice is None:
        return [parts.empty("No guide yet", "It is worked out for the dice of a season.")]
    if view.advice.unavailable:
        return [parts.empty("No guide for these dice", view.advice.unavailable)]
    if not isinstance(guide := view.advice.guide, StarGuide):
        return [parts.empty("No guide yet", "It is being worked out.")]
    zone = view.visit.choice("zone", _ZONES)
    held = guide.reroll_stars
    rerolls = [
        [face_name(row.die, row.face), DICE[row.die].label, *_gains(row.gain)]
        for row in guide.rerolls
        if row.zone == zone
    ]
    columns = [Column("Face", style="name"), Column("Die", style="optional"), *_stars(held)]
    reroll = parts.card(
        "When to reroll",
        parts.chips(view.visit, "zone", _ZONES, "Where the ball is"),
        table(f"Rerolls {WHERE[zone]}", columns, rerolls, style="compact ft-tight"),
        explain=(
            "The points gained by rerolling each face, by the stars held before the roll. Reroll"
            " where it is marked with a plus. A kick is in the zone that it was kicked to."
        ),
    )
    return [parts.grid(reroll, parts.stack(_nominations(guide), _equity(guide)))]


def _nominations(guide: StarGuide) -> Node:
    columns = [Column("Face", style="name"), *_stars(guide.nomination_stars)]
    rows = [[LABELS[row.face], *_gains(row.gain)] for row in guide.nominations]
    return parts.card(
        "What to nominate",
        table("Nominations", columns, rows, style="compact ft-tight"),
        explain="The points gained by spending three stars on each face. Take the largest.",
    )


def _equity(guide: StarGuide) -> Node:
    columns = [Column("Zone", style="name"), *_stars([0, *guide.reroll_stars])]
    rows = [[zone.title(), *(parts.figure(v, 2) for v in guide.equity[zone])] for zone in ZONES]
    return parts.card(
        "What the ball is worth",
        table("Equity", columns, rows, style="compact ft-tight"),
        parts.note(
            "Solved exactly for the advanced rules, with nobody injured and the clock ignored."
            " Unless the league has set its own dice, the sides for each face are an assumption."
        ),
        explain="Your expected points less your opponent's, up to the next goal, by stars held.",
    )


def _stars(counts: Sequence[int]) -> list[Column]:
    return [Column(f"{count}★") for count in counts]


def _gains(gains: Sequence[float]) -> list[Node]:
    return [
        html.Span(
            parts.figure(gain, 2, signed=True),
            className="ft-spend" if round(gain, 2) > 0 else "ft-keep",
        )
        for gain in gains
    ]
