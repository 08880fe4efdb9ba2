"""Tables of standings, pasted under or beside the results. They are passed over."""

import re

from imports.files.sheet import Line
from imports.reading.headings import split_heading
from imports.reading.labels import read_label
from imports.reading.ledger import Ledger
from imports.vocabulary import Scanner, pattern, plain, says

REASON = "a table of standings"

_WORDS = Scanner("standings", "tally", "points", "for", "against", "goals", "player", "filler")
_OF_RESULTS = Scanner("home", "away", "opponent", "score", "date", "winner", "match", "round")
_TITLE_WORD = re.compile(pattern("standings"))
_FIGURE = re.compile(r"[-+−±]?[0-9]+(?:[.,][0-9]+|[-–:/][0-9]+)?[%.*]?|[-–:]")
_RANK = re.compile(r"^=?[0-9]{1,3}(?:[.)=°º] ?|(?:st|nd|rd|th)? )")
_NO_TITLE = re.compile(
    r"(?i)^\W*(table|stand)\W*[0-9]|table [a-z]\b|\b[0-9]{1,3} ?[-–:] ?[0-9]|\bvs?\b"
)
_NO_HEADER = re.compile("[0-9]| vs? ")
_NUMBER = re.compile(r"[\s,;|][-+−±–:]?[0-9]|[\s,;|][-–:]")
_FEWEST_FIGURES = 5
_LONGEST = 200


def without_standings(lines: list[Line], ledger: Ledger) -> list[Line]:
    """Takes out each table that has a title or a header."""
    kept, expected = [], False
    for line in lines:
        text = " ".join(line.texts)
        if len(text) < _LONGEST and (_is_title(line, text) or is_standings_header(text)):
            expected = True
        elif not (expected and (_figures(line) or all(w.meaning for w in _WORDS.scan(text)))):
            kept.append(line)
            expected = expected and not re.search("[0-9]", text) and not read_label(text).places
            continue
        ledger.skip(line, REASON)
    return kept


def is_standings_header(text: str) -> bool:
    """Such as “Pos Name P W D L F A Pts”, in any of the languages."""
    if _NO_HEADER.search(text):
        return False
    words = _WORDS.scan(text)
    tallies = len({word.text for word in words if word.meaning == "tally"})
    if sum(word.meaning is None and len(word.text) > 2 for word in words) > len(words) / 3:
        return False
    points = any(word.meaning == "points" for word in words)
    if not (tallies >= 3 or (points and tallies > 0)):
        return False
    return sum(bool(w.meaning) and len(w.text) > 2 for w in _OF_RESULTS.scan(text)) < 2


def adds_up_as_standings(line: Line) -> bool:
    """Whether it is a name and figures of which one, the matches played, is the sum of the next."""
    if len(_NUMBER.findall(f" {line.spaced}")) < _FEWEST_FIGURES:
        return False
    figures = _figures(line)
    counts = [int(figure) for figure in figures if figure.isdigit() and len(figure) < 5]
    return len(figures) >= _FEWEST_FIGURES and any(
        counts[at] in (sum(counts[at + 1 : at + 4]), sum(counts[at + 1 : at + 3]))
        for at in range(min(2, len(counts)))
    )


def _is_title(line: Line, text: str) -> bool:
    """“Standings”, “Tabelle nach dem 3. Spieltag”; but “Table 2” is where a match is played."""
    if len(line.filled) > 2 or _NO_TITLE.search(text) or not _TITLE_WORD.search(plain(text)):
        return False
    if len(words := _WORDS.scan(split_heading(text)[1])) > 8:
        return False
    small = sum(word.meaning == "number" and len(word.text) < 4 for word in words)
    return small < 2 and any(word.meaning == "standings" for word in words[:2])


def _figures(line: Line) -> list[str]:
    """The figures of a line that is a rank, one name, figures, and perhaps a remark."""
    if sum(bool(re.search(r"[^\W\d]{2}", text)) for text in line.texts[:3]) > 1:
        return []
    text = " ".join(line.texts)[:_LONGEST]
    text = re.sub("[,;|]", " ", text) if len(line.filled) == 1 else text
    text = re.sub(r"(?<=[0-9]) ?([-–:]) (?=[0-9])", r"\1", text)
    words = _RANK.sub("", text).split()
    shape = "".join("9" if _FIGURE.fullmatch(word) else "a" for word in words)
    found = re.fullmatch(r"(9?(?:a+9)??a+)(9+)(a*)", shape)
    if not found:
        return []
    figures, tail = words[found.start(2) : found.end(2)], words[found.end(2) :]
    if len(figures) > 3:
        return [] if all("." in figure for figure in figures[:3]) else figures
    # With so few, it may as well be “Ada 2 Bram 1”, “Ada v Bram 2-1” or “Ada 2 1 Bram”.
    scored = "a9" in found[1] or not re.fullmatch("[0-9.,]+", figures[-1])
    return [] if scored or (tail and not says(tail[0], "points")) else figures
