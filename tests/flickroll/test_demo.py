from collections import Counter

from flickroll import demo
from leagues.models import Season
from leagues.nights.day import day_of
from leagues.stages.loading import Stages
from leagues.stages.outcome import season_placings
from matches.models import Match


def test_the_demo_has_a_finished_open_and_a_swiss_in_play(db, settings, tmp_path, monkeypatch):
    settings.DATA_FOLDER = tmp_path
    # The statistics take most of the time, and have their own tests.
    monkeypatch.setattr(demo.worker, "run_next", lambda: 0)
    demo.prepare()
    open_, swiss = (Season.objects.get(league__name=f"Riverside {n}") for n in ("Open", "Swiss"))
    assert open_.league.club.simulated
    assert season_placings(Stages(open_))[0] == (1, open_.champion_id)
    day = day_of(swiss.night, Stages(swiss))
    assert (len(day.playing), day.matches_left) == (6, 23)
    assert [(m.version, hasattr(m, "fixture")) for m in Match.objects.order_by("id")[:2]] == [
        (0, False)
    ] * 2
    live = Match.objects.filter(status="live").values_list("home", "away")
    assert list(Counter(player for pair in live for player in pair).values()) == [1] * 6
