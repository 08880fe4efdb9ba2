"""Lists of matches."""

from collections.abc import Sequence
from datetime import timedelta
from typing import Literal

from django.db.models import F, OuterRef, Q, QuerySet, Subquery, Value
from django.db.models.functions import Coalesce
from django.utils import timezone
from msgspec import Struct

from events.models import StoredEvent
from leagues.models import Fixture
from leagues.ordering import LONG_AGO, order_of_play
from leagues.stages.annotation import annotated_rules, stage_settings
from leagues.stages.wording import match_place, part_name
from matches.models import Match
from stats.queries.clubs import club_info
from stats.queries.players import player_info
from stats.values.info import FixtureInfo, MatchInfo, MatchScore

# `playing` and `latest` put the newest first; `coming` and `all`, the earliest.
Kind = Literal["playing", "latest", "coming", "all"]

_RELATED = ("club", "home", "away", "fixture__season__league")
_CALLED_OFF = (Fixture.State.CANCELLED, Fixture.State.VOID)
_ENDED = ("finished", "abandoned")
_FINAL_SCORE_STAYS = timedelta(minutes=10)
# A result that is dated earlier than this is history being typed in.
_RECENT = timedelta(days=14)
# More would leave the matches in play too little of the screen's time.
_MOST_JUST_ENDED = 6
_MOST_ON_NOW = 128


class MatchFilter(Struct, frozen=True, kw_only=True):
    """Which matches to list: those that meet every condition that is given."""

    clubs: Sequence[int] | None = None
    season: int | None = None
    stage: int | None = None
    group: str | None = None
    round: int | None = None
    game: str | None = None
    # All of these play in the match.
    players: Sequence[int] = ()


def list_matches(where: MatchFilter, kind: Kind, most: int, *, skip: int = 0) -> list[MatchInfo]:
    """Up to `most` matches of one kind, in its order, after the first `skip`."""
    found = _of_kind(where, kind)
    if kind == "latest":
        # Cut by date first, or a club's whole history would be joined to sort it.
        dates = found.order_by("-played_at").values("played_at")[skip + most :][:1]
        found = found.filter(played_at__gte=Coalesce(Subquery(dates), Value(LONG_AGO)))
    return [match_info(match) for match in with_related(found)[skip : skip + most]]


def just_ended(club_id: int) -> list[int]:
    """The ids of the club's recent matches whose result came in the last few minutes."""
    now = timezone.now()
    since = int((now - _FINAL_SCORE_STAYS).timestamp() * 1_000_000)
    last_event = StoredEvent.objects.filter(stream=OuterRef("id"), seq=OuterRef("version"))
    recent = Match.objects.filter(club=club_id, status__in=_ENDED, played_at__gte=now - _RECENT)
    ended = recent.alias(ended=Subquery(last_event.values("recorded_at")))
    found = ended.filter(ended__gte=since).order_by("-ended", "-id")
    return list(found.values_list("id", flat=True)[:_MOST_JUST_ENDED])


def matches_on_now(club_id: int) -> list[MatchInfo]:
    """Those in play and just ended. A match keeps its place when it ends; typed results go last."""
    playing = list_matches(MatchFilter(clubs=[club_id]), "playing", _MOST_ON_NOW)
    ended = with_related(Match.objects.filter(id__in=just_ended(club_id), part_of=None))
    found = {match.id: match for match in (*playing, *map(match_info, ended))}
    return sorted(
        found.values(), key=lambda m: (m.period > 0, m.played_at or LONG_AGO, m.id), reverse=True
    )


def count_matches(where: MatchFilter, kind: Kind) -> int:
    return _of_kind(where, kind).count()


def stage_scores(season_id: int, stage: int) -> list[MatchScore]:
    """Every match of a stage that has not been called off, played or not."""
    fixtures = Fixture.objects.filter(season=season_id, stage_number=stage).whole().active()
    rows = Match.objects.filter(fixture__in=fixtures).values_list(*MatchScore.__struct_fields__)
    return [MatchScore(*row) for row in rows]


def with_related(matches: QuerySet[Match]) -> QuerySet[Match]:
    """Fetch all that `match_info` reads in the same query."""
    return matches.select_related(*_RELATED).annotate(stage_settings=stage_settings("fixture__"))


def match_info(match: Match) -> MatchInfo:
    """`match` should have been fetched by `with_related`."""
    fixture = getattr(match, "fixture", None)
    return MatchInfo(
        id=match.id,
        home_id=match.home_id,
        away_id=match.away_id,
        status=match.status,
        score=match.score,
        winner=match.winner,
        forfeit=match.forfeit,
        shootout=match.shootout,
        club=club_info(match.club),
        game=match.game,
        rules=match.rules,
        home=player_info(match.home),
        away=player_info(match.away),
        simulated=match.simulated,
        version=match.version,
        period=match.period,
        in_break=match.status == "live" and bool(match.clock and not match.clock["in_play"]),
        played_at=match.played.instant(match.club.zone) if match.played else None,
        part_of=match.part_of_id,
        fixture=_fixture_info(fixture, match) if fixture else None,
    )


def _fixture_info(fixture: Fixture, match: Match) -> FixtureInfo:
    rules, zone = annotated_rules(match), match.club.zone
    return FixtureInfo(
        season_id=fixture.season_id,
        season_name=fixture.season.name,
        league_name=fixture.season.league.name,
        stage_number=fixture.stage_number,
        part=part_name(rules, fixture) if rules else "",
        round=fixture.round,
        place=match_place(rules, fixture),
        starts_at=fixture.starts.instant(zone) if fixture.starts else None,
        state=fixture.state,
        called_off=fixture.state in _CALLED_OFF,
        confirmed=fixture.confirmed,
    )


def _of_kind(where: MatchFilter, kind: Kind) -> QuerySet[Match]:
    matches = _filtered(where)
    if kind == "latest":
        ended = matches.filter(status__in=_ENDED)
        return ended.order_by(*order_of_play(latest_first=True))
    matches = matches.exclude(fixture__state__in=_CALLED_OFF)
    if kind == "all":
        return matches.order_by("fixture__round", "id")
    if kind == "playing":
        return matches.filter(status="live").order_by("-played_at", "-id")
    soonest = (F(f"fixture__{name}").asc(nulls_last=True) for name in ("starts_at", "round"))
    return matches.filter(status="scheduled").order_by(*soonest, "id")


def _filtered(where: MatchFilter) -> QuerySet[Match]:
    given = {"club__in": where.clubs, "fixture__season": where.season, "game": where.game}
    given |= {
        "fixture__stage_number": where.stage,
        "fixture__group": where.group,
        "fixture__round": where.round,
    }
    # Where team matches are listed, they stand for their games.
    wholes = [] if where.players or where.game else [Q(part_of=None)]
    return Match.objects.filter(
        *wholes,
        *(Q(home=player) | Q(away=player) for player in where.players),
        **{lookup: value for lookup, value in given.items() if value is not None},
    )
