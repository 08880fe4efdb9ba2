"""One typed line, such as “19:30 Ada 2-1 Bram (aet)”, cut into names, a score and remarks."""

import re
from collections.abc import Callable
from dataclasses import replace
from typing import Literal

from basics.sides import Side
from imports.reading.dates import (
    find_date,
    looks_like_time,
)
from imports.reading.remarks import FORFEITS, is_understood, read_clauses
from imports.reading.scores import PAIR, SIDE, is_score_in_parts
from imports.reading.typed.prefixes import BRACKET, Typed, with_remark, without_prefixes
from imports.vocabulary import fold, pattern, says

# Every cut of a line is tried, so one far longer than any match is not.
LONGEST, _MOST_WORDS = 300, 50

_MOST_SCORES = 7
_SCORE = re.compile(rf"(?<![\w.'/])(?<![0-9][-:,]){PAIR.pattern}(?![\w/']|[-.:][0-9])")
_RUN = rf"{SIDE}(?:,?\s{SIDE})*"
_SIDE_RUN = re.compile(rf"(?<=[\s:,]){_RUN}(?![\w'/]|[-.:][0-9])")
_VERBS = {meaning: pattern(meaning) for meaning in ("lost", "drew", "beat", "versus")}
_LINK = "|".join(rf"(?P<{meaning}>{words}\.?)" for meaning, words in _VERBS.items())
_SHORT_REMARKS = ("aet", "ot", "ppd", "wo", "tba", "tbc", "tbd", "abd", "dts", "nv")
_BETWEEN = re.compile(rf"\s(?:{_LINK}|(?P<dash>[-–—:/x]|--))\s")
_LEADING_LINK = re.compile(rf"[,;]?\s*(?:(?:{_LINK}|[-–—:/])\s)?")
_STATUS = pattern("postponed", "cancelled", *FORFEITS) + "|n/p"
_INSTEAD = re.compile(rf"\s(\(?(?:{_STATUS})\.?\)?|[-_?x.] ?[-–:] ?[-_?x.])\s")
_NAME_ENDS = re.compile(r"\t|\s[-–—|/]\s|[,;]\s|\s?@|\s#|\s?[(\[]|\s?\*+$|[.:!]\s|\s")


def read_typed(text: str, known: Callable[[str], bool], *, listed: bool = False) -> Typed | None:
    """The match on the line, or `None`. In a `listed` file, “1. Jan Voss” is no date."""
    text = text.strip('",;| \t')
    if len(text) > LONGEST or text.count(" ") >= _MOST_WORDS:
        return None
    if len(PAIR.findall(text)) > _MOST_SCORES:
        return None
    found = None
    for front, rest in without_prefixes(text, listed=listed):
        if match := _read_rest(rest):
            found = replace(
                match,
                date=front.date or match.date,
                time=front.time or match.time,
                remarks=front.remarks + match.remarks,
            )
            if known(found.home):
                break
    return found


def read_side(text: str) -> tuple[str, str] | None:
    """The name and last score of a line that has one side of a match, such as “Ada 3.2 12.10”."""
    run = _SIDE_RUN.search(text[:LONGEST])
    while run and text[run.end() :].strip(" ."):
        run = _SIDE_RUN.search(text[:LONGEST], run.end())
    if not run or _SCORE.search(fold(text)):
        return None
    name, score = _last_score(text[: run.start()], run[0])
    return (name, score) if _is_name(name) else None


def _hidden(text: str) -> str:
    """Folded, with dates and whatever is in brackets blanked, so that no score is found there."""
    folded = BRACKET.sub(
        lambda found: found[0] if found[0][1:-1].strip().isdigit() else "\0" * len(found[0]),
        fold(text),
    )
    return re.sub(
        r"(?<![0-9.])[0-9]{1,4}([-/.])[0-9]{1,2}\1[0-9]{1,4}|(?:19|20)[0-9]{2} ?[-–/] ?[0-9]{2,4}",
        lambda found: found[0] if is_score_in_parts(found[0]) else "\0" * len(found[0]),
        folded,
    )


def _read_rest(text: str) -> Typed | None:
    hidden = _hidden(text)
    # Between two of a footy side's scores, “a”, “v” or a dash does not make a pair.
    scores = list(_SCORE.finditer(hidden.replace("\t", " ")))
    if len(scores) > 1 and looks_like_time(scores[0][0]):
        scores.pop(0)
    if scores and not (looks_like_time(scores[0][0]) and _part(text[: scores[0].start()])):
        return _around_score(text, scores[0].start(), scores[0].end())
    return _with_own_scores(text, hidden) or _without_score(text, hidden)


