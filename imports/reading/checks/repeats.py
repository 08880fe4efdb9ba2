"""A match that is written from both sides counts once."""

from collections import defaultdict
from collections.abc import Hashable
from dataclasses import replace
from itertools import pairwise

from basics.sides import Pair
from imports.reading.drafts import Found, Row, Status
from imports.reading.ledger import Ledger, lines_named
from imports.vocabulary import plain, says

_TURNED: dict[Status, Status] = {"home_forfeit": "away_forfeit", "away_forfeit": "home_forfeit"}


def merge_mirrors(matches: list[Found], ledger: Ledger) -> list[Found]:
    """Where each side has a line of its own, keeps the home side's, or else the first."""
    waiting: defaultdict[Hashable, list[Found]] = defaultdict(list)
    pairs: list[tuple[Found, Found]] = []
    one_sided = any(match.draft.one_sided for match in matches)
    for match in matches:
        if one_sided and not match.draft.one_sided:
            continue
        if others := waiting[_key(match.row, turned=True)]:
            pairs.append((others.pop(0), match))
        else:
            waiting[_key(match.row, turned=False)].append(match)
    dropped = set()
    unpaired = [match for rest in waiting.values() for match in rest]
    if _are_one_match(pairs, matches, ledger):
        for first, second in pairs:
            extra = first if _is_away(first) else second
            ledger.skip(extra.draft.line, "the same match from the other side")
            dropped.add(id(extra))
        _refuse_disagreements(unpaired, ledger)
    if one_sided:
        _refuse_two_places(unpaired, ledger, mirrored=bool(dropped))
    kept = [match for match in matches if id(match) not in dropped]
    for match in filter(_is_away, kept):
        _turn(match.row)
    twice = [
        second.row.line
        for first, second in pairwise(kept)
        if second.row.score and second.row.day and first.draft.line.texts == second.draft.line.texts
        if first.row.line != second.row.line
    ]
    if twice:
        ledger.note(f"Like the line above, and taken as a second match: {lines_named(twice)}.")
    return kept


def _key(row: Row, *, turned: bool) -> Hashable:
    step = -1 if turned else 1
    status = _TURNED.get(row.status, row.status) if turned else row.status
    names = (row.home.casefold(), row.away.casefold())[::step]
    return names, row.points and row.points[::step], status, row.day, row.round, row.finals


def _are_one_match(pairs: list[tuple[Found, Found]], matches: list[Found], ledger: Ledger) -> bool:
    scored = [pair for pair in pairs if pair[0].row.score]
    one_sided = any(match.draft.one_sided for match in matches)
    if not (pairs if one_sided else scored):
        return False
    share = 2 * len(pairs) / (sum(match.draft.one_sided for match in matches) or len(matches))
    placed = any(first.row.day or first.row.round for first, _ in pairs)
    grounds = all(_is_away(first) != _is_away(second) for first, second in pairs)
    if one_sided and (grounds or (share == 1 and (placed or len(pairs) > 1))):
        ledger.note("Each match has a line for both sides, and counts once.")
        return True
    decided = sum(bool(first.row.winner) for first, _ in scored)
    results = sum(bool(match.row.score) for match in matches)
    if not (one_sided and (placed or share > 0.5)) and not (
        2 * len(scored) > 0.75 * results and decided > (not placed)
    ):
        return False
    options = {"once": "One match, written from both sides", "twice": "Two matches"}
    message = (
        "This line is an earlier one with the sides the other way round. How many matches are they?"
    )
    answers = [
        ledger.ask(second.draft.line, ("mirror", ""), message, options) for _, second in pairs
    ]
    return answers[0] != "twice"


def _refuse_disagreements(unpaired: list[Found], ledger: Ledger) -> None:
    seen: dict[Hashable, Found] = {}
    for match in unpaired:
        row = match.row
        names = (row.home.casefold(), row.away.casefold())
        if other := seen.get((names[::-1], row.day, row.round, row.finals)):
            ledger.refuse(
                match.draft.line, f"Line {other.row.line} has this match with another result."
            )
        seen[names, row.day, row.round, row.finals] = match


def _refuse_two_places(unpaired: list[Found], ledger: Ledger, *, mirrored: bool) -> None:
    """A match's two lines that differ only in their round would count as two matches."""
    for one, other in pairwise(sorted(unpaired, key=lambda match: match.row.line)):
        first, second = one.row, replace(other.row, round=one.row.round, finals=one.row.finals)
        two_ties = first.tie and second.tie and first.tie != second.tie
        if (
            (mirrored or two_ties)
            and first.score
            and second.line == first.line + 1
            and _key(first, turned=True) == _key(second, turned=False)
        ):
            ledger.refuse(other.draft.line, f"Line {first.line} has this match in another round.")


def _is_away(match: Found) -> bool:
    ground = match.draft["ground"].text
    return bool(ground) and (says(ground, "away", "no") or plain(ground) in ("a", "0"))


def _turn(row: Row) -> None:
    row.home, row.away, row.status = row.away, row.home, _TURNED.get(row.status, row.status)
    row.score = row.score and Pair(row.score.away, row.score.home)
    row.shootout = row.shootout and (row.shootout[1], row.shootout[0])
