"""Each zone's share of the play, and the flow between zones, always attacking to the right."""

from collections.abc import Mapping

from basics.sides import SIDES
from basics.words import plural
from dashboard import parts
from dashboard.drawings import GroupView, MatchView, PlayerView, Sample
from dashboard.footy import oval
from dashboard.footy.oval import Point, label
from dashboard.page import Node, Visit
from dashboard.sheets import with_sheet
from dashboard.svg import Svg, heat, picture, shape
from games.footy.dice import ZONES

# A map's name, and what it counts.
_KINDS = {
    "possession": ("Possession", "Rolls made with the ball in each zone."),
    "turnovers": ("Turnovers", "Where the ball was lost. A kick is lost where it lands."),
    "stars": ("Stars", "Where stars were earned."),
    "scoring_starts": ("Scoring starts", "Where the passages that ended in a score began."),
    "disposals": ("Disposals", "Where kicks and handballs were made from."),
    "marks": ("Marks", "Where marks were taken, intercepts included."),
}
_CHOICES = {kind: name for kind, (name, _) in _KINDS.items()}
_NODES: dict[str, Point] = {
    "defense": (27, 67),
    "wing": (90, 25),
    "midfield": (90, 101),
    "forward": (153, 67),
}
_NODE_RADIUS = 13.5
# Wing and midfield trade both ways, so those two arrows stand side by side.
_SHIFT = {"midfield>wing": -8, "wing>midfield": 8}


def of_match(view: MatchView) -> list[Node]:
    kind, sides = view.visit.choice("kind", _CHOICES), [view.sides[side] for side in SIDES]
    most = max(max(_cells(side, kind).values(), default=0) for side in sides)
    return [
        _filters(view.visit),
        parts.grid(*(_map(side, kind, most) for side in sides)),
        parts.grid(*(_flow(side) for side in sides if "flow" in side.tally)),
    ]


def of_group(view: GroupView) -> list[Node]:
    players = {str(player.player_id): player for player in view.players}
    options = {"": "Everyone"} | {key: player.name for key, player in players.items()}
    filters = _filters(view.visit, parts.menu(view.visit, "player", options, "Player"))
    kind, everyone = view.visit.choice("kind", _CHOICES), view.everyone
    if player := players.get(view.visit.choice("player", options)):
        return [filters, *_beside_the_league(player, everyone, kind)]
    flow = _flow(everyone) if "flow" in everyone.tally else None
    return [filters, parts.grid(_map(everyone, kind), flow)]


def of_player(view: PlayerView) -> list[Node]:
    kind = view.visit.choice("kind", _CHOICES)
    return [_filters(view.visit), *_beside_the_league(view.player, view.everyone, kind)]


def _filters(visit: Visit, *more: Node) -> Node:
    return parts.filters(parts.chips(visit, "kind", _CHOICES, "What to map"), *more)


def _cells(sample: Sample, kind: str) -> Mapping[str, int]:
    """By zone. The centre is drawn as part of midfield."""
    cells = dict(sample.tally.get(f"map.{kind}", {}))
    if centre := cells.pop("centre", 0):
        cells["midfield"] += centre
    return cells


def _shares(cells: Mapping[str, int]) -> dict[str, float]:
    total = sum(cells.values())
    return {zone: 100 * count / total if total else 0 for zone, count in cells.items()}


def _map(sample: Sample, kind: str, most: int = 0) -> Node:
    (name, meaning), cells = _KINDS[kind], _cells(sample, kind)
    title = f"{sample.name}: {name.lower()}"
    if not cells:
        return parts.card(title, parts.not_recorded(f"A map of {name.lower()}"))
    most, shares = most or max(cells.values()), _shares(cells)
    paint = {zone: heat(count, most) for zone, count in cells.items()}
    texts = {zone: (f"{count:,}", f"{shares[zone]:.0f}%") for zone, count in cells.items()}
    centre = sample.tally[f"map.{kind}"].get("centre")
    return parts.card(
        title,
        _painted(paint, texts, title, (name, "Share")),
        parts.heat_key(),
        parts.note(f"Midfield includes {centre:,} from a centre clearance.") if centre else None,
        explain=f"{meaning} Attacking to the right; the two wings count as one.",
        matches=sample.matches_with(f"map.{kind}"),
    )


