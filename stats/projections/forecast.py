"""A season's forecast, by whichever simulation suits its stages."""

from collections.abc import Sequence
from dataclasses import replace

from clubs.names import name_key
from competition.bracket import Place
from competition.finals import SYSTEMS, Finals
from competition.formats import RECORDED
from competition.formats.brackets import decided
from competition.formats.footy_finals import FIXED_SIZES
from competition.season import is_league
from competition.stage import Source
from leagues.models import Season, Stage
from leagues.stages.loading import Stages
from leagues.standings import standings_of
from stats.forecast import SeasonSoFar, forecast
from stats.playing_out import StagesSoFar
from stats.stage_forecast import forecast_stages
from stats.values.season import Forecast


def forecast_of(season: Season) -> Forecast:
    if season.team_games:
        why = "A team season has no forecast, as its matches turn on line-ups not yet named."
        return Forecast(0, 0, 0, [], has_title=False, unavailable=why)
    stages = Stages(season)
    recorded = [stage for stage in stages.rows if stages.format_of(stage) is RECORDED]
    playable = stages.rows[: recorded[0].number - 1] if recorded else stages.rows
    if not playable:
        found = forecast(_league(stages, ()))
    elif _is_simple(stages, playable):
        found = forecast(_league(stages, playable))
    else:
        found = forecast_stages(_stages_so_far(stages, playable))
    # Finals from a file have no draw to play out, and a season can be closed early.
    is_over = season.champion_id or season.closed or stages.title in recorded
    # Each division has a title of its own, which is its first position.
    if is_over and not stages[1].rules.zones:
        champion = season.champion_id
        found.has_title = champion is not None
        for row in found.rows:
            row.title = float(row.player == champion)
            row.title_status = ("clinched" if row.title else "eliminated") if champion else None
    return found


def _is_simple(stages: Stages, playable: list[Stage]) -> bool:
    """Whether `stats.forecast`, which plays thousands of seasons at once, knows all its rules."""
    rules = stages.progress(stages[1]).table_rules
    if not is_league([stage.rules for stage in playable]):
        return False
    if rules.bye_score or rules.points.has_shootouts or playable[0].rules.title is False:
        return False
    if len(playable) == 1:
        return True
    finals = playable[1].rules
    top = [Source(stage=1, position=n) for n in range(1, len(finals.sources or ()) + 1)]
    return (
        finals.format in SYSTEMS
        and (finals.legs or 1, finals.seeding, finals.swaps) == (1, "seeded", [])
        and playable[1] == stages.title
        and len(top) > 1
        and (playable[1].drawn or finals.sources == top)
    )


def _league(stages: Stages, playable: Sequence[Stage]) -> SeasonSoFar:
    now, finals = standings_of(stages), None
    if len(playable) > 1:
        progress = stages.progress(playable[1])
        seeds = [slot.player for slot in progress.slots]
        size = len(seeds) if progress.rules.format == "knockout" and len(seeds) > 1 else 0
        size = size or FIXED_SIZES.get(progress.rules.format) or len(progress.rules.sources or ())
        empty: list[Place] = ["nobody"] * (size - len(seeds) if seeds else 0)
        finals = Finals(progress.rules.format, size, [*seeds, *empty], decided(progress))
    return SeasonSoFar(
        now.entrants,
        now.results,
        now.remaining,
        now.rules,
        now.adjustments,
        now.deciders,
        now.withdrawn,
        finals,
    )


def _stages_so_far(stages: Stages, playable: Sequence[Stage]) -> StagesSoFar:
    entries, drawn = stages.entries, {stage.number for stage in playable if stages.is_drawn(stage)}
    left = {player for player, entry in entries.items() if entry.withdrawn}
    progress = [
        replace(
            stages.progress(stage),
            withdrawn=left,
            passed_over={player for player in left if entries[player].has_left(stage.number)},
        )
        for stage in playable
    ]
    clubs = {player: name_key(entry.club) for player, entry in entries.items()}
    return StagesSoFar(progress, drawn, clubs, [p for p in entries if p not in left])
