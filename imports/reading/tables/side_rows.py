"""A table in which each side of a match has a row, with no column for the opponent."""

from dataclasses import replace

from basics.sides import SIDES
from imports.reading.drafts import Draft, Remark, Setting
from imports.reading.tables.score_columns import Column
from imports.vocabulary import says

PLACING = ("date", "time", "round", "stage", "group")


def pair_sides(rows: list[Draft], columns: list[Column], setting: Setting) -> list[Draft]:
    """Two rows running are one match, unless a column numbers the matches."""
    number = next(
        (
            c.index
            for c in columns
            if c.heading.only("match", "aside") and "match" in c.heading.said
        ),
        None,
    )
    keys = [
        (draft.line[number].text, *(draft[role].text for role in ("date", "round")))
        for draft in rows
    ]
    if number is not None and all(key[0] for key in keys):
        first = {key: at for at, key in reversed(list(enumerate(keys)))}
        order = sorted(range(len(rows)), key=lambda at: first[keys[at]])
        rows, keys = [rows[at] for at in order], [keys[at] for at in order]
    drafts, at = [], 0
    while at < len(rows):
        one, other = rows[at], rows[at + 1] if at + 1 < len(rows) else None
        if not other or any(b and a != b for a, b in zip(keys[at], keys[at + 1], strict=True)):
            setting.ledger.refuse(one.line, "This side has no opponent on the line below it.")
            at += 1
            continue
        setting.ledger.skip(other.line, "part of the match above")
        cells = {
            role: cell for role, cell in one.cells.items() if role in (*PLACING, "status", "ground")
        }
        for side, draft in zip(SIDES, (one, other), strict=True):
            cells[side] = draft["player"]
            cells |= {
                side + role[4:]: c for role, c in draft.cells.items() if role.startswith("home_")
            }
        remarks = [
            remark._replace(text=f"{draft['player'].text} {remark.text}")
            if says(remark.text, "forfeit", "walkover")
            else remark
            for draft in (one, other)
            for remark in (
                *draft.remarks,
                *([Remark(draft["status"].text)] if draft is other else []),
            )
        ]
        drafts.append(replace(one, cells=cells, remarks=remarks))
        at += 2
    names = [draft["player"].text for draft in rows]
    if (
        len(names) > 2
        and len(set(names)) == len(names)
        and number is None
        and not any(map(any, keys))
    ):
        options = {"matches": "Matches, two lines each", "table": "A table: pass over it"}
        message = "These lines each have a name and a number. What are they?"
        if setting.ledger.ask(rows[0].line, ("sides", ""), message, options) != "matches":
            return []
    return drafts
