"""What merging and anonymising players do to seasons."""

from collections import Counter, defaultdict
from collections.abc import Callable

from django.db.models import Q

from basics.refusal import Conflict, Illegal
from clubs.models import Player
from leagues.fixtures import State, revise_all
from leagues.models import (
    REASON_LENGTH,
    Adjustment,
    Decider,
    Entry,
    Fixture,
    Night,
    NightSeat,
    Season,
    Voiding,
)
from leagues.settling import settle_at_end
from leagues.stages.advancing import replace_player
from leagues.stages.wording import stage_name
from matches.models import Match
from web.bulk import delete_all


def merge(duplicate: Player, kept: Player) -> None:
    """Give `kept` every place of `duplicate` in a season, or raise a `Refusal`."""
    _move_entries(duplicate, kept)
    _move_rulings(duplicate, kept)
    _move_nights(duplicate, kept)
    for entry in kept.entries.select_related("season__league"):
        settle_at_end(entry.season)


def _move_entries(duplicate: Player, kept: Player) -> None:
    for entry in duplicate.entries.select_related("season__league"):
        season = entry.season
        replace_player(season, duplicate.id, kept.id)
        if own := kept.entries.filter(season=season).first():
            _fold(entry, into=own)
            _drop_repeated_fixtures(season, duplicate.id, kept.id)
        else:
            entry.player = kept
            entry.save(update_fields=["player"])


def _move_rulings(duplicate: Player, kept: Player) -> None:
    duplicate.adjustments.update(player=kept)
    duplicate.titles.update(champion=kept)
    for decider in Decider.objects.filter(season__league__club=kept.club_id):
        if duplicate.id in decider.players:
            ids = (kept.id if player == duplicate.id else player for player in decider.players)
            decider.players = list(dict.fromkeys(ids))
            if len(decider.players) > 1:
                decider.save()
            else:
                decider.delete()


def _move_nights(duplicate: Player, kept: Player) -> None:
    NightSeat.objects.filter(scorer=duplicate).update(scorer=kept)
    for night in Night.objects.filter(present=duplicate):
        night.present.remove(duplicate)
        night.present.add(kept)
    for night in Night.objects.filter(season__league__club=kept.club_id):
        if duplicate.id in night.away:
            night.away = sorted({*night.away, kept.id} - {duplicate.id})
            night.save(update_fields=["away"])


def _fold(entry: Entry, into: Entry) -> None:
    if entry.withdrawn != into.withdrawn:
        raise Illegal(
            f"{entry.player if entry.withdrawn else into.player} has withdrawn from "
            f"{entry.season.name}. Reinstate them there, then merge."
        )
    if both := entry.slots.filter(stage__slots__entry=into).first():
        name = stage_name(both.stage.rules).lower()
        raise Conflict(f"Both are seeded in the {name} of {entry.season}. Change that draw first.")
    into.team_name = into.team_name or entry.team_name
    into.home_club = into.home_club or entry.home_club
    into.won_division |= entry.won_division
    into.save(update_fields=["team_name", "home_club", "won_division"])
    entry.slots.update(entry=into)
    entry.byes.update(entry=into)
    entry.settled.update(settled_by=into)
    entry.delete()


def _drop_repeated_fixtures(season: Season, duplicate: int, kept: int) -> None:
    """The schedule gave each record its own match against everyone; one person needs one set."""
    if season.legs is None:
        return
    both = {duplicate, kept}
    theirs = Q(match__home__in=both) | Q(match__away__in=both)
    standing = season.fixtures.regular().active().filter(theirs)
    by_opponent = defaultdict(list)
    for fixture in standing.select_related("match"):
        others = {fixture.match.home_id, fixture.match.away_id} - both
        if len(others) == 1:
            by_opponent[others.pop()].append(fixture)
    spares = []
    for opponent, fixtures in by_opponent.items():
        while len(fixtures) > season.legs and (spare := _spare(fixtures, opponent, duplicate)):
            fixtures.remove(spare)
            spares.append(spare)
    # Calendars keep an event that merely vanishes from their feed.
    revise_all((each, {"state": State.CANCELLED}) for each in spares if each.starts_at)
    delete_all(Match.objects.filter(id__in=[f.match_id for f in spares if not f.starts_at]))


def _spare(fixtures: list[Fixture], opponent: int, duplicate: int) -> Fixture | None:
    """The unplayed one whose loss leaves home and away most even, else the duplicate's."""
    at_home = Counter(fixture.match.home_id == opponent for fixture in fixtures)

    def how_spare(fixture: Fixture) -> tuple[int, bool]:
        match = fixture.match
        venue = at_home[match.home_id == opponent] if len(fixtures) > 2 else 0
        return venue, duplicate in (match.home_id, match.away_id)

    return max((f for f in fixtures if not f.match.version), key=how_spare, default=None)


def anonymise(player: Player, forget: Callable[[str], str]) -> None:
    """Clear their team names and home clubs, and take their name out of the reasons for rulings."""
    player.entries.update(team_name="", home_club="")
    for rulings in (
        Adjustment.objects.filter(season__league__club=player.club_id),
        Decider.objects.filter(season__league__club=player.club_id),
        Voiding.objects.filter(fixture__season__league__club=player.club_id),
    ):
        for ruling in rulings:
            if (reason := forget(ruling.reason)) != ruling.reason:
                ruling.reason = reason[:REASON_LENGTH]
                ruling.save(update_fields=["reason"])
