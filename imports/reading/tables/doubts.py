"""What a table's header leaves open: which season a row is of, and whose score comes first."""

from basics.sides import SIDES
from imports.files.sheet import Line, quote
from imports.reading.drafts import Draft
from imports.reading.ledger import LEAVE_OUT, Ledger
from imports.reading.scores import PAIR, turned
from imports.reading.tables.columns import Layout
from imports.reading.tables.score_columns import Column
from imports.vocabulary import Scanner

_SIDES = Scanner(*SIDES)


def of_this_season(rows: list[Draft], columns: list[Column], ledger: Ledger) -> list[Draft]:
    """If a column names several seasons, asks about each. Returns the rows that stay."""
    column = next((c.index for c in columns if c.heading.only("season")), None)
    if column is None or len({draft.line[column].text for draft in rows} - {""}) < 2:
        return rows
    options = {"read": "Yes, import them", LEAVE_OUT: "No, leave them out"}
    kept, season = [], ""
    for draft in rows:
        season = draft.line[column].text or season
        message = f"The file has several seasons. Are the matches of {quote(season)} of this one?"
        if ledger.ask(draft.line, ("season", season), message, options, column=column) == LEAVE_OUT:
            ledger.skip(draft.line, "another season, as you said")
        else:
            kept.append(draft)
    return kept


def put_home_first(rows: list[Draft], header: Line, layout: Layout, ledger: Ledger) -> None:
    """Where the away player stands first, asks if the scores follow the names, and turns them."""
    won = (d for d in rows if any(a != b for a, b in PAIR.findall(d["score"].text)))
    if not (first := next(won, None)):
        return
    message = (
        f"The away player stands before the home player. Whose score is first in "
        f"{quote(first['score'].text)}?"
    )
    options = {side: f"The {side} player's ({first[side].text})" for side in ("away", "home")}
    about = ("order", " ".join(header.texts))
    if ledger.ask(first.line, about, message, options, column=layout.roles["score"]) == "away":
        turn_scores(rows)


def names_away_first(heading: str) -> bool:
    """Whether a score's heading is such as “Score (away-home)”."""
    return [w.meaning for w in _SIDES.scan(heading) if w.meaning in SIDES] == ["away", "home"]


def turn_scores(rows: list[Draft]) -> None:
    for draft in rows:
        for role in draft.cells.keys() & {"score", "extra_time", "shootout"}:
            draft.cells[role] = turned(draft[role])
