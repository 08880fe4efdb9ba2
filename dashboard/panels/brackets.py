"""A bracket: rounds side by side on a laptop, and one under another on a phone."""

from collections.abc import Mapping, Sequence
from itertools import groupby

from dash import html

from competition.bracket import FINAL, SECOND_FINAL, THIRD
from dashboard.page import Node, Visit
from dashboard.panels.lists import score_text
from dashboard.parts import aria, badge, card, empty, match_link, note, player_link
from leagues.stages.brackets import ShownTie, TieSide
from leagues.stages.views import StageView
from leagues.stages.wording import round_name
from stats.queries.match_lists import stage_scores
from stats.values.info import MatchScore, SeasonInfo

# A bracket with more ties than this opens at the round in hand, with links to the others.
_MOST_AT_ONCE = 16
_REMARKS = {
    "extra_time": "After extra time",
    "goals": "Won on goals",
    "shootout": "Shoot-out",
    "forfeit": "Forfeit",
    "walkover": "Walkover",
    "unconfirmed": "Not yet confirmed",
    "level": "Level: to be decided",
    "abandoned": "Abandoned",
}


def bracket_cards(visit: Visit, season: SeasonInfo, view: StageView, title: str) -> list[Node]:
    """One card, or for a double elimination, one for each of its parts."""
    if not view.ties:
        return [card(title, empty("No ties yet", view.message))]
    two_legs = any(len(tie.matches) > 1 for tie in view.ties)
    legs = {each.id: each for each in stage_scores(season.id, view.number)} if two_legs else {}
    explain = _explain(season, view, two_legs)
    if not any(tie.key.startswith("W") for tie in view.ties):
        return [card(title, *_rounds(visit, "from", view.ties, legs), _byes(view), explain=explain)]
    winners, losers, finals = ([t for t in view.ties if t.key[0] == key] for key in "WLf")
    return [
        card(
            f"{title}: winners’ side",
            *_rounds(visit, "from", winners, legs),
            _byes(view),
            explain=f"{explain} Whoever loses here moves to the losers’ side.",
        ),
        card(
            "Losers’ side",
            *_rounds(visit, "losers", losers, legs),
            explain="A second defeat puts a player out.",
        )
        if losers
        else None,
        card(
            "Final",
            *_rounds(visit, "final", finals, legs),
            explain="It is played again only if the unbeaten player loses it.",
        ),
    ]


def _explain(season: SeasonInfo, view: StageView, two_legs: bool) -> str:
    last = view.ties[-1]
    if view.title and season.champion:
        return f"{season.champion.name} is the champion."
    if view.status == "finished" and last.winner and last.key in (FINAL, SECOND_FINAL):
        winner = last.home if last.home.player == last.winner else last.away
        return f"{winner.name} won it."
    seeded = any(side.seed for tie in view.ties for side in (tie.home, tie.away))
    said = ["The small numbers are the seeds."] * seeded
    said += ["Over two legs, the score is the aggregate."] * two_legs
    return view.message or " ".join(said)


def _rounds(
    visit: Visit, name: str, ties: Sequence[ShownTie], legs: Mapping[int, MatchScore]
) -> list[Node]:
    """The rounds from the one that the filter `name` chooses, and the chips that choose it."""
    in_order = sorted(ties, key=lambda tie: (tie.round, tie.key == THIRD))
    rounds = [list(together) for _, together in groupby(in_order, key=lambda tie: tie.round)]
    first, chooser = 0, None
    if len(ties) > _MOST_AT_ONCE:
        while sum(map(len, rounds[first:])) > _MOST_AT_ONCE and _is_over(rounds[first]):
            first += 1
        numbers = [str(number) for number in (first + 1, *range(1, len(rounds) + 1))]
        first = int(visit.choice(name, numbers)) - 1
        links = [
            html.A(
                round_name(together[0].name),
                href=visit.link(**{name: index + 1}),
                className="chip",
                **(aria(current="true") if index == first else {}),
            )
            for index, together in enumerate(rounds)
        ]
        chooser = html.Div(links, className="chips", role="group", **aria(label="Start from"))
    columns = [
        html.Div([_tie(tie, legs) for tie in together], className="round")
        for together in rounds[first:]
    ]
    drawn = html.Div(
        columns, className="bracket", tabIndex=0, role="group", **aria(label="Bracket")
    )
    return [chooser, drawn]


def _is_over(ties: Sequence[ShownTie]) -> bool:
    return all(tie.status in ("decided", "walkover") for tie in ties)


def _byes(view: StageView) -> Node:
    """The seeds who first play after the opening round."""
    opening, starts = min(tie.round for tie in view.ties), dict[str, int]()
    for tie in sorted(view.ties, key=lambda tie: tie.round):
        for side in (tie.home, tie.away):
            if side.seed and side.name:
                starts.setdefault(side.name, tie.round)
    names = [name for name, round_ in starts.items() if round_ > opening]
    return note(f"With a bye: {', '.join(names)}.") if names else None


def _tie(tie: ShownTie, legs: Mapping[int, MatchScore]) -> Node:
    remark = _REMARKS.get(tie.decided_by or tie.status)
    head = [
        match_link(tie.match, tie.name) if tie.match else html.Span(tie.name),
        badge("Live", "live") if tie.status == "live" else remark and html.Span(remark),
    ]
    parts = [
        html.Div(head, className="tie-name"),
        *(_place(side, tie.winner) for side in (tie.home, tie.away)),
        _legs(tie, legs) if len(tie.matches) > 1 else None,
    ]
    return html.Div(parts, className="tie final" if tie.key in (FINAL, SECOND_FINAL) else "tie")


def _legs(tie: ShownTie, legs: Mapping[int, MatchScore]) -> Node:
    """Each leg's score, with the upper player's first."""
    links = []
    for name, match in zip(("First leg", "Second leg"), tie.matches, strict=True):
        leg = legs.get(match)
        sides = score_text(leg).split("–") if leg and leg.status != "scheduled" else []
        turn = 1 if leg and leg.home_id == tie.home.player else -1
        links.append(match_link(match, f"{name} {'–'.join(sides[::turn])}".strip()))
    return html.Div(links, className="tie-name legs")


def _place(place: TieSide, winner: int | None) -> Node:
    if place.player is None:
        waiting = "Nobody" if place.nobody else place.comes_from
        return html.Div([html.Small(), html.Span(waiting)], className="place-in-tie muted")
    return html.Div(
        [
            html.Small(place.seed),
            player_link(place.player, place.name or ""),
            html.Span(place.score, className="num"),
        ],
        className="place-in-tie winner" if place.player == winner else "place-in-tie",
    )
