"""Lines that are no match: the rounds, dates, titles and notes around the results."""

import re
from dataclasses import dataclass, field, replace
from functools import lru_cache

from imports.files.sheet import EMPTY, Cell, Line, quote
from imports.reading.dates import TIME, calendar_pattern, calendar_words, find_date
from imports.reading.drafts import Heading
from imports.reading.labels import Label, Tie, is_harmless, is_title, read_label
from imports.reading.ledger import LEAVE_OUT, Ledger
from imports.reading.scores import PAIR
from imports.vocabulary import fold, mentions, pattern, plain, says

PLACES = {
    "league": "League matches",
    "finals": "Finals, out of the table",
    "final": "The final",
    "third_place": "The match for third",
    LEAVE_OUT: "Leave these matches out",
}
_FOOTER = re.compile(rf"\W*(?:{pattern('footer')}|[0-9]+ (?:rows|records|matches))\b")
# “League and play-offs” and “Club finals 2027” head a whole file.
_WHOLE_SEASON = re.compile(r"(?i)[0-9]{4}$| (and|&|und|et|y|en) ")
# As in a row that has another separator than the rest of its file.
_NUMBER_CELL = re.compile(r"[,;|] ?[0-9]{1,3} ?(?=[,;|]|$)")
_DECORATION = ":#*=-–—_~[]»▪•|,;. \t"


def label_for(answer: str, text: str) -> Label:
    """The label that one of `PLACES` gives to matches marked with this text."""
    if answer in ("league", LEAVE_OUT):
        return Label(league=True, left_out=answer == LEAVE_OUT)
    ties: dict[str, Tie] = {"final": "final", "third_place": "third_place"}
    return Label(finals=text[:60] or "Finals", tie=ties.get(answer))


def is_footer(text: str) -> bool:
    return bool(_FOOTER.match(fold(text[:80]))) or is_comment(text)


def is_comment(text: str) -> bool:
    return text.startswith(("©", "# ", "//"))


@lru_cache(maxsize=1_000)
def split_heading(text: str) -> tuple[str, str]:
    """A heading's date, and its other words without any time, weekday or month."""
    text = text[:200].strip(_DECORATION)
    dated = find_date(text)
    if dated and re.match(r"1/[248] ", text[dated.start() :]) and read_label(text).finals:
        dated = None
    if dated and re.match(r"[0-9]+\.? ", dated[0]) and says(text[: dated.start()], "round"):
        # In “Round 3 March 23” the 3 is the round's.
        later = find_date(text[dated.start() + 2 :])
        if later:
            at = dated.start() + 2
            return text[at + later.start() : at + later.end()], text[: at + later.start()].strip(
                _DECORATION
            )
    when = text[dated.start() : dated.end()] if dated else ""
    rest = text.replace(when, " ", 1) if when else text
    month, day = calendar_pattern("months"), calendar_pattern("days")
    if re.fullmatch(rf"\W*(?:{month}(?: [0-9]{{4}})?|{day}(?: night| evening)?)\W*", fold(rest)):
        rest = ""
    words = [
        word
        for word in re.sub(r"[(\[]\s*[)\]]", "", rest).split()
        if not TIME.fullmatch(fold(word.strip("(),")))
        and not (when and plain(word) in calendar_words("days") and len(plain(word)) > 2)
    ]
    return when, " ".join(words).strip(_DECORATION)


