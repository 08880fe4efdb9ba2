"""Turns each change in the apps below into the jobs that it calls for."""

from typing import Any

from django.apps import apps
from django.db.models import Model
from django.db.models.signals import post_delete, post_save

from clubs.models import Player
from leagues.models import Fixture, Season
from leagues.signals import season_changed
from matches.models import Match
from matches.recording import Summary
from matches.signals import appended, recorded_in_bulk
from stats.jobs import enqueue, enqueue_seasons
from stats.models import Job


def connect() -> None:
    appended.connect(_appended)
    recorded_in_bulk.connect(_recorded_in_bulk)
    season_changed.connect(_season_changed)
    post_save.connect(_player_saved, Player)
    for signal in (post_save, post_delete):
        signal.connect(_match_changed, Match)
        for model in apps.get_app_config("leagues").get_models():
            if model is Season or hasattr(model, "season_id"):
                signal.connect(_season_row_changed, model)


def want_all_that_rests_on(match: Match) -> None:
    seasons = list(Fixture.objects.filter(match=match.pk).values_list("season", flat=True))
    if seasons:
        enqueue_seasons(seasons, match.club_id)
    else:
        enqueue(Job.Kind.CLUB, [match.club_id], match.club_id)


def _appended(match: Match, was: Summary, **_: Any) -> None:
    counts = "finished" in (match.status, was.status)
    enqueue(Job.Kind.MATCH, [match.id], match.club_id, urgent=match.status != "live" or counts)
    if counts:
        want_all_that_rests_on(match)


def _recorded_in_bulk(matches: list[Match], **_: Any) -> None:
    enqueue(Job.Kind.MATCH, [match.id for match in matches], matches[0].club_id)


def _match_changed(instance: Match, created: bool = False, **_: Any) -> None:
    if not created:
        want_all_that_rests_on(instance)


def _season_changed(season: Season, **_: Any) -> None:
    enqueue_seasons([season.id], season.league.club_id)


def _season_row_changed(instance: Model, **_: Any) -> None:
    _season_changed(instance if isinstance(instance, Season) else instance.season)  # type: ignore[attr-defined]


def _player_saved(instance: Player, created: bool, **_: Any) -> None:
    """A name orders level rows, and a merge moves matches."""
    if not created:
        ids = {instance.id, instance.merged_into_id}
        seasons = Season.objects.filter(entries__player__in=ids).values_list("id", flat=True)
        enqueue_seasons(list(seasons), instance.club_id)
        enqueue(Job.Kind.CLUB, [instance.club_id], instance.club_id)
