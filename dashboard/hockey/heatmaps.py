"""Where touches, losses, fouls and shots happened, always attacking to the right."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from basics.sides import SIDES
from basics.words import plural
from dashboard import parts
from dashboard.drawings import GroupView, MatchView, PlayerView, Sample
from dashboard.hockey.figures import FIGURES
from dashboard.hockey.pitch import WHOLE, label, markings
from dashboard.page import Node, Visit
from dashboard.sheets import with_sheet
from dashboard.svg import Svg, heat, picture, shape
from games.hockey import pitch
from games.hockey.tally import CELL_YARDS, UNKNOWN_PLACE

# A kind's name for one, and what it marks.
_KINDS = {
    "touches": ("touch", "Where the ball lay each time a figure struck it."),
    "losses": ("loss", "Where each flick that gave the ball away was made."),
    "fouls": ("foul", "Where fouls were committed."),
    "shots": ("shot", "Where shots were taken from."),
}
_KIND_CHOICES = {kind: kind.capitalize() for kind in _KINDS}
_FIGURE_CHOICES = {"": "All figures", **FIGURES}
# With fewer than this, the stored squares are mostly empty, and are joined in fours.
_ENOUGH_FOR_SMALL_SQUARES = 5000
_LARGE = 2 * CELL_YARDS
_ROUND_THE_CIRCLE = "45 10 59 40"
_CORNER = ("Yards along", "Yards across")

Square = tuple[int, int]


@dataclass(frozen=True)
class Choice:
    """The heatmap that the address asks for."""

    kind: str
    figure: str

    @classmethod
    def of(cls, visit: Visit) -> "Choice":
        return cls(visit.choice("kind", _KIND_CHOICES), visit.choice("figure", _FIGURE_CHOICES))

    def recorded_by(self, sample: Sample) -> bool:
        return f"map.{self.kind}" in sample.tally

    def cells(self, sample: Sample) -> Mapping[str, int]:
        return sample.tally.get(".".join(filter(None, ["map", self.kind, self.figure])), {})

    def counted(self, number: int) -> str:
        return plural(number, _KINDS[self.kind][0], self.kind)

    def squares(self, sample: Sample, yards: int) -> Counter[Square]:
        """The count in each square of that size, by its corner."""
        found: Counter[Square] = Counter()
        for cell, number in self.cells(sample).items():
            if cell != UNKNOWN_PLACE:
                x, y = (int(index) * CELL_YARDS // yards * yards for index in cell.split(","))
                found[x, y] += number
        return found

    def forward(self, squares: Counter[Square]) -> str:
        if not squares or self.kind == "shots":
            return ""
        beyond = sum(number for (x, _), number in squares.items() if x >= pitch.CENTRE[0])
        return f"{beyond / squares.total():.0%} in the attacking half."

    def view(self, squares: Iterable[Square]) -> str:
        """The view box: close up for shots, unless that would hide one."""
        close = self.kind == "shots" and all(x >= 45 and 10 <= y < 50 for x, y in squares)
        return _ROUND_THE_CIRCLE if close else WHOLE

    def square_size(self, sample: Sample) -> int:
        # Shots crowd into the circle, where a large square would hide too much.
        many = sum(self.cells(sample).values()) >= _ENOUGH_FOR_SMALL_SQUARES
        return CELL_YARDS if many or self.kind == "shots" else _LARGE


def of_match(view: MatchView) -> list[Node]:
    choice, sides = Choice.of(view.visit), [view.sides[side] for side in SIDES]
    yards = max(map(choice.square_size, sides))
    most = max(max(choice.squares(side, yards).values(), default=0) for side in sides)
    return [_filters(view.visit), parts.grid(*(_map(side, choice, yards, most) for side in sides))]


def of_season(view: GroupView) -> list[Node]:
    players = {str(player.player_id): player for player in view.players}
    options = {"": "Everyone", **{key: player.name for key, player in players.items()}}
    filters = _filters(view.visit, parts.menu(view.visit, "player", options, "Player"))
    choice, player = Choice.of(view.visit), players.get(view.visit.choice("player", options))
    if player:
        return [filters, _beside_the_league(player, view.everyone, choice)]
    return [filters, _map(view.everyone, choice, choice.square_size(view.everyone))]


def of_player(view: PlayerView) -> list[Node]:
    choice = Choice.of(view.visit)
    return [_filters(view.visit), _beside_the_league(view.player, view.everyone, choice)]


def _filters(visit: Visit, *more: Node) -> Node:
    return parts.filters(
        parts.chips(visit, "kind", _KIND_CHOICES, "What to map"),
        parts.menu(visit, "figure", _FIGURE_CHOICES, "Figure"),
        *more,
    )


def _map(sample: Sample, choice: Choice, yards: int, most: int | None = None) -> Node:
    who = f"{sample.name}, {FIGURES[choice.figure].lower()}" if choice.figure else sample.name
    title = f"{who}: {choice.kind}"
    if not choice.recorded_by(sample):
        return parts.card(title, parts.not_recorded(f"A map of {choice.kind}"))

    squares, cells = choice.squares(sample, yards), choice.cells(sample)
    most = most or max(squares.values(), default=0)
    room_for_numbers = yards == _LARGE or (choice.kind == "shots" and most < 100)
    shapes, numbers = [], []
    for square, number in sorted(squares.items()):
        fill, ink = heat(number, most)
        shapes.append(_square(square, yards, choice.counted(number), fill=fill))
        if room_for_numbers:
            numbers.append(label(str(number), _middle(square, yards), "hk-count", ink, fill))
    total, unplaced = choice.counted(sum(cells.values())), cells.get(UNKNOWN_PLACE)
    summary = f"{total}, {unplaced:,} of them with no place recorded." if unplaced else f"{total}."
    alt = f"Heatmap. {summary} {choice.forward(squares)}"
    drawn = _on_the_pitch(choice.view(squares), shapes, numbers, alt)
    rows = ([*square, number] for square, number in sorted(squares.items()))
    return parts.card(
        title,
        with_sheet(drawn, title, lambda: [[*_CORNER, choice.kind.capitalize()], *rows]),
        parts.heat_key(),
        parts.note(f"{summary} {choice.forward(squares)}"),
        explain=f"{_KINDS[choice.kind][1]} Attacking to the right, in squares of {yards} yards.",
        matches=sample.matches_with(f"map.{choice.kind}"),
    )


def _beside_the_league(player: Sample, everyone: Sample, choice: Choice) -> Node:
    own = _map(player, choice, choice.square_size(player))
    yards = CELL_YARDS if choice.kind == "shots" else _LARGE
    mine, theirs = choice.squares(player, yards), choice.squares(everyone, yards)
    if not (mine and theirs):
        return own
    shares = {
        square: (100 * mine[square] / mine.total(), 100 * theirs[square] / theirs.total())
        for square in sorted({*mine, *theirs})
    }
    digits = 1 if yards == _LARGE else 0
    widest = max(1.0, *(abs(ours - usual) for ours, usual in shares.values()))
    shapes, numbers = [], []
    for square, (ours, usual) in shares.items():
        gap, tip = ours - usual, f"{ours:.1f}% against the league's {usual:.1f}%"
        fill = "var(--home)" if gap > 0 else "var(--away)"
        shapes.append(_square(square, yards, tip, fill=fill, opacity=0.55 * abs(gap) / widest))
        if abs(gap) >= widest / 3 and round(gap, digits):
            text = parts.figure(gap, digits, signed=True)
            numbers.append(label(text, _middle(square, yards), "hk-count", "var(--text)"))
    alt = f"Where {player.name} differs from the league."
    drawn = _on_the_pitch(choice.view(shares), shapes, numbers, alt, "plain")
    header = [*_CORNER, f"{player.name}, %", "League, %"]
    rows = ([*square, *(round(share, 1) for share in both)] for square, both in shares.items())
    difference = parts.card(
        "Against the league",
        with_sheet(drawn, "Against the league", lambda: [header, *rows]),
        parts.note(f"The league: {choice.counted(theirs.total())}. {choice.forward(theirs)}"),
        explain=(
            f"Each square's share of this player's {choice.kind}, less the league's, in percentage"
            " points. Blue (+) is more than usual, orange (−) less."
        ),
        matches=everyone.matches_with(f"map.{choice.kind}"),
    )
    return parts.grid(own, difference)


def _on_the_pitch(
    view: str, squares: list[Svg], numbers: list[Svg], alt: str, style: str = "cold"
) -> Node:
    ground = shape("rect", width=pitch.LENGTH, height=pitch.WIDTH, class_=f"hk-map hk-{style}")
    arrow = shape("path", d="M42 61.7h16m-1.4 -.8l1.4 .8l-1.4 .8", class_="hk-attack")
    return picture(view, [ground, *squares, markings("hk-ink"), *numbers, arrow], alt=alt)


def _square(corner: Square, yards: int, tip: str, **paint: object) -> Svg:
    return shape("rect", tip=tip, x=corner[0], y=corner[1], width=yards, height=yards, **paint)


def _middle(corner: Square, yards: int) -> pitch.Point:
    return corner[0] + yards / 2, corner[1] + yards / 2
