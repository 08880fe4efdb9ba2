"""A sheet of typed or pasted lines: one match on each, several on one, or one over several."""

import re
from dataclasses import replace
from itertools import pairwise

from imports.files.sheet import Cell, Line
from imports.reading import standings
from imports.reading.dates import calendar_words, find_date
from imports.reading.drafts import Draft, Remark, Setting
from imports.reading.headings import Headings, is_comment, is_footer, split_heading
from imports.reading.labels import is_title, read_label
from imports.reading.remarks import FORFEITS, PERIODS, is_understood, read_clauses
from imports.reading.scores import PAIR, is_score_in_parts
from imports.reading.typed.doubts import settle_doubts
from imports.reading.typed.joining import TypedLine, join_lines, side_in
from imports.reading.typed.line import LONGEST, read_typed
from imports.reading.typed.prefixes import Typed
from imports.reading.typed.simple import read_simple
from imports.vocabulary import fold, pattern, plain, says

_ROLES = ("date", "home", "away", "score")
_HINT = " A match is written “Ada 2-1 Bram”."
_BYE = re.compile(rf"\W*{pattern('bye')}\b\W* [^0-9]+|[^0-9]+ \W*{pattern('bye')}\W*")
_BRACKETED = re.compile(r"\(.*?\)|\[.*?\]")
_DECIDING = re.compile(rf"(?<![^\W\d]){pattern(*PERIODS, *FORFEITS)}\b")
_SEPARATORS = (r"\s*[;|]\s*", r"\s/\s", r",\s*", r"\t", r"\.\s", r"\s(?:and|&|und|et)\s")
_SCORE_LIKE = re.compile(
    r"[^\W\d] +[0-9]{1,3}(?: ?[^\w\s] ?|_| )\w{1,3} +[^\W\d]|[0-9] ?[-–:] ?[0-9]\b"
)


def names_in(text: str, cast: set[str]) -> int:
    """How many of these plain names the text has."""
    words = plain(text[:300]).split()
    runs = {" ".join(words[at : at + count]) for at in range(len(words)) for count in (1, 2, 3, 4)}
    return len(runs & cast)


def count_typed(lines: list[Line], setting: Setting) -> int:
    """How many of these lines read as a match by themselves."""
    return sum(bool(_matches_in(_text_of(line), setting, listed=False)) for line in lines)


def holds_results(lines: list[Line], setting: Setting, cells: set[str]) -> bool:
    """Whether these lines, which stand by a table with these `cells`, are typed results."""
    texts = [_text_of(line) for line in lines[:60]]
    matches = [match for text in texts for match in _matches_in(text, setting, listed=False)]
    sides = [side[0] for text in texts if (side := side_in(text))]
    scored = [match for match in matches if match.score and not match.doubt]
    if any(cells & {match.home, match.away} for match in scored) or len(cells & set(sides)) > 1:
        return True
    return (len(scored) > 1 and len(scored) * 2 >= len(texts)) or len(sides) > 3


def read_typed_lines(lines: list[Line], setting: Setting, headings: Headings) -> list[Draft]:
    """Every line becomes a draft, or goes in the ledger."""
    numbered = [line for line in lines if re.match(r"[0-9]+\. ", line.text)]
    listed = any(not split_heading(" ".join(line.text.split()[:2]))[0] for line in numbered)
    entries = [TypedLine(line, _text_of(line), []) for line in lines]
    _drop_margins(entries)
    for entry in entries:
        if standings.adds_up_as_standings(entry.line):
            entry.passed_as = standings.REASON
        elif not is_comment(entry.text):
            entry.matches = _matches_in(entry.text, setting, listed=listed)
            if entry.line.split_by == "spaces" and len(PAIR.findall(entry.text)) > 1:
                # Two spaces may be all that parts two matches.
                several = _matches_in("\t".join(entry.line.texts), setting, listed=listed)
                entry.matches = several if len(several) > 1 else entry.matches
    join_lines(entries, setting)
    cast = settle_doubts(entries, setting)
    drafts: list[Draft] = []
    for entry in entries:
        above = drafts[-1] if drafts and entry.line.number - drafts[-1].line.number < 3 else None
        if entry.passed_as:
            setting.ledger.skip(entry.line, entry.passed_as)
        elif above and _is_remark_on(above, entry):
            above.remarks.append(Remark(entry.text, free=entry.text[0] in "(["))
            setting.ledger.skip(entry.line, "a remark on the match above")
        elif entry.matches:
            drafts += [
                _draft(entry.line, at, each, headings) for at, each in enumerate(entry.matches)
            ]
        else:
            _account_for(entry, cast, setting, headings)
    _free_last_column(drafts)
    return drafts


