"""What an organiser decides about the end of a season. The rest follows by itself."""

from collections.abc import Sequence

from basics.refusal import Conflict, Illegal, Unreadable
from clubs.access import Visitor
from competition import bracket
from leagues.agreements import check_voiding
from leagues.brackets import advancing
from leagues.brackets.recorded import recorded_finals, recorded_title
from leagues.brackets.seeding import seeding_at_end, seeding_now
from leagues.brackets.ties import tie_rows
from leagues.changing import changing
from leagues.models import FinalsPlan, Season
from leagues.standings import active_entrants

MISSING = {
    "result": "The final has no winner yet. Enter its result or its shoot-out.",
    "which": "The finals do not show which match was the final. Choose it first.",
}


def set_finals(
    user: Visitor,
    season: Season,
    system: str,
    size: int | None = None,
    *,
    seeds: Sequence[int] | None = None,
    extra_time: bool | None = None,
    void_finals: bool = False,
) -> None:
    """Give a season finals, in the place of any it had.

    With `seeds` (player ids, best first) they start at once, as a cup does. Otherwise they are
    drawn from the table when the regular season ends. A knock-out takes everyone by default.
    """
    with changing(user, season):
        if season.closed:
            raise Conflict("This season has been closed. Reopen it before giving it finals.")
        entrants = active_entrants(season)
        if size is None:
            size = bracket.FIXED_SIZES.get(system) or len(entrants if seeds is None else seeds)
        try:
            bracket.ties_of(system, size)
        except ValueError as error:
            raise Unreadable(str(error)) from None
        if seeds is not None:
            _check_seeds(seeds, size, entrants)
        _clear(season, void_finals)
        if extra_time is None:
            extra_time = season.rules.get("extra_time", False)
        plan = FinalsPlan.objects.create(
            season=season, system=system, size=size, extra_time=extra_time, fixed_seeds=bool(seeds)
        )
        advancing.store_seeds(plan, seeds or ())


def start_finals(user: Visitor, season: Season) -> None:
    """Draw the finals from the table as it stands, though matches remain."""
    with changing(user, season):
        plan = FinalsPlan.objects.filter(season=season).first()
        if plan is None:
            raise Conflict("This season has no finals. Choose a system first.")
        if plan.seeds.exists():
            return
        seeding = seeding_now(season, plan.size)
        if seeding.waiting_for:
            raise Conflict(seeding.message, level=seeding.level)
        plan.fixed_seeds = True
        plan.save()
        advancing.store_seeds(plan, seeding.seeds)


def remove_finals(user: Visitor, season: Season, *, void_finals: bool = False) -> None:
    with changing(user, season):
        _clear(season, void_finals)


def close_season(
    user: Visitor, season: Season, *, early: bool = False, final: int | None = None
) -> None:
    """Crown the winner of any imported final, or else the top of the table.

    It takes `early` to do so while matches remain.
    """
    with changing(user, season):
        if FinalsPlan.objects.filter(season=season).exists():
            raise Conflict("This season's finals decide its champion. Remove them to close it.")
        seeding = seeding_at_end(season, 1)
        if seeding.waiting_for == "regular_season" and not early:
            raise Conflict(f"{seeding.message} The season can only be closed early.")
        if not season.fixtures.counted().exists():
            raise Conflict("No match has been played, so there is nobody to crown.")
        if final:
            name_final(user, season, final)
        season.closed = True
        if title := recorded_title(season):
            if title.missing:
                raise Conflict(MISSING[title.missing])
        elif (seeding := seeding_now(season, 1)).waiting_for:
            raise Conflict(seeding.message, level=seeding.level)
        season.save(update_fields=["closed"])


def name_final(user: Visitor, season: Season, match: int) -> None:
    """Say which match of a season's imported finals was the final."""
    with changing(user, season):
        finals = recorded_finals(season)
        if not finals.filter(match=match).exists():
            raise Illegal(f"Match {match} is not among this season's imported finals.")
        finals.filter(decides="title").update(decides="")
        finals.filter(match=match).update(decides="title")


def reopen_season(user: Visitor, season: Season) -> None:
    with changing(user, season) as settlement:
        settlement.new_champion = True
        if season.closed:
            season.entries.update(keeps_place_until=0)
        season.closed = False
        season.save(update_fields=["closed"])


def _check_seeds(seeds: Sequence[int], size: int, entrants: dict[int, str]) -> None:
    if len(seeds) != size:
        raise Illegal(f"These finals take {size} seeds, not {len(seeds)}.")
    for number, player in enumerate(seeds):
        if player not in entrants:
            raise Illegal(f"Player {player} is not in this season, or has withdrawn.")
        if player in seeds[:number]:
            raise Illegal(f"{entrants[player]} is seeded twice.")


def _clear(season: Season, void_finals: bool) -> None:
    ties = tie_rows(season).values()
    begun = [tie for tie in ties if advancing.has_begun(tie)]
    if begun and not void_finals:
        check_voiding(season, [tie.fixture for tie in begun])
    for tie in ties:
        advancing.retire(tie)
    FinalsPlan.objects.filter(season=season).delete()
