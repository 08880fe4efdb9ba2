"""Results recorded in bulk leave a season as they do when they are recorded one at a time."""

from datetime import date

from django.db import transaction

from games.codec import codec_for
from leagues.changing import changing
from leagues.models import Fixture, Report
from leagues.results import dating
from leagues.results.in_bulk import correct_dates, record_results
from leagues.seasons.fixtures import change_fixture
from matches.recorders import recorder_for
from matches.recording import record
from matches.replays import stored_events
from matches.when import When
from stats.models import Job
from tests.leagues.running import Running
from tests.support.club import result


def test_as_one_at_a_time(api, club, organiser):
    run = Running(api, club, 4, legs=0, needs_confirmation=True)
    run.make(f"seasons/{run.id}/schedule/", starts_at="2020-03-03")
    run.report("Ada Bram", 1, 0, by="Ada")
    run.report("Ada Cleo", 1, 0)
    run.append("Ada Dov", {"type": "period_start"})
    change_fixture(organiser, run.match("Bram Cleo").fixture, state="postponed")
    moved, forfeit = When.on(date(2021, 1, 1)), {"type": "forfeit", "by": "home"}
    changes = {
        "Ada Bram": (result(4, 4), None),
        "Ada Cleo": ({"type": "undo"}, None),
        "Ada Dov": (forfeit, None),
        "Bram Cleo": (result(2, 1), moved),
        "Bram Dov": (forfeit, None),
        "Cleo Dov": (result(0, 3), moved),
    }

    def one_at_a_time(season, results, dates):
        for fixture, events, played in results:
            record(fixture.match, recorder_for(organiser, fixture.match), events, played=played)
        for fixture, when in dates:
            dating.correct_date(fixture.match, recorder_for(organiser, fixture.match), when)

    def in_bulk(season, results, dates):
        record_results(organiser, season, results)
        correct_dates(organiser, season, dates)

    def left_by(way):
        with transaction.atomic():
            season, results = run.season, []
            for pair, (event, played) in changes.items():
                fixture = season.fixtures.get(match=run.match(pair))
                events = codec_for(fixture.match.rulebook).read_events([event])
                results.append((fixture, events, played))
            with changing(organiser, season):
                way(season, results, [(each, moved) for each, _, _ in results[-2:]])
            matches = [
                (stored_events(m), m.clock and m.clock["in_play"]) for m in club.matches.all()
            ]
            columns = ("status", "score", "forfeit", "winner", "played_at", "played_timed")
            left = [matches, list(club.matches.values(*columns)), list(Fixture.objects.values())]
            left += [Report.objects.count(), set(Job.objects.values_list("kind", "key", "wanted"))]
            transaction.set_rollback(True)
        return left

    assert left_by(in_bulk) == left_by(one_at_a_time)