def _text_of(line: Line) -> str:
    whole = len(line.filled) == 1 and line.split_by != "spaces" and line.spaced[0] in '"|,;'
    text = (line.texts[0] if whole else line.spaced).strip('",; ')
    text = re.sub(
        r"\(([0-9]+\.[0-9]+\.[0-9]+)\)", lambda m: m[1] if is_score_in_parts(m[1]) else m[0], text
    )
    text = re.sub(r"(?<=[ -])nil\b", "0", text)
    return re.sub(r"\t(?=\([0-9]+\))", " ", text)


def _drop_margins(entries: list[TypedLine]) -> None:
    """A weekday or a running number before every result is a column, and no part of a name."""
    scored = [entry for entry in entries if PAIR.search(entry.text) and " " in entry.text]
    firsts = [entry.text.split()[0] for entry in scored]
    numbers = [int(first) for first in firsts if re.fullmatch("[0-9]{1,4}", first)]
    counting = len(numbers) == len(firsts) and all(
        b - a == 1 or b == 1 for a, b in pairwise(numbers)
    )
    weekdays = all(len(first) > 2 and plain(first) in calendar_words("days") for first in firsts)
    if len(firsts) > 1 and (counting or weekdays):
        for entry in scored:
            rest = entry.text.split(maxsplit=1)[1]
            if rest[0].isalpha() and not find_date(entry.text[:20]):
                entry.text = rest


def _matches_in(text: str, setting: Setting, *, listed: bool) -> list[Typed]:
    if not (listed and text[:1].isdigit()) and (simple := read_simple(text)):
        return [simple]
    if not re.search(r"[^\W\d]", text) or read_label(split_heading(text)[1]).understood:
        return []
    if ":" in text and says(text.partition(":")[0], "aside", "goals"):
        return []
    if len(text) < 10 * LONGEST and len(re.findall(r"[0-9]+|\sv", text)) > 1:
        for separator in _SEPARATORS:
            pieces = [piece for piece in re.split(separator, text) if piece.strip()]
            if len(pieces) < 2 or not all(re.search(r"[0-9]|\s[-v]", piece) for piece in pieces):
                continue
            found = [read_typed(piece, setting.known, listed=listed) for piece in pieces]
            matches = [match for match in found if match and match.doubt != "space"]
            if len(matches) == len(pieces) and not _decides(pieces[-1], matches[0]):
                # What stands before the first match, such as its round, holds for them all.
                rounds = tuple(
                    r for r in matches[0].remarks if read_label(r).understood and text.startswith(r)
                )
                return matches[:1] + [
                    replace(each, date=each.date or matches[0].date, remarks=rounds + each.remarks)
                    for each in matches[1:]
                ]
    match = read_typed(text, setting.known, listed=listed)
    return [match] if match else []


def _decides(text: str, match: Typed) -> bool:
    """Whether the text is such as “Ada won 4-3 on pens”, which is no second match."""
    return any(c.understood and c.period for c in read_clauses(text, match.home, match.away))


def _is_remark_on(draft: Draft, entry: TypedLine) -> bool:
    """A line such as “[Ada won 4-3 on pens]”, or the scorers in brackets."""
    text = entry.text
    if entry.matches and not _DECIDING.search(fold(text)):
        return False
    if not split_heading(text)[1] or read_label(split_heading(text)[1]).understood:
        return False
    clauses = read_clauses(text, draft["home"].text, draft["away"].text)
    if clauses and all(clause.understood for clause in clauses):
        decides = any(c.period or c.forfeit or (c.aside and not entry.matches) for c in clauses)
        return decides and (text[0] in "([" or not any(c.forfeit for c in clauses))
    return (
        not entry.matches
        and text[0] in "(["
        and text[-1] in ")]"
        and bool(re.search("[0-9]", text))
        and not read_label(split_heading(_BRACKETED.sub(" ", text))[1]).places
    )


