"""Making, changing and deleting leagues and seasons."""

import re
from collections.abc import Sequence
from copy import deepcopy
from typing import Any

from django.db.models import QuerySet
from msgspec import to_builtins
from msgspec.structs import replace

from basics.explain import suggest
from basics.refusal import Conflict, Unreadable
from clubs.access import Visitor, require_organiser
from clubs.models import Club
from clubs.names import clean_name
from clubs.writing import current_write, writing
from competition.checks import group_names
from competition.criteria import PRESETS, TEAM_PRESET, presets_for, tiebreaks_for
from competition.stage import StageRules
from games.registry import get_game
from leagues.changing import changing, reread
from leagues.dates import RHYTHM_COLUMNS, set_rhythm
from leagues.models import Entry, Fixture, League, Pick, Season, SquadMember, Stage
from leagues.ordering import arrange_seasons
from leagues.seasons.schedule import upcoming
from matches.models import Match
from matches.services import full_rules
from web.bulk import delete_all

_PLAIN_SETTINGS = (
    *("margin_cap", "cap_to_nil", "head_to_head_again", "bye_score"),
    *("points_per_game", "forfeit_score", "needs_confirmation"),
)
SETTINGS = ("preset", "points", "tiebreaks", *_PLAIN_SETTINGS, "rules", "team_games")
LEAGUE = StageRules(format="round_robin", open_ended=True)


def create_league(user: Visitor, club: Club, name: str, game: str) -> League:
    require_organiser(user, club.id)
    with writing(club.id):
        name = clean_name(name, "A league's name")
        return League.objects.create(club=club, name=name, game=get_game(game).key)


def rename_league(user: Visitor, league: League, name: str) -> None:
    require_organiser(user, league.club_id)
    with writing(league.club_id):
        reread(league)
        league.name = clean_name(name, "A league's name")
        league.save(update_fields=["name"])


def delete_league(user: Visitor, league: League) -> None:
    """Delete a league with all its seasons, if none of them holds any play."""
    require_organiser(user, league.club_id)
    with writing(league.club_id):
        _delete_seasons(league.club_id, league.seasons.all())
        league.delete()


def create_season(user: Visitor, league: League, name: str, **settings: Any) -> Season:
    """A season with its game's usual settings, but for those of `SETTINGS` that are given."""
    require_organiser(user, league.club_id)
    game = get_game(league.game)
    season = Season(league=league, forfeit_score=game.forfeit_score)
    preset = TEAM_PRESET if settings.get("team_games") else game.default_preset
    _set(season, {"name": name, "preset": preset, "rules": {}, **settings})
    with writing(league.club_id) as write:
        reread(league)
        season.save()
        Stage.objects.create(season=season, number=1, settings=to_builtins(LEAGUE))
        arrange_seasons(league.club_id)
        season.refresh_from_db(fields=["position"])
        write.outdated.seasons.add(season.id)
    return season


def update_season(user: Visitor, season: Season, **changes: Any) -> None:
    """Change its `name` or any of `SETTINGS`. New rules reach the matches not yet begun."""
    with changing(user, season):
        rules_before = season.rules
        _set(season, changes)
        season.save(update_fields=["name", *SETTINGS])
        if season.rules != rules_before:
            regular = Match.objects.filter(fixture__season=season, fixture__stage="regular")
            regular.filter(version=0).update(rules=season.rules)
            Match.objects.filter(part_of__in=regular, version=0).update(rules=season.rules)


def start_next_season(
    user: Visitor, last: Season, name: str | None = None, *, with_stages: bool = True
) -> Season:
    """A season with the settings, stages and rhythm of `last`, but not its holidays.

    Its players are those of `last` who have neither withdrawn nor been anonymised.
    """
    with writing(last.league.club_id):
        reread(last)
        if with_stages and last.has_divisions:
            raise Conflict(
                f"{last} has divisions, so its next season starts from a preview of who moves.",
                preview=f"/api/v1/seasons/{last.id}/divisions/next/",
            )
        settings = {key: deepcopy(getattr(last, key)) for key in SETTINGS}
        season = create_season(user, last.league, name or next_name(last.name), **settings)
        with changing(user, season):
            Entry.objects.bulk_create(
                Entry(
                    season=season,
                    player_id=entry.player_id,
                    team_name=entry.team_name,
                    home_club=entry.home_club,
                )
                for entry in last.entries.filter(withdrawn=None, player__anonymised=False)
            )
            _copy_squads(last, season)
            if rhythm := upcoming(last).rhythm:
                set_rhythm(season, rhythm.start, rhythm.every_days, ())
                season.save(update_fields=RHYTHM_COLUMNS)
            if with_stages:
                _copy_stages(last, season)
    return season


def _copy_squads(last: Season, season: Season) -> None:
    entries = dict(season.entries.values_list("player", "id"))
    staying = SquadMember.objects.filter(
        entry__season=last, entry__player__in=entries, player__anonymised=False
    )
    SquadMember.objects.bulk_create(
        SquadMember(entry_id=entries[team], player_id=player, captain=captain)
        for team, player, captain in staying.values_list("entry__player", "player", "captain")
    )


def _copy_stages(last: Season, season: Season) -> None:
    """Up to any that came from a file, or whose players were chosen by hand."""
    copied: list[StageRules] = []
    for stage in last.stages.all():
        rules = stage.rules
        if rules.names_players and stage.number == 1:
            rules = replace(rules, entrants=None, groups=rules.group_count, seeding="seeded")
        elif not _has_its_groups(rules, copied):
            return
        if rules.names_players or rules.format == "recorded":
            return
        rules = replace(rules, swaps=[], random_seed=rules.random_seed and rules.random_seed + 1)
        season.stages.update_or_create(
            number=stage.number, defaults={"settings": to_builtins(rules)}
        )
        copied.append(rules)