def _around_score(text: str, start: int, end: int) -> Typed | None:
    """“Ada 2-1 Bram”, “Ada v Bram 2-1”, “Ada-Bram: 2-1” or “2-1 Ada v Bram”."""
    before, score = text[:start].strip(",:=–- \t"), text[start:end]
    if before.endswith(("(", "[")):
        return None
    early, after = _take_remarks(text[end:])
    match = _part(before)
    if match and match.doubt and _is_name(_end_name(after)[0]) and text[end:][:1] == " ":
        match = None if after[:1].isupper() and not is_understood(after) else match
    if match:
        away, tail = _end_name(match.away)
        return _finish(replace(match, away=away, score=score, doubt=None), f"{tail} {text[end:]}")
    score = f"{score} {early}".strip()
    if not before:
        match = _part(after)
        away, tail = _end_name(match.away) if match else ("", "")
        return match and _finish(replace(match, away=away, score=score, doubt=None), tail)
    away, tail = _end_name(after)
    if (
        _is_name(before)
        and _is_name(away)
        and not (early == "" and is_understood(after) and " " in before)
    ):
        return _finish(Typed(before, away, score), tail)
    for mark, doubt in (("\t", None), ("[-–—/]", None), (", ?", "space"), (" ", "space")):
        places = [
            (before[: m.start()].strip(), before[m.end() :].strip())
            for m in re.finditer(mark, before)
        ]
        if cuts := tuple(cut for cut in places if all(map(_is_name, cut))):
            match = Typed(*cuts[0], text[start:end], cuts=cuts)
            return _finish(replace(match, doubt="space") if doubt else match, text[end:])
    return None


def _take_remarks(text: str) -> tuple[str, str]:
    """Parts what follows a score into the remarks that belong to it and the rest."""
    ends = [found.start() for found in re.finditer(r"\s+(?![^(\[]*[)\]])", text)][1:9]
    for end in reversed(ends):
        start, last = text[:end].strip(), text[:end].split()[-1]
        # A name may begin with such a word as “De” or “So”, but a remark is no capitalised word.
        if re.fullmatch(r"[^\W\d]{2,}", last) and (last.istitle() or says(last, "filler")):
            continue
        if BRACKET.fullmatch(start) or (
            is_understood(start)
            and all(c.pair or c.period or c.forfeit or c.status for c in read_clauses(start))
        ):
            return start, text[end:].strip(",:–- \t")
    return "", text.strip(",:–- \t")


def _part(text: str) -> Typed | None:
    """Two names with “v”, a verb or a dash between them."""
    links = [
        link
        for link in _BETWEEN.finditer(_hidden(text))
        # “Beat” and “D.” are also parts of names.
        if link["versus"]
        or link["dash"]
        or text[link.start() + 1].islower()
        or link[0][1:3] == "de"
    ]
    for link in sorted(
        links, key=lambda link: (bool(link["dash"]), text[link.start() + 1].isupper())
    ):
        home, away = text[: link.start()].strip(), text[link.end() :].strip(",:=–- \t")
        if _is_name(home) and _is_name(away):
            doubt: Literal["dash"] | None = "dash" if link["dash"] else None
            return Typed(home, away, winner=_winner(link), may_turn=True, doubt=doubt)
    return None


def _winner(link: re.Match[str]) -> Side | Literal["draw"] | None:
    return "home" if link["beat"] else "away" if link["lost"] else "draw" if link["drew"] else None


def _with_own_scores(text: str, hidden: str) -> Typed | None:
    """“Ada 2, Bram 1”, “Ada 12.10 (82) def. Bram 9.8 (62)” or “Ada 2 1 Bram”."""
    runs = list(_SIDE_RUN.finditer(hidden))
    for index, first in enumerate(runs[:3]):
        home, ours = _last_score(text[: first.start()], first[0])
        link = _LEADING_LINK.match(hidden, first.end())
        # In “Week 2: Ada” the number is no score.
        labelled = text[first.end() :].startswith(":") and says(home, "round", "match", "group")
        if not link or not _is_name(home) or labelled:
            continue
        if (
            link["beat"]
            and text[first.end() : link.end()].strip(", \t").istitle()
            and " " not in link["beat"]
        ):
            link = (
                link
                if link["beat"].startswith("def")
                else _LEADING_LINK.match(hidden[: first.end() + 1], first.end()) or link
            )
        for second in runs[index + 1 : index + 3]:
            away, theirs = _last_score(text[link.end() : second.start()], second[0])
            tail = text[second.end() :]
            later = second is not runs[-1] and not tail.startswith(("\t", ",", ";", " (", " -"))
            alike = ("." in ours) == ("." in theirs) and not re.search(
                "[0-9]{4}", f"{ours} {theirs}"
            )
            if _is_name(away) and alike and not (later and not is_understood(tail)):
                match = Typed(home, away, f"{ours}-{theirs}", winner=_winner(link))
                if (
                    (link["versus"] or re.search("[-–—]", link[0]))
                    and ours.isdigit()
                    and theirs.isdigit()
                ):
                    match = replace(match, doubt="numbers" if link["versus"] else None)
                return _finish(match, tail)
    if runs and len(sides := re.findall(SIDE, runs[0][0])) == 2:
        home, (away, tail) = (
            text[: runs[0].start()].strip(",: \t"),
            _end_name(text[runs[0].end() :]),
        )
        if (
            _is_name(home)
            and _is_name(away)
            and all(len(side) < 4 or "." in side for side in sides)
        ):
            return _finish(Typed(home, away, "-".join(sides)), tail)
    return None