def _beside_the_league(player: Sample, everyone: Sample, kind: str) -> list[Node]:
    own, league = _cells(player, kind), _cells(everyone, kind)
    flows = parts.grid(*(_flow(each) for each in (player, everyone) if "flow" in player.tally))
    if not (any(own.values()) and league):
        return [_map(player, kind), flows]
    usual = _shares(league)
    gaps = {zone: share - usual[zone] for zone, share in _shares(own).items()}
    widest = max(5.0, *map(abs, gaps.values()))
    paint, texts = {}, {}
    for zone, gap in gaps.items():
        tint = f"var(--{'home' if gap > 0 else 'away'}) {45 * abs(gap) / widest:.0f}%"
        paint[zone] = f"color-mix(in srgb, {tint}, var(--surface-2))", "var(--text)"
        texts[zone] = parts.figure(gap, 1, signed=True), f"league {usual[zone]:.0f}%"
    difference = parts.card(
        "Against the league",
        _painted(paint, texts, f"{player.name} against the league", ("Difference", "League")),
        explain=(
            "Each zone's share for this player, less the league's, in percentage points. Blue (+)"
            " is more than usual, orange (−) less."
        ),
        matches=everyone.matches_with(f"map.{kind}"),
    )
    return [parts.grid(_map(player, kind), difference), flows]


def _painted(
    paint: Mapping[str, tuple[str, str]],
    texts: Mapping[str, tuple[str, str]],
    title: str,
    headings: tuple[str, str],
) -> Node:
    """An oval with each zone's fill and ink, and its figure with a remark beneath."""
    shapes = [shape("path", d=oval.OUTLINE[z], fill=paint[z][0], class_="ft-zone") for z in ZONES]
    shapes += [oval.turf("ft-boundary"), oval.posts()]
    shapes.append(label("Wing", oval.OTHER_WING, "ft-name", paint["wing"][1]))
    for zone, (figure, remark) in texts.items():
        (x, y), ink = oval.SPOT[zone], paint[zone][1]
        shapes += [
            label(zone.title(), (x, y - 9), "ft-name", ink),
            label(figure, (x, y), "ft-figure", ink),
            label(remark, (x, y + 8.5), "ft-remark", ink),
        ]
    spoken = ", ".join(f"{zone} {figure}" for zone, (figure, _) in texts.items())
    drawn = picture(oval.VIEW_BOX, shapes, alt=f"{title}: {spoken}.")
    rows = ([zone.title(), *said] for zone, said in texts.items())
    return with_sheet(drawn, title, lambda: [["Zone", *headings], *rows])


def _flow(sample: Sample) -> Node:
    flow = sample.tally["flow"]
    moves = {move: count for move, count in sorted(flow.items()) if "centre" not in move}
    shapes = [oval.turf("ft-plain"), oval.markings("ft-ink"), oval.posts()]
    shapes += [_move(move, count, max(moves.values())) for move, count in moves.items()]
    for zone, (x, y) in _NODES.items():
        shapes.append(shape("circle", cx=x, cy=y, r=_NODE_RADIUS, class_="ft-node"))
        shapes.append(label(zone.title(), (x, y), "ft-name", "var(--text)"))
    spoken = ", ".join(f"{move.replace('>', ' to ')} {count}" for move, count in moves.items())
    clearances = plural(flow.get("centre>midfield", 0), "centre clearance")
    title = f"{sample.name}: flow"
    drawn = picture(oval.VIEW_BOX, shapes, alt=f"Flow between zones: {spoken or 'none yet'}.")
    rows = ([*move.title().split(">"), count] for move, count in moves.items())
    return parts.card(
        title,
        with_sheet(drawn, title, lambda: [["From", "To", "Times"], *rows]),
        parts.note(f"Not drawn: {clearances}."),
        explain="How often the ball was sent from one zone to another, whoever then won it.",
        matches=sample.matches_with("flow"),
    )


def _move(move: str, count: int, most: int) -> Svg:
    start, end = ((_NODES[z][0] + _SHIFT.get(move, 0), _NODES[z][1]) for z in move.split(">"))
    x, y = (start[0] + end[0]) / 2, (start[1] + end[1]) / 2
    if move in _SHIFT:
        x += 1.6 * _SHIFT[move]
    else:
        x, y = x + (5 if x > oval.CENTRE[0] else -5), y + (9 if y > oval.CENTRE[1] else -9)
    tip = f"{move.replace('>', ' to ').capitalize()}: {count:,}"
    arrow = oval.arrow(start, end, 0.6 + 5.4 * count / most, "ft-flow", gap=_NODE_RADIUS + 1)
    return shape("g", arrow, label(f"{count:,}", (x, y), "ft-count", "var(--text)"), tip=tip)
