"""Stored statistics as JSON, with names put to the ids. The API and the dashboard both read here.

The caller has checked that the visitor may read the club. Nothing here replays more than one
match, and no function's query count grows with its answer. `None` always means "not recorded".
"""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from django.db.models import Q

from basics.sides import SIDES, Pair
from clubs.models import Club, Player
from games.game import AnyGame
from games.registry import get_game
from games.tally import Tally, counter_value
from leagues.models import Season
from matches.models import Match
from matches.replays import replay_of
from stats import jobs, story
from stats.models import Career, ClubStats, Job, MatchStats, SeasonStats, Totals
from stats.sums import box_lines, combine

Json = dict[str, Any]

_NAMED = {"player": "name", "opponent": "opponent_name", "home": "home_name", "away": "away_name"}


def season_table(season: Season) -> Json:
    """`rows` in order, each with `form` (oldest first), and how many `matches` they rest on."""
    return _of_season(season, "table", {"matches": 0, "rows": []}, Job.Kind.SEASON)


def season_review(season: Season) -> Json:
    """`positions` by round, the `leaders` of each headline counter, and any `luck_table`."""
    empty = {
        "matches": 0,
        "positions": {"rounds": [], "rows": []},
        "leaders": {},
        "luck_table": None,
    }
    review = _of_season(season, "review", empty, Job.Kind.SEASON)
    review.pop("guide", None)
    return review


def season_guide(season: Season) -> Json:
    """The game's `guide` to best play under the season's rules, or why it is `unavailable`."""
    found = _of_season(season, "review__guide", {}, Job.Kind.SEASON)
    return {"guide": None, "unavailable": None} | found


def season_forecast(season: Season) -> Json:
    """The answer of `stats.forecast.forecast`."""
    empty = {"simulated_seasons": 0, "matches_played": 0, "matches_left": 0, "rows": []}
    return _of_season(season, "forecast", empty, Job.Kind.FORECAST)


def match_stats(match: Match) -> Json:
    """A match's stored statistics, as of `version`.

    `detail` is `full` or `key`; `partial` if play stopped before the last period, which keeps it
    out of totals; `score` for a result alone; `none` before any play. `box` is each side's
    counters, as is the `box` of each of `periods`. `problem` says why it could not be replayed.
    """
    game = match.rulebook
    stored = MatchStats.objects.filter(match=match).first() or MatchStats(
        version=0, detail="none", story=story.story_of(game, []), tally={"home": {}, "away": {}}
    )
    tally = stored.tally
    club = club_tally(match.club_id, game) if tally["home"] else {}
    return {
        "up_to_date": stored.version >= match.version,
        "version": stored.version,
        "problem": stored.problem or None,
        "detail": stored.detail,
        **stored.story,
        "periods": [
            period | {"box": _box(game, tally, f"period.{period['period']}")}
            for period in stored.story["periods"]
        ],
        "box": _box(game, tally, "box"),
        "tally": tally,
        "analysis": stored.analysis,
        "insights": {
            side: game.insights(tally[side], club) if tally[side] else {} for side in SIDES
        },
    }


def match_moments(match: Match) -> list[Json]:
    """The answer of `stats.story.moments`. Callers share it, so none may change it."""
    return _moments(match, match.head, Pair(match.home.name, match.away.name))


def totals(
    club_id: int, game: str, season: Season | None = None, player: Player | None = None
) -> Json:
    """Matches added up, for a season or all time, and for a player or everybody.

    It has `matches`, `box` (each counter's `total`, `per_match` and `matches`), `tally`,
    `rests_on`, `bests` and `insights`. For everybody, a match counts twice: once for each side.
    """
    row = Totals.objects.filter(club=club_id, game=game, season=season, player=player).first()
    return _named(_totals_json(get_game(game), row), club_id)


def totals_by_player(club_id: int, game: str, season: Season | None = None) -> list[Json]:
    """`totals` for each player who has any, with `player` and `name`."""
    rows = Totals.objects.filter(club=club_id, game=game, season=season).exclude(player=None)
    found = [{"player": row.player_id} | _totals_json(get_game(game), row) for row in rows]
    return sorted(_named(found, club_id), key=lambda row: row["name"].casefold())


def careers(player: Player) -> dict[str, Json]:
    """By game: the player's career from `stats.careers`, with their `honours`."""
    found = dict(Career.objects.filter(player=player).order_by("game").values_list("game", "story"))
    honours = [honour for career in found.values() for honour in career["honours"]]
    seasons = Season.objects.select_related("league").in_bulk([h["season"] for h in honours])
    for honour in honours:
        season = seasons.get(honour["season"])
        honour["season_name"] = season.name if season else ""
        honour["league_name"] = season.league.name if season else ""
    return _named(found, player.club_id)


def club_stories(club: Club) -> dict[str, Json]:
    """By game: `matches`, `ratings`, `records`, `bests` and all-time `leaders`."""
    found = ClubStats.objects.filter(club=club).order_by("game").values_list("game", "story")
    return _named(dict(found), club.id)


def club_is_up_to_date(club_id: int) -> bool:
    owed = jobs.pending().filter(club_id=club_id).exclude(jobs.IN_PLAY)
    return not owed.exclude(kind=Job.Kind.FORECAST).exists()


def _of_season(season: Season, column: str, empty: Json, last_job: Job.Kind) -> Json:
    own = Q(kind__in=(Job.Kind.TABLE, last_job), key=season.id)
    matches = season.fixtures.exclude(match__status="live").values("match")
    # Asked before the rows are read: the other way round, old rows could pass for new.
    owed = jobs.pending().filter(own | Q(kind=Job.Kind.MATCH, key__in=matches)).exists()
    stored = SeasonStats.objects.filter(season=season).values_list(column, flat=True).first()
    found = {"up_to_date": stored is not None and not owed} | (stored or empty)
    return _named(found, season.league.club_id)


@lru_cache(maxsize=64)
def _moments(match: Match, head: str, names: Pair[str]) -> list[Json]:
    return story.moments(replay_of(match), names)


def club_tally(club_id: int, game: AnyGame) -> Tally:
    everybody = Totals.objects.filter(club=club_id, game=game.key, season=None, player=None)
    sums = everybody.values_list("sums", flat=True).first()
    return sums["tally"] if sums else {}


def _box(game: AnyGame, tally: dict[str, Tally], section: str) -> Json | None:
    if section not in tally["home"]:
        return None
    values = {
        side: {
            counter.key: counter_value(counter, tally[side][section]) for counter in game.counters
        }
        for side in SIDES
    }
    return {side: {k: v and round(v, 1) for k, v in box.items()} for side, box in values.items()}


def _totals_json(game: AnyGame, row: Totals | None) -> Json:
    sums = row.sums if row else combine(game, [])
    return {**sums, "box": box_lines(game, sums), "insights": row.insights if row else {}}


def _named(found: Any, club_id: int) -> Any:
    wanting = list(_holders_of_ids(found))
    if wanting:
        names = dict(Player.objects.filter(club=club_id).values_list("id", "name"))
        for holder, key in wanting:
            holder[_NAMED[key]] = names.get(holder[key], "")
    return found


def _holders_of_ids(value: Any) -> Iterator[tuple[Json, str]]:
    if isinstance(value, list):
        for item in value:
            yield from _holders_of_ids(item)
    elif isinstance(value, dict):
        for key, inner in value.items():
            if key in _NAMED and type(inner) is int:
                yield value, key
            elif key not in ("tally", "insights", "rests_on", "guide"):
                yield from _holders_of_ids(inner)
