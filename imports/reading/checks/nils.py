"""A template often has 0-0 for the matches to come. Such a score is asked about."""

import re
from collections.abc import Iterator
from datetime import date
from itertools import groupby, takewhile

from games.game import AnyGame
from imports.reading.drafts import Found
from imports.reading.ledger import Ledger
from imports.reading.scores import units_of
from imports.vocabulary import mentions

_NILS_BY_CHANCE = 3
_OPTIONS = {"played": "Yes, they were drawn", "scheduled": "No, they are still to come"}


def ask_about_nils(matches: list[Found], game: AnyGame, today: date | None, ledger: Ledger) -> None:
    played = [match for match in matches if match.row.score]
    if not any(map(_is_nil, played)):
        return
    doubted = {
        id(match)
        for run in (_at_an_end(played, game), _said_to_come(played, ledger), _ahead(played, today))
        for match in run
    }
    for match in (each for each in played if id(each) in doubted):
        message = "A 0-0 stands where a match may be still to come. Were these matches played?"
        if ledger.ask(match.draft.line, ("nil", ""), message, _OPTIONS) == "scheduled":
            match.row.status, match.row.score = "scheduled", None


def _is_nil(match: Found) -> bool:
    row = match.row
    return row.points == (0, 0) and not row.shootout and not match.draft["status"].text


def _at_an_end(played: list[Found], game: AnyGame) -> list[Found]:
    """More than chance would put at one end of the list, or all of the last round."""
    for ordered in (played[::-1], played):
        nils = list(takewhile(_is_nil, ordered))
        if len(nils) > (0 if units_of(game) else _NILS_BY_CHANCE):
            return nils
    place, last = next(groupby(played[::-1], lambda match: (match.row.round, match.row.day)))
    run = list(last)
    return run if any(place) and 1 < len(run) < len(played) and all(map(_is_nil, run)) else []


def _said_to_come(played: list[Found], ledger: Ledger) -> Iterator[Found]:
    """Those under or beside such words as “Next week”, unless another score is there too."""
    headings = {(each.sheet, each.line): each.text for each in ledger.skipped}
    sections: list[tuple[list[str], list[Found]]] = []
    sheet, end = None, 0
    for match in played:
        line = match.draft.line
        start = end if line.sheet == sheet else 0
        places = ((line.sheet, number) for number in range(start, line.number))
        above = [headings[place] for place in places if place in headings]
        if above or not start:
            sections.append(([*above, "" if start else line.sheet or ""], []))
        sections[-1][1].append(match)
        sheet, end = line.sheet, line.number
        if _is_nil(match) and any(map(_is_coming, _beside(match))):
            yield match
    coming = False
    for above, section in sections:
        # “Next week” holds through the dates and rounds below it.
        coming = (coming or any(map(_is_coming, above))) and all(map(_is_nil, section))
        yield from section if coming else ()


def _beside(match: Found) -> list[str]:
    draft = match.draft
    return [draft["round"].text, draft["stage"].text, *(remark.text for remark in draft.remarks)]


def _is_coming(text: str) -> bool:
    # An Open is a tournament.
    text = re.sub(r"(?i)\bopen\b", "", text)
    return mentions(text, "coming", "scheduled") and not mentions(text, "result", "score")


def _ahead(played: list[Found], today: date | None) -> list[Found]:
    """Those dated after today, unless other scores are too."""
    ahead = [match for match in played if today and match.row.day and match.row.day > today]
    return ahead if len(ahead) < len(played) and all(map(_is_nil, ahead)) else []