def _draft(line: Line, place: int, match: Typed, headings: Headings) -> Draft:
    texts = (match.date, match.home, match.away, match.score)
    cells = {
        role: Cell(" ".join(text.split()), address=line.address(place * len(_ROLES) + column))
        for column, (role, text) in enumerate(zip(_ROLES, texts, strict=True))
    }
    cells["time"] = Cell(match.time)
    remarks = [Remark(text) for text in match.remarks]
    return Draft(line, cells, headings.use(), remarks, True, match.winner, match.may_turn)


def _account_for(entry: TypedLine, cast: set[str], setting: Setting, headings: Headings) -> None:
    """A line with no match is a heading, a note or a question."""
    line, text, ledger = entry.line, " ".join(entry.text.split()), setting.ledger
    named = names_in(text, cast)
    rest = split_heading(text)[1]
    parts = [split_heading(part)[1] for part in entry.text.split("\t")]
    if len(
        {read_label(part).round or part for part in parts if read_label(part).places}
    ) > 1 and all(read_label(part).round or read_label(part).finals for part in parts):
        ledger.refuse(line, "These headings stand side by side. Put each above its own matches.")
    elif " | " in text and read_label(text.partition(" | ")[0]).group and not PAIR.search(text):
        ledger.skip(line, "the players of a group")
    elif _BYE.fullmatch(fold(text[:LONGEST])):
        ledger.skip(line, "a bye")
    elif (not named or read_label(rest).understood or not rest) and headings.take(line, text):
        pass
    elif is_comment(text) or (is_footer(text) and not _is_weighty(text, named)):
        ledger.skip(line, "a note or a total")
    elif is_understood(text) and all(clause.aside for clause in read_clauses(text)):
        ledger.skip(line, "a note")
    elif not headings.begun and not _may_be_more_than_a_title(rest, named):
        ledger.skip(line, "a title or a note")
        if when := split_heading(text)[0]:
            headings.apply(line, read_label(""), when)
    else:
        headings.ask(line, text, _HINT)


def _is_weighty(text: str, named: int) -> bool:
    return named > 0 and any(c.weighty or c.forfeit or c.pair for c in read_clauses(text))


def _may_be_more_than_a_title(text: str, named: int) -> bool:
    if named > 1 or (named and re.search(r"(?<![0-9])[0-9]{1,3}(?![0-9])", text)):
        return True
    label = read_label(text)
    if (
        (label.finals or label.apart)
        and len(plain(text).split()) < 3
        and not re.search("[0-9]", text)
    ):
        return label.finals is not None or not label.unknown
    if re.search(r"[0-9].* (?:v|vs|def|beat|d)\.? .*[0-9]", text):
        return True
    bare = re.sub(r"(?:19|20)[0-9]{2}(?: ?[-–/] ?[0-9]{2,4})?", "", text)
    scored = _SCORE_LIKE.search(bare) or PAIR.search(bare)
    return bool(scored or (re.search(r"[^\W\d] [0-9]{1,3}\b", bare) and not is_title(text)))


def _free_last_column(drafts: list[Draft]) -> None:
    """Words after a wide gap on every line are a column, such as the venue, and no remark."""
    ends = [draft.line.spaced.rpartition("\t")[2] for draft in drafts]
    last = [
        d
        for d, end in zip(drafts, ends, strict=True)
        if d.remarks and d.remarks[-1].text.strip(".") == end.strip(".")
    ]
    if len(last) > 1 and len(last) >= 0.8 * len(drafts):
        for draft in last:
            draft.remarks = [
                Remark(each.text, free=f"\t{each.text}" in draft.line.spaced)
                for each in draft.remarks
            ]
