"""Drawing a game's panels from replays, with no database."""

import json
from collections import Counter

from plotly.io.json import to_json_plotly

from basics.sides import SIDES, Pair
from dashboard.drawings import GroupView, MatchView, PlayerView, Sample
from dashboard.page import Visit
from games.tally import add_up


def sample(game, name, tallies, club):
    total = add_up(tallies, [line.key for line in game.counters if line.kind == "max"])
    recorded = Counter(section for tally in tallies for section in tally)
    return Sample(name, 1, total, game.insights(total, club), len(tallies), recorded)


def views(matches, **query):
    """The first match, and the season and home player of them all."""
    game = matches[0].game
    visit, tallies = Visit(None, "/here/", query), [game.tally(match) for match in matches]
    both = [tally[side] for tally in tallies for side in SIDES]
    club = add_up(both)
    sides = Pair(
        sample(game, "Ada", [tallies[0].home], club), sample(game, "Bo", [tallies[0].away], club)
    )
    ada = sample(game, "Ada", [tally.home for tally in tallies], club)
    everyone = sample(game, "Everyone", both, club)
    return (
        MatchView(visit, 7, sides, game.analyse(matches[0]), matches[0]),
        GroupView(visit, 1, None, everyone, [ada]),
        PlayerView(visit, 1, ada, everyone),
    )


def drawn(tabs, slug, view):
    """A tab as the text that goes to the browser."""
    nodes = next(tab for tab in tabs if tab.slug == slug).draw(view)
    return json.dumps(json.loads(to_json_plotly(nodes)), ensure_ascii=False).replace('\\"', "'")
