"""Names that do not fit the rest of the file. None of them becomes a player unasked."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from basics.refusal import TooLarge
from basics.sides import SIDES, Side
from imports.files.sheet import quote
from imports.reading.dates import TIME, calendar_words, find_date
from imports.reading.drafts import Found, Setting
from imports.reading.labels import read_label
from imports.reading.ledger import LEAVE_OUT
from imports.reading.remarks import FORFEITS, is_understood
from imports.reading.scores import PAIR
from imports.vocabulary import Scanner, fold, plain, says
from leagues.limits import ENTRIES

# Some may yet turn out to be remarks on other names.
_MOST_NAMES = 3 * ENTRIES
_GRAVE = Scanner("postponed", "cancelled", *FORFEITS)
_BRACKETS = re.compile(r" ?[(\[][^()\[\]]*[)\]]")
_FIGURES = re.compile(rf"(?<![\w+])(?:{PAIR.pattern}|[0-9]+\.[0-9]+)(?![\w])")
_PUNCTUATED = re.compile(r"[;:!?†|]|[*(\[,]$| [-–—] |^[)\]]|\. [a-z]")
_PARTICLE = re.compile(r"(?:v[ao]n|de[nrl]?|d[aiou]s?|te[nr]?|l[ae]|el|al|bin|the|of|jr|sr)\b")


class _Doubt(NamedTuple):
    """`name` is what is left without the `extra` words."""

    name: str
    extra: str


@dataclass
class _Cast:
    """The file's names, by their case-folded text."""

    setting: Setting
    matches: list[Found]
    counts: Counter[str]
    sides: defaultdict[str, set[Side]]
    met: set[frozenset[str]]
    typed: set[str]
    capitalised: bool

    def has(self, name: str) -> bool:
        return name.casefold() in self.counts or self.setting.known(name)

    def is_usual_length(self, name: str, longer: Iterable[str]) -> bool:
        """Whether half of the names that are in no doubt have as many words."""
        doubtful = {each.casefold() for each in longer}
        words = [other.count(" ") for other in self.counts if other not in doubtful]
        return sum(count >= name.count(" ") for count in words) * 2 >= max(len(words), 1)

    def fills_a_gap(self, name: str, shorter: str) -> bool:
        """Whether its one match is a final, or one that the shorter name seems to lack."""
        key, base = name.casefold(), shorter.casefold()
        if self.counts[key] > 1:
            return False
        match = next(match for match in self.matches if key in match.players)
        league = (m for m in self.matches if base in m.players and not _is_in_finals(m))
        meetings = Counter(other for each in league for other in each.players - {base})
        opponent = min(match.players - {key}, default=key)
        lacks = meetings[opponent] < max(meetings.values(), default=0)
        return _is_in_finals(match) or (lacks and self.counts[opponent] > 1)

    def plays_only_finals(self, name: str, longer: str) -> bool:
        """Whether it has only finals and the longer name none, as if the two were one."""
        own, other = (
            {_is_in_finals(match) for match in self.matches if key.casefold() in match.players}
            for key in (name, longer)
        )
        return (own, other) == ({True}, {False})

    def ends_in_a_score(self, name: str) -> bool:
        """Teams are numbered from 1, so “Ada 0” beside “Ada 3” has taken a score into its name."""
        base, _, number = plain(name).rpartition(" ")
        others = (plain(other).rpartition(" ") for other in self.counts)
        return number == "0" and len({n for b, _, n in others if b == base and n.isdigit()}) > 1

    def within(self, name: str) -> _Doubt | None:
        """The longest other name that this one begins or ends with, and that it never meets."""
        cuts = [
            found.start() for found in re.finditer(r"(?<=\w)(?=[^\w'’-])|(?<=[^\w'’-])(?=\w)", name)
        ]
        spans = [(0, end) for end in cuts] + [(start, len(name)) for start in cuts]
        spans += [(start, end) for start in cuts[:8] for end in cuts[:8] if start < end]
        for start, end in sorted(spans, key=lambda span: span[0] - span[1]):
            part = name[start:end]
            if self.has(part) and frozenset((part.casefold(), name.casefold())) not in self.met:
                return _Doubt(part, f"{name[:start]} {name[end:]}".strip())
        return None