def _last_score(name: str, run: str) -> tuple[str, str]:
    """Scores at the breaks come before the last. Another number before it is part of the name."""
    *earlier, last = re.findall(SIDE, run)
    if (
        last.isdigit()
        and earlier
        and "." in earlier[-1]
        and is_score_in_parts(f"{earlier[-1]}.{last}")
    ):
        last = f"{earlier.pop()} ({last})"
    kept = [number for number in earlier if "." not in number or "." not in last]
    return " ".join([name.strip(",: \t"), *kept]), last


def _without_score(text: str, hidden: str) -> Typed | None:
    """“Ada v Bram”, “Ada P-P Bram” or “Ada w/o Bram”."""
    if match := _part(text):
        away, tail = _end_name(match.away)
        decided = any(clause.forfeit for clause in read_clauses(tail, match.home, away))
        if not match.doubt or not is_understood(away):
            return (
                None if match.winner and not decided else _finish(replace(match, away=away), tail)
            )
    if instead := _INSTEAD.search(fold(text)):
        home, (away, tail) = text[: instead.start()].strip(), _end_name(text[instead.end() :])
        word = text[instead.start(1) : instead.end(1)].strip("()").replace("n/p", "not played")
        if _is_name(home) and _is_name(away):
            short = says(word, "walkover") and word[0] in "wW"
            gave_up = says(word, "forfeit") and away.startswith("to ")
            score = "away forfeit" if short else "home forfeit" if gave_up else word
            return _finish(Typed(home, away.removeprefix("to ") if gave_up else away, score), tail)
    return None


def _end_name(text: str) -> tuple[str, str]:
    """Parts the last name on a line from what follows it. Unknown words stay in the name."""
    text = text.strip(",:–- \t")
    for found in _NAME_ENDS.finditer(text, 1):
        name, tail = text[: found.start()], text[found.start() :]
        mark, word = found[0].strip(), tail.split()[0] if tail.strip() else ""
        if found[0] == "\t" or mark in ("-", "–", "—", "|", ";", "@", "#") or "*" in mark:
            return name, tail
        if mark in ("(", "[") and (bracket := BRACKET.match(tail.strip())):
            if is_understood(bracket[0], name) or re.search(
                r"[0-9] ?[-–:] ?[0-9]|\w \w", bracket[0]
            ):
                return name, tail
        elif mark == "," and not re.fullmatch(r", [A-Z]\w*\.?", tail):
            return name, tail
        elif not mark and re.fullmatch(r"[A-Z]+[0-9]+\W*", word):
            # “Hawks W1” is a team, whatever follows it.
            continue
        # A surname, an initial or a team's number may look like a remark.
        elif (
            not re.fullmatch(r"[^\W\d]{1,3}\.?|[A-Z]*[0-9]+", tail.strip())
            or tail.strip().lower() in _SHORT_REMARKS
        ):
            lone = (
                re.fullmatch(r"[^\W\d]+", word)
                and word.istitle()
                and not says(word, "postponed", "cancelled", "walkover", "forfeit")
            )
            if (not lone or find_date(tail) or mark) and is_understood(tail.strip(".:! "), name):
                return name, tail
    return text, ""


def _finish(match: Typed, tail: str) -> Typed | None:
    if re.search(r"[0-9] ?[-–:]$", match.away):
        return None
    tail, _, comment = tail.partition(" # ")
    for part in re.split(r"\t", tail):
        dated = None if match.date else find_date(part)
        if (
            dated
            and not is_score_in_parts(dated[0])
            and not re.search(r"(?i)postponed|from|\bto\b", part)
        ):
            match = replace(match, date=part[dated.start() : dated.end()])
            part = f"{part[: dated.start()]} {part[dated.end() :]}"
        if re.search(r"[\w*†]", part):
            match = with_remark(match, part.strip(",;:|–-. "))
    return replace(match, remarks=(*match.remarks, f"@ {comment}")) if comment else match


def _is_name(text: str) -> bool:
    return bool(re.search(r"[^\W\d]", text)) and not BRACKET.fullmatch(text)
