"""Comparing what the workers have stored with what a rebuild from nothing gives."""

from random import Random

from basics.sides import Pair
from games.codec import event_json
from stats.models import Career, ClubStats, Job, MatchPlays, MatchStats, SeasonStats, Totals
from stats.sweep import enqueue_everything
from stats.worker import settle

PROJECTED = (MatchStats, MatchPlays, SeasonStats, Totals, Career, ClubStats)


def stored_statistics():
    def content(row):
        return {name: value for name, value in row.items() if name != "id"}

    def place(row):
        return [str(value) for name, value in row.items() if name.endswith(("_id", "game"))]

    return {
        model.__name__: sorted(map(content, model.objects.values()), key=place)
        for model in PROJECTED
    }


def rebuilt_statistics():
    for model in (*PROJECTED, Job):
        model.objects.all().delete()
    enqueue_everything()
    settle()
    return stored_statistics()


def simulated(match, seed=0):
    """A whole match's events, as JSON."""
    events = match.rulebook.simulate(match.read_rules(), Pair(0.7, 0.4), Random(seed))
    return [event_json(event) for event in events]
