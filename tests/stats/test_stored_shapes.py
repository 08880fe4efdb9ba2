from hashlib import sha256

import pytest
from msgspec import inspect

from games.footy.game import GAME as FOOTY
from games.hockey.game import GAME as HOCKEY
from stats import versions
from stats.plays.packing import stored_columns
from stats.values.career import Career, ClubSummary
from stats.values.match import Timeline
from stats.values.season import Forecast, SummaryAndGuide
from stats.values.totals import Sums
from stats.values.tournament import TableAndTournament

TOTALS = [Sums, FOOTY.insights_type, HOCKEY.insights_type]
STORED = {
    "MATCH": [Timeline, FOOTY.analysis_type, HOCKEY.analysis_type],
    "TABLE": [TableAndTournament],
    "FORECAST": [Forecast],
    "SEASON": [SummaryAndGuide, FOOTY.guide_type, *TOTALS],
    "CLUB": [ClubSummary, Career, *TOTALS],
}
# Each projection's version, and the digest of its structs at that version.
KNOWN = {
    "MATCH": (2, "c09144a3"),
    "TABLE": (5, "b4826aaa"),
    "FORECAST": (3, "44ba6766"),
    "SEASON": (4, "a7021025"),
    "CLUB": (4, "80fa7054"),
}


def shape(kind):
    """The names and types in a stored value, without its docstrings or class names."""
    match kind:
        case inspect.StructType(fields=fields):
            return sorted((each.encode_name, each.required, shape(each.type)) for each in fields)
        case inspect.Metadata(type=inner):
            return shape(inner)
        case inspect.UnionType(types=types):
            return sorted(str(shape(each)) for each in types)
        case inspect.ListType(item_type=inner) | inspect.DictType(value_type=inner):
            return type(kind).__name__, shape(inner)
        case inspect.LiteralType(values=values):
            return values
    return type(kind).__name__


def digest(name):
    shapes = [shape(inspect.type_info(kind)) for kind in STORED[name]]
    if name == "MATCH":
        plays = (*stored_columns(FOOTY), *stored_columns(HOCKEY))
        shapes += [(column.key, column.kind, list(column.values)) for column in plays]
    return sha256(repr(shapes).encode()).hexdigest()[:8]


@pytest.mark.parametrize("name", STORED)
def test_a_stored_struct_changes_only_with_its_version(name):
    now = getattr(versions, name), digest(name)
    assert now == KNOWN[name], f"Raise {name} in stats/versions.py, then note both in KNOWN."