def check_names(matches: list[Found], setting: Setting) -> list[Found]:
    """Asks about each doubtful name, and returns the matches as the answers leave them."""
    _drop_full_stops(matches)
    sides: defaultdict[str, set[Side]] = defaultdict(set)
    counts: Counter[str] = Counter()
    names = {}
    for match in matches:
        for side in SIDES:
            name = getattr(match.row, side)
            names[name] = key = name.casefold()
            counts[key] += 1
            sides[key].add(side)
    if len(counts) > _MOST_NAMES:
        raise TooLarge(
            f"The file names {len(counts):,} players, and a season holds at most {ENTRIES}."
        )
    typed = {name for match in matches if match.draft.typed for name in match.players}
    capitalised = sum(not name[0].islower() for name in names) > len(names) / 2
    met = {match.players for match in matches}
    cast = _Cast(setting, matches, counts, sides, met, typed, capitalised)
    new = [name for name in names if not setting.known(name)]
    longer = {name: doubt for name in new if (doubt := cast.within(name))}
    doubts = {name: _doubt_about(name, cast, longer) for name in new}
    strangers = _ask_about_strangers(matches, cast)
    return [
        m for m in matches if (strangers[id(m)] if id(m) in strangers else _ask(m, doubts, setting))
    ]


def _is_in_finals(match: Found) -> bool:
    cells = (read_label(match.draft[role].text, cell=True) for role in ("round", "stage"))
    return any(label.finals for label in (match.draft.heading.label, *match.labels, *cells))


def _drop_full_stops(matches: list[Found]) -> None:
    """A sentence's full stop is no part of its last name. “Utd.” keeps its own if ever first."""
    first = {match.row.home for match in matches}
    for match in matches:
        name = match.row.away
        if match.draft.typed and name not in first and re.search(r"\w{3}[.!]+$", name):
            match.row.away = name.rstrip(".!")


def _doubt_about(name: str, cast: _Cast, longer: dict[str, _Doubt]) -> _Doubt | None:
    key, inner = name.casefold(), longer.get(name)
    if inner and _is_remark(name, inner, cast, longer):
        return inner
    if " " in name and says(name.partition(" ")[0], "unreal"):
        return _Doubt("", name)
    folded = fold(name)
    dated = find_date(name)
    clock = TIME.search(folded)
    if found := _FIGURES.search(folded) or dated or (clock if clock and clock["minute"] else None):
        before, after = name[: found.start()].strip(" ,:;(-"), name[found.end() :].strip(" ,:;)-")
        return _Doubt(before or after, name[found.start() :] if before else found[0])
    for word in _GRAVE.scan(name):
        if word.meaning not in (None, "number") and len(word.text) > 5 and word.text in folded:
            at = folded.index(word.text)
            return _Doubt(name[:at].strip(" ,:;(-"), name[at:])
    bare = _BRACKETS.sub("", name).strip()
    if (
        re.search(r" [(\[].*[)\]]$", name)
        and cast.counts[key] == 1
        and bare
        and sum(bool(_BRACKETS.search(other)) for other in cast.counts) <= len(cast.counts) / 2
    ):
        return _Doubt(bare, name.replace(bare, "").strip())
    if key not in cast.typed:
        return None
    if cast.ends_in_a_score(name):
        return _Doubt("", name)
    if found := _PUNCTUATED.search(name):
        before, after = name[: found.start()].strip(), name[found.end() :].strip()
        last = cast.sides[key] == {"away"} or not after
        return _Doubt(before, name[found.start() :]) if last else _Doubt(after, name[: found.end()])
    return _lower_case_end(name, cast) if cast.capitalised and len(cast.sides[key]) == 1 else None