def _has_its_groups(rules: StageRules, earlier: list[StageRules]) -> bool:
    named = (each for each in rules.sources or () if each.stage and each.group)
    return all(each.group in group_names(earlier[(each.stage or 1) - 1]) for each in named)


def order_seasons(user: Visitor, league: League, seasons: Sequence[int] | None) -> None:
    """Put a league's seasons in the order of these ids, earliest first; with None, by date again.

    Raises `Conflict` unless each of its seasons is listed once.
    """
    require_organiser(user, league.club_id)
    with writing(league.club_id) as write:
        held = {season.id: season for season in league.seasons.all()}
        if seasons is not None and sorted(seasons) != sorted(held):
            listed = ", ".join(f"{season} ({season.id})" for season in held.values())
            raise Conflict(
                f"List each of this league's seasons once. It has: {listed or 'none'}.",
                field="seasons",
            )
        for position, pk in enumerate(seasons or held):
            held[pk].position, held[pk].placed_by_hand = position, seasons is not None
        Season.objects.bulk_update(held.values(), ["position", "placed_by_hand"])
        arrange_seasons(league.club_id)
        write.outdated.seasons.update(held)


def next_name(name: str) -> str:
    """After “Winter 2026/27” comes “Winter 2027/28”. A name without a number gets one."""
    found = list(re.finditer(r"([0-9]+)(?:([-–/])([0-9]+))?", name))
    if not found:
        return f"{name} 2"
    first, dash, second = found[-1].groups()
    later = str(int(first) + 1).zfill(len(first))
    if second:
        later += dash + str(int(second) + 1).zfill(len(second))[-len(second) :]
    return name[: found[-1].start()] + later + name[found[-1].end() :]


def holds_play(*seasons: Season) -> bool:
    return Fixture.objects.filter(season__in=seasons, match__version__gt=0).exists()


def delete_season(user: Visitor, season: Season) -> None:
    require_organiser(user, season.league.club_id)
    with writing(season.league.club_id):
        _delete_seasons(season.league.club_id, Season.objects.filter(pk=season.pk))


def _delete_seasons(club_id: int, seasons: QuerySet[Season]) -> None:
    if played := seasons.filter(fixtures__match__version__gt=0).first():
        raise Conflict(f"{played.name} holds recorded play, which is never deleted.")
    current_write(club_id).outdated.seasons.update(seasons.values_list("id", flat=True))
    delete_all(Match.objects.filter(fixture__season__in=seasons))
    delete_all(seasons)


def preset_in_use(season: Season) -> str | None:
    """The preset whose points and tie-breaks the season has, unless they are its own."""
    for key, preset in presets_for(season.team_games).items():
        if season.points == preset.points.as_json() and season.tiebreaks == list(preset.tiebreaks):
            return key
    return None


def _set(season: Season, given: dict[str, Any]) -> None:
    if "name" in given:
        season.name = clean_name(given["name"], "A season's name")
    if given.get("team_games", season.team_games) != season.team_games:
        given = _set_team_games(season, given["team_games"]) | given
    if "preset" in given:
        if (key := given["preset"]) not in PRESETS:
            raise Unreadable(f"There is no preset `{key[:40]}`. {suggest(key, PRESETS)}")
        season.preset = key
        season.points = PRESETS[key].points.as_json()
        season.tiebreaks = list(presets_for(season.team_games)[key].tiebreaks)
    if "points" in given:
        points = {**season.points, **given["points"]}
        season.points = {result: worth for result, worth in points.items() if worth is not None}
    if "tiebreaks" in given:
        season.tiebreaks = checked_tiebreaks(list(given["tiebreaks"]), season)
    if "rules" in given:
        season.rules = full_rules(season.league.game, given["rules"])
    for name in _PLAIN_SETTINGS:
        if name in given:
            setattr(season, name, given[name])


def _set_team_games(season: Season, games: int | None) -> dict[str, str]:
    """Gives the preset that goes with a change to or from teams."""
    changes_kind = bool(games) != bool(season.team_games)
    if season.pk and changes_kind:
        if season.entries.exists():
            raise Conflict(
                "A season is between players or between teams. Take its entries out first.",
                field="team_games",
            )
        for event in season.circuit_events.all():
            if event.circuit.events.count() > 1:
                raise Conflict(
                    f"{event.circuit} cannot rank both players and teams. "
                    "Take this season out of that circuit first.",
                    field="team_games",
                )
        for stage in season.stages.all():
            stage.rules = replace(stage.rules, tiebreaks=None)
            stage.save()
    if season.pk and Pick.objects.filter(match__fixture__season=season).exists():
        raise Conflict(
            "Line-ups have been named, so the number of games stands.", field="team_games"
        )
    season.team_games = games
    preset = TEAM_PRESET if games else get_game(season.league.game).default_preset
    return {"preset": preset} if changes_kind else {}


def checked_tiebreaks(keys: list[str], season: Season) -> list[str]:
    known = tiebreaks_for(season.team_games)
    for index, key in enumerate(keys):
        if key not in known:
            raise Unreadable(f"There is no tie-break `{key[:40]}`. {suggest(key, known)}")
        if key in keys[:index]:
            raise Unreadable(f"The tie-break “{known[key].name}” is listed twice.")
    return keys
