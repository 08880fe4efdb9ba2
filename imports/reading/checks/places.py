"""Where each match belongs: its round and group, or which of the finals it is."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace

from imports.files.sheet import Line, quote
from imports.reading.drafts import Found
from imports.reading.headings import PLACES, label_for
from imports.reading.labels import Label, read_label
from imports.reading.ledger import Ledger, Problem
from imports.reading.scores import is_blank
from imports.vocabulary import plain
from leagues.limits import ROUNDS
from web.spreadsheets import plain_cell

_TIES_IN = {"final": 1, "third_place": 1, "semi_final": 2, "quarter_final": 4}
_MOST_FINALS = 16


def place_matches(matches: list[Found], ledger: Ledger) -> list[Found]:
    """Fills in each row's place, and returns the matches that are not left out."""
    cells = {role: _column_labels(matches, role) for role in ("round", "stage")}
    labels = [_label_of(match, at, cells, ledger) for at, match in enumerate(matches)]
    _end_full_finals(matches, labels, ledger)
    _ask_about_marks(matches, labels, ledger)
    kept = []
    for match, label in zip(matches, labels, strict=True):
        row, draft = match.row, match.draft
        if label.left_out:
            ledger.skip(draft.line, "left out, as you said")
        elif (label.round or 0) > ROUNDS:
            cell = draft["round"]
            message = f"{quote(cell.text or str(label.round))} is not a round from 1 to {ROUNDS}."
            ledger.bad_lines.append(
                Problem(row.line, message, cell.address or None, cell.text, sheet=row.sheet)
            )
        else:
            row.finals, row.tie, row.plate = label.finals, label.tie, label.plate
            row.round, row.group = (None, None) if label.finals else (label.round, label.group)
            level = row.points and row.points[0] == row.points[1]
            if row.shootout and not level and not row.finals:
                ledger.pass_over(draft.line, "A shoot-out", "the score is not level")
                row.shootout = None
            kept.append(match)
    return kept


def _text(match: Found, role: str) -> str:
    text = plain_cell(match.draft[role].text)
    return "" if is_blank(text) and text.upper() != "V" else text


def _column_labels(matches: list[Found], role: str) -> list[Label | None]:
    """Each row's label in this column. `None` where only the user can say."""
    texts = [_text(match, role) for match in matches]
    labels = [read_label(text, cell=True) for text in texts]
    commonest = Counter(filter(None, texts)).most_common(1)
    last_league = max((at for at, label in enumerate(labels) if label.league), default=-1)
    first_final = next((at for at, label in enumerate(labels) if label.finals), len(labels))
    found: list[Label | None] = []
    for at, (match, text, label) in enumerate(zip(matches, texts, labels, strict=True)):
        if not text or (label.places and not (label.apart and label.league)) or label.understood:
            found.append(label)
        elif label.apart and commonest[0][1] < len(texts):
            found.append(None)
        elif last_league < 0 and (first_final == len(labels) or text == commonest[0][0]):
            # Such as “Spring” and “Autumn”, or the league's own name.
            match.draft.marks[-1 if role == "round" else -2] = text
            found.append(replace(label, apart=False))
        elif role == "round" and last_league < first_final < at:
            found.append(Label(finals=text[:60]))
        else:
            found.append(None)
    return found


def _label_of(match: Found, at: int, cells: dict[str, list[Label | None]], ledger: Ledger) -> Label:
    """A finals name anywhere makes it a final; the nearer to the match, the more a label counts."""
    draft, heading = match.draft, match.draft.heading.label
    round_, stage = cells["round"][at], cells["stage"][at]
    group = read_label(group_text := _text(match, "group"), cell=True)
    if not group.finals or len(group_text) < 2:
        group = Label(group=group.group or group_text[:20] or None)
    if stage and _text(match, "stage").isdigit():
        stage = replace(stage, round=None, league=False)
    for role, label, other in (("round", round_, stage), ("stage", stage, round_)):
        if label is None:
            text = _text(match, role)
            if group.finals or (other and other.finals):
                label = Label(finals=text[:60]) if role == "round" else Label()
            elif role == "round" and other and other.league:
                label = Label()
            else:
                label = _ask(
                    draft.line, text, f"What are the matches marked {quote(text)}?", ledger
                )
            round_, stage = (label, stage) if role == "round" else (round_, label)
    found = [label for label in (*match.labels, round_, group, stage, heading) if label]
    match.stage = plain(_text(match, "stage"))
    if any(label.left_out for label in found):
        return Label(left_out=True)
    own_round = round_ and round_.round and not heading.tie and heading.finals is None
    finals = [label for label in found if label.finals]
    if (
        finals
        and not (stage and stage.league and not stage.round and finals == [heading])
        and not (finals == [heading] and (own_round or any(each.round for each in match.labels)))
    ):
        best = next((label for label in finals if label.tie), finals[0])
        return replace(best, plate=any(label.plate for label in finals))
    if round_ and round_.unknown and round_.round:
        ledger.pass_over(draft.line, " ".join(round_.unknown), "it stands beside a round's number")
    return Label(
        next((label.round for label in found if label.round), None),
        next((label.group for label in found if label.group), None),
        league=True,
    )


