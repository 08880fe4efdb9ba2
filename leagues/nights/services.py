"""Starting a club night or a day, changing it as people come and go, and ending it."""

from collections.abc import Callable, Collection
from datetime import datetime, timedelta
from functools import partial

from django.http import Http404
from django.utils import timezone

from basics.refusal import Conflict, Illegal, TooLarge
from clubs.access import Visitor, require_organiser
from clubs.planning import writing_by_plan
from clubs.writing import writing
from competition.waves import MOST_PRESENT, Wave
from leagues import limits
from leagues.changing import changing, changing_by_plan
from leagues.models import Night, Season
from leagues.seating.waves import plan_night, store_waves
from leagues.stages.loading import Stages
from leagues.standings import active_entrants
from leagues.tournaments.rounds import pair_round
from leagues.tournaments.services import plan_draw
from matches.when import When

_FURTHEST_START = timedelta(days=366)


def start_night(
    user: Visitor,
    season: Season,
    present: Collection[int],
    tables: int,
    most_waves: int | None = None,
) -> Night:
    """Plan a new night, in the place of the last one."""
    require_organiser(user, season.league.club_id)
    return _plan(
        lambda: Night(season=season, started_at=timezone.now()),
        season,
        set(present),
        tables,
        most_waves,
    )


def replan_night(
    user: Visitor,
    season: Season,
    present: Collection[int],
    tables: int,
    most_waves: int | None = None,
    *,
    keep_current: bool = True,
) -> Night:
    """Plan the rest of the night for whoever is here now. What has been played or begun stays.

    A match scored on paper shows no sign of having begun, so `keep_current` keeps its whole wave.
    """
    require_organiser(user, season.league.club_id)
    return _plan(lambda: night_of(season), season, set(present), tables, most_waves, keep_current)


def _plan(
    find_night: Callable[[], Night],
    season: Season,
    present: set[int],
    tables: int,
    most_waves: int | None,
    keep_current: bool = True,
) -> Night:
    def make_plan() -> tuple[Night, list[Wave]]:
        night = find_night()
        _check_present(season, present)
        night.tables, night.most_waves, night.minutes, night.away = tables, most_waves, None, []
        return night, plan_night(night, present, keep_current=keep_current)

    with writing_by_plan(season.league.club_id, make_plan) as (night, waves):
        if night.pk is None:
            Night.objects.filter(season=season).delete()
        night.save()
        store_waves(night, present, waves)
    return night


def start_day(
    user: Visitor,
    season: Season,
    tables: int,
    minutes: int,
    starts_at: datetime | None = None,
    away: Collection[int] = (),
) -> Night:
    """Start a day, in the place of the last day or night, and call its first matches.

    The first stage is drawn, or its first Swiss round paired, if that is still to do. `minutes` is
    for one match and its changeover. A `starts_at` with no zone is the club's own time.
    """

    def plan() -> Callable[[], object]:
        if season.closed:
            raise Conflict("This season has been closed. Reopen it to run a day.")
        stages = Stages(season)
        if stages[1].rules.format == "swiss" and not stages[1].rounds_paired:
            return partial(pair_next_round, user, season, 1)
        return (lambda: None) if stages.is_drawn(stages[1]) else plan_draw(stages, 1)

    with changing_by_plan(user, season, plan) as make_matches:
        now = timezone.now()
        if starts_at and abs(starts_at.replace(tzinfo=now.tzinfo) - now) > _FURTHEST_START:
            raise Illegal("A day starts within a year of today.", field="starts_at")
        zone = season.league.club.zone
        start = When.of(starts_at, zone).instant(zone) if starts_at else now
        Night.objects.filter(season=season).delete()
        night = Night(season=season, started_at=start)
        _save_day(night, tables, minutes, away)
        make_matches()
    return night


def change_day(
    user: Visitor,
    season: Season,
    *,
    tables: int | None = None,
    minutes: int | None = None,
    away: Collection[int] = (),
    back: Collection[int] = (),
) -> Night:
    """Change the tables or the minutes, and say who has gone `away` or come `back`.

    A match that has been called but has no events goes back in the queue if it loses a player or
    its table.
    """
    with changing(user, season):
        night = night_of(season)
        if night.minutes is None:
            raise Conflict("This season has a club night in hand, not a day. Start a day first.")
        _check_entered(_entered(season), back)
        still_away = (set(night.away) & _entered(season)) - set(back)
        _save_day(night, tables or night.tables, minutes or night.minutes, still_away | set(away))
    return night


def pair_next_round(user: Visitor, season: Season, number: int) -> None:
    """Pair a Swiss stage's next round, without those who are away."""
    require_organiser(user, season.league.club_id)
    night, stages = night_of(season), Stages(season)
    entrants = set[int]()
    if 1 <= number <= len(stages.rows):
        field = stages.slots(stages[number]) or stages.field(stages[number]).entrants
        entrants = {each.player for each in field if each}
    pair_round(user, season, number, entrants & set(night.away))


def end_night(user: Visitor, season: Season) -> None:
    require_organiser(user, season.league.club_id)
    with writing(season.league.club_id):
        Night.objects.filter(season=season).delete()


def night_of(season: Season) -> Night:
    try:
        return Night.objects.get(season=season)
    except Night.DoesNotExist:
        raise Http404("This season has no club night or day in hand.") from None


def _save_day(night: Night, tables: int, minutes: int, away: Collection[int]) -> None:
    if not 1 <= tables <= limits.TABLES:
        raise Illegal(f"A day has from 1 to {limits.TABLES} tables.", field="tables")
    if not 1 <= minutes <= limits.MINUTES_A_MATCH:
        raise Illegal(f"A match takes from 1 to {limits.MINUTES_A_MATCH} minutes.", field="minutes")
    _check_entered(_entered(night.season), away)
    night.tables, night.minutes, night.away = tables, minutes, sorted(set(away))
    night.save()


def _entered(season: Season) -> set[int]:
    return set(season.entries.values_list("player", flat=True))


def _check_entered(entered: set[int], players: Collection[int]) -> None:
    if strangers := set(players) - entered:
        raise Illegal(f"Player {min(strangers)} is not entered in this season.")


def _check_present(season: Season, present: set[int]) -> None:
    if len(present) > MOST_PRESENT:
        raise TooLarge(f"A club night holds at most {MOST_PRESENT} players.")
    if strangers := present - set(active_entrants(season)):
        raise Illegal(f"Player {min(strangers)} is not in this season, or has withdrawn.")
