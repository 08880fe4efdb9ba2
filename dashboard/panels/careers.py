"""A player's career in one game."""

from collections.abc import Iterator, Mapping, Sequence

from dash import html

from basics.sides import SIDES, Pair
from basics.words import ordinal, plural
from dashboard.drawings import Sample, drawings_for
from dashboard.page import Node
from dashboard.panels.counters import Line, average, side_by_side
from dashboard.panels.standings import DRAWN, LOST, PLAYED, POINTS, WON
from dashboard.parts import (
    badge,
    card,
    empty,
    figure,
    form_guide,
    not_recorded,
    note,
    player_link,
    stat,
    stats,
)
from dashboard.tables import Column, table
from games.game import AnyGame
from games.tally import Counter
from stats.queries.tables import tables_of
from stats.values.career import Career, HeadToHead, Honour, Rating
from stats.values.info import PlayerInfo, SeasonInfo
from stats.values.season import TableRow
from stats.values.totals import Totals
from stats.values.tournament import Run, TableAndTournament

_RUNS = {"W": ("win", "wins"), "D": ("draw", "draws"), "L": ("loss", "losses")}
_HONOURS = {"champion": "Champion", "top_of_table": "Top of the table"}


def provisional(rating: Rating) -> Node:
    return badge("Provisional", "provisional") if rating.provisional else None


def summary(career: Career) -> Node:
    rating, record, streak, longest = career.rating, career.record, career.streak, career.longest
    return stats(
        stat(
            "Rating",
            str(rating.rating),
            [f"± {rating.uncertainty}, best {rating.best} ", provisional(rating)],
        ),
        stat(
            "Won, drawn, lost",
            f"{record.won}–{record.drawn}–{record.lost}",
            f"From {plural(record.played, 'match', 'matches')}",
        ),
        stat("Form", form_guide(career.form), "Latest on the right"),
        stat(
            "Streak",
            plural(streak.length, *_RUNS[streak.outcome]),
            f"Longest: {longest.winning} won, {longest.unbeaten} unbeaten",
        ),
    )


def honours_card(honours: Sequence[Honour]) -> Node:
    if not honours:
        return None
    items = [
        html.Li(
            [
                html.A(
                    f"{honour.league_name}, {honour.season_name}",
                    href=f"/seasons/{honour.season}/",
                ),
                badge(
                    _HONOURS.get(honour.honour) or f"{honour.of} winner",
                    "gold" if honour.honour == "champion" else "",
                ),
            ]
        )
        for honour in honours
    ]
    return card("Honours", html.Ul(items, className="rows"))


def seasons_card(
    player: PlayerInfo,
    seasons: Sequence[SeasonInfo],
    more: tuple[str, str] | None = None,
    played: int | None = None,
) -> Node:
    """`played` is the count of matches that the same page gives for the whole career."""
    tables = tables_of(seasons, player.club_id)
    rows: list[list[Node]] = [
        [[html.A(season.name, href=f"/seasons/{season.id}/"), html.Small(about)], *cells]
        for season in seasons
        for about, cells in _season_line(player, season, tables[season.id])
    ]
    columns = [
        *(Column("Season", style="name"), Column("Place"), PLAYED, WON, DRAWN, LOST),
        *(Column("For", style="num optional"), Column("Against", style="num optional"), POINTS),
    ]
    if not rows:
        return None
    in_tables, why = sum(row[columns.index(PLAYED)] for row in rows), None
    if played is not None and played != in_tables:
        why = note(
            f"These rows hold {plural(in_tables, 'match', 'matches')}, as each season’s table"
            f" counts them: with forfeits, without a league’s finals. The {played:,} above are"
            f" all that were played, in {'every season, ' * bool(more)}finals and friendlies too."
        )
    return card("Career", table("Season by season", columns, rows), why, more=more)


def rivals_card(player: PlayerInfo, game: AnyGame, rivals: Sequence[HeadToHead]) -> Node:
    if not rivals:
        return card("Head to head", empty("No opponents yet"))
    columns = [
        *(Column("Opponent", style="name"), PLAYED, WON, DRAWN, LOST),
        *(Column("For", style="num optional"), Column("Against", style="num optional")),
        Column("Side by side"),
    ]
    rows = [
        [
            player_link(rival.opponent, rival.opponent_name),
            *_results(rival),
            html.A("Compare", href=f"/players/{player.id}/vs/{rival.opponent}/?game={game.key}"),
        ]
        for rival in rivals
    ]
    return card("Head to head", table("Head to head", columns, rows))


def averages_card(title: str, game: AnyGame, totals: Pair[Totals], samples: Pair[Sample]) -> Node:
    if not any(line.matches for side in SIDES for line in totals[side].box.values()):
        return card(title, not_recorded("Averages"))
    lines = [
        Line(c, Pair(average(c, totals.home.box), average(c, totals.away.box)), 1)
        for c in game.counters
    ]
    home, away = _estimates(game, samples.home), _estimates(game, samples.away)
    lines += [Line(c, Pair(home.get(c), away.get(c)), 2) for c in {**home, **away}]
    lines = [line for line in lines if line.values != Pair(None, None)]
    rests = "; ".join(f"{samples[s].name}: {_resting_on(totals[s], samples[s])}" for s in SIDES)
    explain = f"Averages for a match, each over the matches that recorded it. {rests}."
    names = Pair(samples.home.name, samples.away.name)
    return card(title, *side_by_side(title, lines, names), explain=explain)


def _season_line(
    player: PlayerInfo, season: SeasonInfo, found: TableAndTournament
) -> Iterator[tuple[str, list[Node]]]:
    """A tournament gives its placing and the matches of every stage, and has no points."""
    league = season.league.name
    if found.tournament:
        for run in (each for each in found.tournament.runs if each.player == player.id):
            place = ordinal(run.place) if run.place else "–"
            yield " · ".join(filter(None, (league, run.reached))), [place, *_results(run), ""]
        return
    for row in (each for each in found.rows if each.player == player.id):
        place = ordinal(row.position) if row.played else "–"
        yield league, [place, *_results(row), figure(row.points)]


def _results(row: TableRow | HeadToHead | Run) -> list[int]:
    return [row.played, row.won, row.drawn, row.lost, row.scored, row.conceded]


def _resting_on(totals: Totals, sample: Sample) -> str:
    sides = 2 if sample.player_id is None else 1
    counts = sorted({-(-line.matches // sides) for line in totals.box.values()} - {0}) or [0]
    most = plural(counts[-1], "match", "matches")
    return f"{counts[0]:,} to {most}" if len(counts) > 1 else most


def _estimates(game: AnyGame, sample: Sample) -> Mapping[Counter, float | None]:
    appearances = sample.matches_with("box") * (2 if sample.player_id is None else 1)
    return {
        counter: value / appearances if value is not None and appearances else None
        for counter, value in drawings_for(game.key).estimates(sample)
    }