def _ask(
    line: Line, subject: str, message: str, ledger: Ledger, column: int | None = None
) -> Label:
    answer = ledger.ask(line, ("place", plain(subject) or subject), message, PLACES, column=column)
    return label_for(answer or "league", subject)


def _source(match: Found) -> Line | None:
    """The line above from which the match takes the name of its finals."""
    draft = match.draft
    for role in ("round", "stage", "group"):
        if read_label(draft[role].text, cell=True).finals:
            return draft.carried.get(role, draft.line)
    return None if any(label.finals for label in match.labels) else draft.heading.line


def _end_full_finals(matches: list[Found], labels: list[Label], ledger: Ledger) -> None:
    """A heading holds only so many finals, and none from before its own date."""
    under: defaultdict[tuple[int, str], list[int]] = defaultdict(list)
    for at, match in enumerate(matches):
        if (name := labels[at].finals) and (line := _source(match)):
            under[id(line), name].append(at)
    for (_, name), indexes in under.items():
        room, first = _TIES_IN.get(labels[indexes[0]].tie or ""), matches[indexes[0]].row.day
        ties: set[frozenset[str]] = set()
        ended = False
        for at in indexes:
            match = matches[at]
            earlier = bool(first and match.row.day and match.row.day < first)
            full = room is not None and len(ties) >= room
            earlier = earlier and (
                room is not None
                or not match.draft["date"].address.endswith(str(match.row.line))
                or bool(match.draft.heading.date.text)
            )
            ended = ended or (full and earlier and match.players not in ties)
            if ended:
                labels[at] = Label(league=True)
            elif (earlier and (full or match.draft.heading.date.text)) or (
                full and match.players not in ties
            ):
                why = "is from an earlier day than" if earlier else "is one too many for"
                message = f"This match {why} the heading {quote(name)} above it. What is it?"
                labels[at] = _ask(match.draft.line, f"after {name}", message, ledger)
                labels[at] = (
                    replace(labels[at], finals="Finals") if labels[at].finals else labels[at]
                )
            else:
                ties.add(match.players)


def _ask_about_marks(matches: list[Found], labels: list[Label], ledger: Ledger) -> None:
    """Asks about a word that was not understood, if the matches that it marks look like finals."""
    league = [at for at, label in enumerate(labels) if not label.finals and not label.left_out]
    for text, column, indexes in _marked(matches, league):
        chosen = set(indexes)
        at_an_end = indexes in (
            league[-len(indexes) :],
            league[: len(indexes)] if column is not None else None,
        )
        others = [matches[at] for at in league if at not in chosen]
        if at_an_end and _look_like_finals([matches[at] for at in indexes], others):
            for at in indexes:
                said = _text_of_mark(matches[at], column) or text
                message = f"The matches marked {quote(said)} could be finals. What are they?"
                label = _ask(
                    matches[at].draft.line,
                    said,
                    message,
                    ledger,
                    column if column is not None and column >= 0 else None,
                )
                labels[at] = label if label.finals or label.left_out else labels[at]


def _text_of_mark(match: Found, column: int | None) -> str:
    doubted = match.draft.heading.doubted
    return (
        match.draft.marks[column]
        if column is not None
        else " ".join(doubted.texts)
        if doubted
        else ""
    )


def _marked(matches: list[Found], league: list[int]) -> Iterator[tuple[str, int | None, list[int]]]:
    """The matches under unknown headings, and for each unknown column those not marked as usual."""
    doubted = [at for at in league if matches[at].draft.heading.doubted]
    starts = {
        id(matches[at].draft.heading.doubted): place
        for place, at in reversed(list(enumerate(doubted)))
    }
    for start in sorted(starts.values())[-4:]:
        yield "", None, doubted[start:]
    for column in {column for at in league for column in matches[at].draft.marks}:
        marks = [matches[at].draft.marks.get(column, "") for at in league]
        usual = Counter(marks).most_common(1)[0][0]
        if rare := [at for at, mark in zip(league, marks, strict=True) if mark != usual]:
            yield "(blank)", column, rare


def _look_like_finals(run: list[Found], others: list[Found]) -> bool:
    """A few matches, each with a winner, between players who have met already."""
    met = {match.players for match in others}
    players = {name for pair in met for name in pair}
    if len(run) > min(_MOST_FINALS, len(others)) or not all(m.players <= players for m in run):
        return False
    decided = all(match.row.winner or match.row.status != "played" for match in run)
    again = sum(match.players in met for match in run)
    return decided and any(m.row.winner for m in run) and (again > 0 or len(run) * 2 <= len(others))
