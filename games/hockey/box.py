"""Hockey's box score, packed."""

from basics.sides import Pair
from games.hockey.counters import COUNTERS
from games.packed import Box, Packing

_PACKING = Packing([line.key for line in COUNTERS if line.kind != "ratio"])
ONE, count = _PACKING.one, _PACKING.count


def unpack(box: Box) -> Pair[dict[str, int]]:
    both = _PACKING.unpack(box)
    home, away = both.home, both.away
    home["match_flicks"] = away["match_flicks"] = home["flicks"] + away["flicks"]
    return both
