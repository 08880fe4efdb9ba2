"""Reads an uploaded log, records it or only tries it, and says what came of it."""

from collections.abc import Callable
from datetime import date
from typing import Any, NamedTuple

from msgspec import structs

from basics.words import plural
from clubs.access import Visitor
from clubs.models import Club, Player
from clubs.writing import writing
from games.log import Log
from games.notation.reader import LogFile, read_log_file
from games.swapping import swap_sides
from matches.logs.doubts import Doubt, doubts_about
from matches.logs.sides import check_sides
from matches.logs.uploads import rehearse_log, upload_friendly, upload_log
from matches.models import Match
from matches.play.starting import fixtures_between, matches_open_to
from matches.policy import WaitingFixture, policy
from matches.recorders import Recorder
from matches.recording import refresh
from matches.replays import replay_of
from matches.services import refuse_team_match


class Review(NamedTuple):
    """`stored` is false if the match held the log already. After a preview nothing is stored."""

    match: Match
    state: dict[str, Any]
    stored: bool
    doubts: list[Doubt]
    # A friendly's two players may have meant one of these.
    waiting: list[WaitingFixture]


class _OnlyAPreview(Exception):
    def __init__(self, review: Review) -> None:
        self.review = review


def send_to_match(
    match: Match,
    recorder: Recorder,
    data: str,
    *,
    preview: bool = False,
    swap: bool = False,
    replace: bool = False,
    played_on: date | None = None,
) -> Review:
    """Record a log in `match`. With `swap`, the log's home player is the match's away player."""
    refuse_team_match(match)
    refresh(match)
    names = (match.away.name, match.home.name) if swap else (match.home.name, match.away.name)
    found = read_log_file(data, Log(match.rulebook, match.read_rules(), [], *names))
    notes = []
    if swap:
        found = _swapped(found)
        notes.append(f"The log has {match.away} at home, so it is turned round to fit the match.")
    notes += check_sides(match, found.log)
    rehearsal = rehearse_log(found.log, match, replace=replace)

    def send() -> Review:
        refresh(match)
        rules, before = match.rules, replay_of(match).in_force()
        replay, stored = upload_log(
            match, recorder, found.log, replace=replace, played_on=played_on, rehearsal=rehearsal
        )
        if changed := [
            name.replace("_", " ") for name in rules if rules[name] != match.rules[name]
        ]:
            notes.append(f"The log changes the match's rules: {', '.join(changed)}.")
        if cancelled := len(before - replay.in_force()):
            notes.append(f"It cancels {plural(cancelled, 'event')} that the match had.")
        if caveat := policy().fate_of(match).caveat:
            notes.append(caveat)
        doubts = [*map(Doubt, notes), *doubts_about(found, match, played_on)]
        return Review(match, replay.state(), stored, doubts, [])

    review = _written(match.club_id, send, preview=preview)
    if preview:
        match.refresh_from_db()
    return review


def send_as_friendly(
    user: Visitor,
    club: Club,
    data: str,
    *,
    preview: bool = False,
    home: Player | None = None,
    away: Player | None = None,
    played_on: date | None = None,
) -> Review:
    """Record a log as a new friendly, and name any fixtures that its two players have waiting."""
    found = read_log_file(data)
    rehearsal = rehearse_log(found.log)

    def send() -> Review:
        match, is_new = upload_friendly(
            user, club, found.log, home=home, away=away, played_on=played_on, rehearsal=rehearsal
        )
        waiting = fixtures_between(matches_open_to(user, club), match.game, match.home, match.away)
        doubts = [
            Doubt(f"A friendly is in no table, and {each.match} is waiting in {each.place}.")
            for each in waiting
        ]
        doubts += doubts_about(found, match, played_on)
        return Review(match, replay_of(match).state(), is_new, doubts, waiting)

    return _written(club.id, send, preview=preview)


def _written(club_id: int, send: Callable[[], Review], *, preview: bool) -> Review:
    """A preview is the real write, rolled back, so the two cannot come to differ."""
    try:
        with writing(club_id):
            review = send()
            if preview:
                raise _OnlyAPreview(review)
    except _OnlyAPreview as tried:
        return tried.review
    return review


def _swapped(found: LogFile) -> LogFile:
    log = swap_sides(found.log)
    return structs.replace(found, log=log, replay=log.replay())
