"""How a game describes its plays as flat rows, and what can be asked of them."""

from collections.abc import Iterable, Mapping
from typing import Literal

from msgspec import Struct

from basics.sides import Side
from games.state import Step

Cell = str | int | float | bool | None
# For each column, the values that a play may have there.
Conditions = Mapping[str, tuple[Cell, ...]]


class Column(Struct, frozen=True):
    """One column of the plays. A `number` keeps three decimals. Any cell may be `None`."""

    key: str
    label: str
    kind: Literal["text", "integer", "number", "flag"]
    # For `text`: every value that it can hold, in order, with its words. At most 127.
    values: Mapping[str, str] = {}
    # Not stored, but looked up by this other column in `Game.learnt_values`.
    learnt_from: str = ""


class PlayRow(Struct, frozen=True):
    """A play by `side`. `cells` follow the game's stored `play_columns`."""

    step: Step
    side: Side
    type: str
    points: int
    cells: tuple[Cell, ...] = ()


class Measure(Struct, frozen=True, kw_only=True):
    """A figure over the plays that meet `among`, each of which is one of `sample`.

    It is the share of them that meet `share`, or the mean of the column `mean`, or their number.
    """

    key: str
    label: str
    meaning: str
    sample: tuple[str, str] = ("play", "plays")
    among: Conditions = {}
    share: Conditions = {}
    mean: str = ""


class Question(Struct, frozen=True):
    """A view that Explore offers. `last_period` stands for the last one of regular time."""

    text: str
    measure: str
    split: str
    filters: Conditions = {}
    last_period: bool = False


def in_words(values: Iterable[str]) -> dict[str, str]:
    """Each value with its plain words, as `side_line` and "Side line"."""
    return {value: value.replace("_", " ").capitalize() for value in values}


COUNT = Measure(key="plays", label="Number of plays", meaning="How many plays there were.")
POINTS = Measure(
    key="points", label="Points per play", meaning="The points that a play gave.", mean="points"
)
