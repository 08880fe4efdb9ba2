"""What footy calls things on a page."""

from dash import html

from dashboard.page import Node
from games.footy.dice import DICE, LABELS
from games.footy.events import FootyRules

_LETTERS = {2: "H", 4: "Q"}


def period_name(period: int, rules: FootyRules) -> str:
    extra = period - rules.periods
    return f"ET{extra}" if extra > 0 else f"{_LETTERS.get(rules.periods, 'P')}{period}"


def die_swatch(die: str) -> Node:
    colour = DICE[die].fill
    return html.Span(className="ft-die", style={"background": colour}, title=DICE[die].label)


def face_name(die: str, face: str) -> Node:
    return html.Span([die_swatch(die), LABELS[face]], className="ft-face-name")