@dataclass
class Headings:
    """Follows the headings down a sheet. `current` applies to the next match."""

    ledger: Ledger
    current: Heading = field(default_factory=Heading)
    begun: bool = False
    # A heading such as “Plate” or “Play-offs” with subheadings of its own.
    _section: Label | None = None
    # Whichever of “round” and “group” came first holds the other.
    _outer: str | None = None
    _used: bool = False
    _date_used: bool = False
    _seasons: set[str] = field(default_factory=set)

    def use(self) -> Heading:
        self.begun = self._used = self._date_used = True
        return self.current

    def take(self, line: Line, text: str) -> bool:
        """Whether the text is a heading that is understood. If so, it is applied."""
        when, rest = split_heading(text)
        label = read_label(rest)
        scored = PAIR.search(fold(rest)) or len(_NUMBER_CELL.findall(rest)) > 1
        if scored and not label.understood and not is_harmless(rest):
            return False
        if (
            not self.begun
            and label.finals
            and (label.unknown or (not label.tie and _WHOLE_SEASON.search(rest)))
        ):
            return False
        if (self._is_another_season(rest) and not label.places) or self.may_not_count(rest):
            return False
        numbered = (label.round or label.group) and not label.apart and len(label.unknown) < 5
        if rest and not (label.understood or numbered or is_harmless(rest)):
            return False
        if label.finals and is_title(rest) and re.search(r"(?i)results?|scores", rest):
            # “Final results” is a title.
            label = label if label.tie != "final" or "grand" in plain(rest) else Label()
        self.apply(line, label, when)
        if label.unknown:
            self.ledger.pass_over(line, " ".join(label.unknown), "it is part of a heading")
        self.ledger.skip(line, "a heading" if label.places or when else "a title")
        return True

    def may_not_count(self, text: str) -> bool:
        """Whether it is such as “Predictions” or “Last year”, below matches that were played."""
        return self.begun and mentions(text, "unreal", "set_aside", "excluded")

    def _is_another_season(self, text: str) -> bool:
        """Whether it is such as “Last season” or “Season 2025”, below matches and no repeat."""
        words = plain(text).split()
        if len(words) < 2 or not any(says(word, "season") for word in words):
            return False
        if not self.begun:
            self._seasons.add(plain(text))
        named = any(map(str.isdigit, words)) or (len(words) == 2 and says(words[0], "ordinal"))
        return named and plain(text) not in self._seasons

    def take_any(self, line: Line, texts: list[str], reason: str) -> None:
        """Takes a heading from among a line's cells, or else passes the line over for `reason`."""
        if self.take(line, " ".join(texts)) or [text for text in texts if self.take(line, text)]:
            return
        for text in texts:
            label = read_label(split_heading(text)[1])
            finals = label.finals and len(label.unknown) < 4 and not _WHOLE_SEASON.search(text)
            if finals or self.may_not_count(text):
                self.ask(line, text)
                return
        self.ledger.skip(line, reason)

    def ask(self, line: Line, text: str, hint: str = "") -> None:
        """Asks what a line is that stands where a heading might."""
        when, rest = split_heading(text)
        options = {"note": "A note: pass over it"} | {
            key: words if key == LEAVE_OUT else f"A heading for {words[0].lower()}{words[1:]}"
            for key, words in PLACES.items()
        }
        options[LEAVE_OUT] = "A heading for matches to leave out"
        message = f"{quote(text)} cannot be read as a match or a heading. What is it?{hint}"
        answer = self.ledger.ask(line, ("line", plain(rest)), message, options, retype=True)
        if answer:
            self.ledger.skip(line, "a note, as you said" if answer == "note" else "a heading")
        if answer and answer != "note":
            self.apply(line, label_for(answer, rest), when)

    def doubt(self, line: Line) -> None:
        """The line is passed over, and asked about if the matches below it look like finals."""
        self.current = replace(self.current, doubted=line)

    def apply(self, line: Line, label: Label, when: str = "") -> None:
        now = self.current
        if when:
            now, self._date_used = replace(now, date=Cell(when, address=line.address(0))), False
        elif self._date_used and (label.round or label.finals or not label.places):
            # One round's date does not run on into the next.
            now = replace(now, date=EMPTY)
        if label.places:
            now = Heading(self._combined(label), now.date, now.date.text, line)
            self._used = False
        elif when and not self._used and not now.label_date:
            now = replace(now, label_date=when)
        self.current = now

    def _combined(self, new: Label) -> Label:
        old = self.current.label
        if old.finals and not old.tie and not self._used and (old.plate or new.round):
            self._section = old
        section = self._section
        if section and new.round and not new.group:
            return replace(section, finals=f"{section.finals} round {new.round}"[:60])
        if (
            section
            and section.plate
            and new.tie
            and not new.plate
            and not re.search(r"(?i)cup|main|grand|champion", new.finals or "")
        ):
            return replace(new, plate=True, finals=f"{section.finals} {new.finals}"[:60])
        self._section = None
        if new.finals or old.finals or not (new.round or new.group):
            return new
        self._outer = self._outer or ("group" if new.group else "round")
        if self._outer == "group" and not new.group:
            return replace(new, group=old.group)
        if self._outer == "round" and not new.round:
            return replace(new, round=old.round)
        return new