def _is_remark(name: str, inner: _Doubt, cast: _Cast, longer: dict[str, _Doubt]) -> bool:
    """Whether the extra words are more likely a remark than the rest of another player's name."""
    key, extra = name.casefold(), inner.extra
    own, base = cast.counts[key], cast.counts[inner.name.casefold()]
    if re.fullmatch(r"[^\w]+", extra) or (
        len(extra) > 2 and (is_understood(extra) or read_label(extra).understood)
    ):
        return True
    if _BRACKETS.fullmatch(extra):
        if cast.plays_only_finals(inner.name, key):
            return True
        return own < 2 or (
            len(cast.sides[key]) < 2 and sum(d.extra == extra for d in longer.values()) > 1
        )
    spoken = extra[0].islower() and not inner.name[0].islower() and not _PARTICLE.match(extra)
    if (
        spoken
        or re.search(r"[;:!?*]|^[-–,]", extra)
        or (len(extra) > 2 and plain(extra) in calendar_words("days") and name.startswith(extra))
    ):
        return True
    # Nothing but a name stands in a cell of names, or between a name and its score.
    inside = {"home" if name.startswith(inner.name) else "away"}
    if re.fullmatch(r"(?:[^\W\d]|[ '’-])+", extra) and not cast.fills_a_gap(name, inner.name):
        enclosed = key not in cast.typed or cast.sides[key] == inside
        if enclosed or cast.is_usual_length(name, longer):
            return False
    if key in cast.typed:
        several = [d for other, d in longer.items() if len(cast.sides[other.casefold()]) == 1]
        alike = sum(d.extra == extra for d in several) > 1 or len(several) > max(
            1, len(cast.counts) / 4
        )
        return (
            len(cast.sides[key]) == 1
            and base > 0
            and (alike or (own == 1 and len(cast.counts) < 8 + 10 * (base > 1)))
        )
    return own == 1 and base > 1 and len(extra) > 3


def _lower_case_end(name: str, cast: _Cast) -> _Doubt | None:
    """Words in lower case at the edge of a line, in a file whose names have capitals."""
    words = name.split()
    proper = [at for at, word in enumerate(words) if not word[0].islower()]
    if not proper:
        return _Doubt("", name) if len(words) > 1 else None
    start, end = proper[0], proper[-1] + 1
    extra = " ".join(words[:start] + words[end:])
    return (
        _Doubt(" ".join(words[start:end]), extra) if extra and not _PARTICLE.match(extra) else None
    )


def _ask(match: Found, doubts: dict[str, _Doubt | None], setting: Setting) -> bool:
    """Returns whether the match stays."""
    for side in SIDES:
        name = getattr(match.row, side)
        if not (doubt := doubts.get(name)) or match.draft[side].kind == "answer":
            continue
        if doubt.name and not re.search(r"[\w*†‡?!+~]", doubt.extra):
            setting.ledger.pass_over(match.draft.line, doubt.extra, "it is a mark beside a name")
            setattr(match.row, side, doubt.name)
            continue
        options = {"ignore": f"No: pass over {quote(doubt.extra)}"} if doubt.name else {}
        options |= {"name": "Yes, it is all a name", LEAVE_OUT: "Leave these matches out"}
        message = f"{quote(name)} does not fit the other names. Is it a player's name?"
        about = ("name", re.sub("[0-9]+", "0", doubt.extra))
        answer = setting.ledger.ask(match.draft.line, about, message, options, retype=True)
        if answer == LEAVE_OUT:
            setting.ledger.skip(match.draft.line, "left out, as you said")
            return False
        if answer != "name" and doubt.name:
            setattr(match.row, side, doubt.name)
    return True


def _ask_about_strangers(matches: list[Found], cast: _Cast) -> dict[int, bool]:
    """A note such as “Bar open 7-9 upstairs” reads as a match of two who play no other.

    Returns whether each of those asked about stays, by its `id`.
    """
    counts, known, ledger = cast.counts, cast.setting.known, cast.setting.ledger
    lone = [
        match
        for match in matches
        if match.draft.typed
        and all(counts[name] == 1 and not known(name) for name in match.players)
        and not (cast.within(match.row.home) and cast.within(match.row.away))
    ]
    regulars = sum(count > 1 or known(name) for name, count in counts.items())
    few = (
        regulars > 2
        and len(lone) * 3 <= len(matches)
        and len(counts) - regulars <= 2 * len(lone) + 2
    )
    stays = {}
    for match in lone:
        line = match.draft.line
        if few or (
            cast.capitalised and (match.row.home[0].islower() or match.row.away[0].islower())
        ):
            options = {"match": "Yes, between two new players", "note": "No: pass over it"}
            message = f"Nobody in {quote(line.text)} plays any other match. Is it a match?"
            answer = ledger.ask(line, ("strangers", line.text), message, options, retype=True)
            stays[id(match)] = answer == "match"
            if answer == "note":
                ledger.skip(line, "a note, as you said")
    return stays
