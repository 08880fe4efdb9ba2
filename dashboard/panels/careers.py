"""A player's story in one game."""

from collections.abc import Mapping, Sequence

from dash import html

from basics.sides import SIDES, Pair
from basics.words import plural
from clubs.models import Player
from dashboard.charts import chart
from dashboard.drawings import Sample, drawings_for
from dashboard.page import Node
from dashboard.panels.counters import Line, average, side_by_side
from dashboard.panels.outlook import ordinal
from dashboard.panels.standings import DRAWN, LOST, PLAYED, POINTS, WON, tables_of
from dashboard.parts import (
    badge,
    card,
    empty,
    figure,
    form_guide,
    not_recorded,
    player_link,
    stat,
    stats,
)
from dashboard.tables import Column, table
from games.game import AnyGame
from games.tally import Counter
from leagues.models import Season
from stats.careers import PROVISIONAL_BELOW
from stats.reading import Json

RATING_EXPLAINED = (
    "Everyone starts at 1500, and gains more for beating a stronger player. A rating is "
    f"provisional until it rests on {PROVISIONAL_BELOW} matches."
)
_RUNS = {"W": ("win", "wins"), "D": ("draw", "draws"), "L": ("loss", "losses")}
_HONOURS = {"champion": "Champion", "top_of_table": "Top of the table"}
_RESULTS = ("played", "won", "drawn", "lost")


def provisional(rating: Json) -> Node:
    return badge("Provisional", "provisional") if rating["provisional"] else None


def summary(career: Json) -> Node:
    rating, record, streak, longest = (career[k] for k in ("rating", "record", "streak", "longest"))
    return stats(
        stat(
            "Rating",
            str(rating["rating"]),
            [f"± {rating['uncertainty']}, best {rating['best']} ", provisional(rating)],
        ),
        stat(
            "Won, drawn, lost",
            f"{record['won']}–{record['drawn']}–{record['lost']}",
            f"From {plural(record['played'], 'match', 'matches')}",
        ),
        stat("Form", form_guide(career["form"]), "Latest on the right"),
        stat(
            "Streak",
            plural(streak["length"], *_RUNS[streak["outcome"]]),
            f"Longest: {longest['winning']} won, {longest['unbeaten']} unbeaten",
        ),
    )


def rating_card(careers: Sequence[tuple[str, Json]]) -> Node:
    """One player's rating after each match, or two players'."""
    traces = [
        {
            "x": [
                career["record"]["played"] - back for back in range(len(career["history"]))[::-1]
            ],
            "y": [match["rating"] for match in career["history"]],
            "text": [
                f"{match['rating']} after {match['scored']}–{match['conceded']} "
                f"v {match['opponent_name']}"
                for match in career["history"]
            ],
            "name": name,
            "mode": "lines+markers",
            "line": {"color": f"var(--{side})", "width": 2.5},
            "marker": {"symbol": "circle" if side == "home" else "square", "size": 6},
            "hoverinfo": "text",
        }
        for side, (name, career) in zip(SIDES, careers, strict=False)
    ]
    most = max(career["record"]["played"] for _, career in careers)
    layout = {
        "showlegend": len(careers) > 1,
        "xaxis": {"title": {"text": "Matches played"}, "zeroline": False}
        | ({"dtick": 1} if most < 8 else {}),
        "yaxis": {"tickformat": "d"},
    }
    alt = " ".join(
        f"{name} is rated {career['rating']['rating']}; their best is {career['rating']['best']}."
        for name, career in careers
    )
    matches = most if len(careers) == 1 else None
    return card("Rating", chart(traces, layout, alt=alt), explain=RATING_EXPLAINED, matches=matches)


def honours_card(honours: Sequence[Json]) -> Node:
    if not honours:
        return None
    items = [
        html.Li(
            [
                html.A(
                    f"{honour['league_name']}, {honour['season_name']}",
                    href=f"/seasons/{honour['season']}/",
                ),
                badge(_HONOURS[honour["honour"]], "gold" if honour["honour"] == "champion" else ""),
            ]
        )
        for honour in honours
    ]
    return card("Honours", html.Ul(items, className="rows"))


def seasons_card(
    player: Player, seasons: Sequence[Season], more: tuple[str, str] | None = None
) -> Node:
    tables = tables_of(seasons, player.club_id)
    rows = [
        [
            [html.A(season.name, href=f"/seasons/{season.id}/"), html.Small(season.league.name)],
            ordinal(row["position"]) if row["played"] else "–",
            *(row[key] for key in (*_RESULTS, "for", "against")),
            figure(row["points"]),
        ]
        for season in seasons
        for row in tables.get(season.id, ())
        if row["player"] == player.id
    ]
    columns = [
        *(Column("Season", style="name"), Column("Place"), PLAYED, WON, DRAWN, LOST),
        *(Column("For", style="num optional"), Column("Against", style="num optional"), POINTS),
    ]
    return card("Career", table("Season by season", columns, rows), more=more) if rows else None


def rivals_card(player: Player, game: AnyGame, rivals: Sequence[Json]) -> Node:
    if not rivals:
        return card("Head to head", empty("No opponents yet"))
    columns = [
        *(Column("Opponent", style="name"), PLAYED, WON, DRAWN, LOST),
        *(Column("For", style="num optional"), Column("Against", style="num optional")),
        Column("Side by side"),
    ]
    rows = [
        [
            player_link(rival["opponent"], rival["opponent_name"]),
            *(rival[key] for key in (*_RESULTS, "for", "against")),
            html.A("Compare", href=f"/players/{player.id}/vs/{rival['opponent']}/?game={game.key}"),
        ]
        for rival in rivals
    ]
    return card("Head to head", table("Head to head", columns, rows))


def averages_card(title: str, game: AnyGame, totals: Pair[Json], samples: Pair[Sample]) -> Node:
    if not (samples.home.matches or samples.away.matches):
        return card(title, not_recorded("Averages"))
    lines = [
        Line(c, Pair(average(c, totals.home["box"]), average(c, totals.away["box"])), 1)
        for c in game.counters
    ]
    home, away = _estimates(game, samples.home), _estimates(game, samples.away)
    lines += [Line(c, Pair(home.get(c), away.get(c)), 2) for c in {**home, **away}]
    rests = "; ".join(f"{samples[s].name}: {_resting_on(totals[s], samples[s])}" for s in SIDES)
    explain = f"Averages for a match, each over the matches that recorded it. {rests}."
    names = Pair(samples.home.name, samples.away.name)
    return card(title, *side_by_side(lines, names), explain=explain)


def _resting_on(totals: Json, sample: Sample) -> str:
    sides = 2 if sample.player_id is None else 1
    fewest = min(filter(None, (line["matches"] for line in totals["box"].values())), default=0)
    most = plural(sample.matches, "match", "matches")
    return most if fewest // sides in (0, sample.matches) else f"{fewest // sides} to {most}"


def _estimates(game: AnyGame, sample: Sample) -> Mapping[Counter, float | None]:
    appearances = sample.matches_with("box") * (2 if sample.player_id is None else 1)
    return {
        counter: value / appearances if value is not None and appearances else None
        for counter, value in drawings_for(game.key).estimates(sample)
    }
