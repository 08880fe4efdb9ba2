"""Lines that can be read in two ways until the rest of the file is known."""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace

from imports.files.sheet import Line, quote
from imports.reading.drafts import Setting
from imports.reading.typed.joining import TypedLine
from imports.reading.typed.prefixes import Typed
from imports.vocabulary import plain


def settle_doubts(entries: list[TypedLine], setting: Setting) -> set[str]:
    """Decides the lines that need the rest of the file, and returns its players' plain names."""
    matches = [match for entry in entries for match in entry.matches]
    sure = [match for match in matches if not match.doubt and len(match.cuts) < 2]
    seen = Counter(plain(name) for match in sure for name in (match.home, match.away))
    numbers = {n for match in matches if match.doubt == "numbers" for n in match.score.split("-")}
    usual = Counter(match.doubt for match in matches)

    def has(name: str) -> bool:
        return plain(name) in seen or setting.known(name)

    def settle(line: Line, match: Typed) -> Typed | None:
        whole = " ".join((*match.remarks[:1], match.home))
        if match.remarks and whole[0].isalnum() and whole in line.text and has(whole):
            # Such as “Final Boss”, whose first word was taken for a label.
            match = replace(match, home=whole, remarks=match.remarks[1:])
        both = has(match.home) + has(match.away)
        if match.doubt == "dash":
            said = match.remarks or match.time or match.date
            return match if both or said or usual["dash"] > max(1, len(entries) / 2) else None
        if match.doubt == "numbers":
            return _numbers_or_names(line, match, has, numbers, setting)
        if not match.cuts:
            return match
        if has(f"{match.cuts[0][0]}-{match.cuts[0][1]}"):
            return None
        ranked = sorted(match.cuts, key=lambda cut: -sum(map(has, cut)))
        marks = [sum(map(has, cut)) for cut in ranked] + [-1]
        borne_out = marks[0] == 2 or not match.doubt or usual["space"] > max(1, len(matches) / 2)
        if not borne_out:
            return None
        home, away = ranked[0]
        if marks[0] == marks[1]:
            options = {str(at + 1): " v ".join(cut) for at, cut in enumerate(match.cuts[:6])}
            about, message = ("cut", " ".join(ranked[0])), "Who are the two players on this line?"
            home, away = match.cuts[
                int(setting.ledger.ask(line, about, message, options, retype=True) or 1) - 1
            ]
        return replace(match, home=home, away=away)

    for entry in entries:
        settled = [settle(entry.line, match) for match in entry.matches]
        entry.matches = [match for match in settled if match] if all(settled) else []
    return {plain(name) for entry in entries for m in entry.matches for name in (m.home, m.away)}


def _numbers_or_names(
    line: Line, match: Typed, has: Callable[[str], bool], numbers: set[str], setting: Setting
) -> Typed:
    """“Ada 2 v Bram 1” is a result, and “Team 2 v Team 1” a match to come."""
    ours, theirs = match.score.split("-")
    named = replace(match, home=f"{match.home} {ours}", away=f"{match.away} {theirs}", score="")
    if has(named.home) or has(named.away) or match.home == match.away:
        return named
    if has(match.home) or has(match.away) or "0" in numbers or any(len(n) > 1 for n in numbers):
        return match
    options = {"scores": "Scores", "names": "Parts of the names"}
    message = f"In {quote(line.text)}, are the numbers scores or parts of the names?"
    return (
        named if setting.ledger.ask(line, ("numbers", ""), message, options) == "names" else match
    )
