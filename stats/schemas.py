"""The statistics' routes as the OpenAPI describes them."""

from typing import Any

from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers

from web.schemas import (
    BOOLEAN,
    INTEGER,
    NUMBER,
    OBJECT,
    TEXT,
    component,
    fields,
    list_of,
    map_of,
    or_null,
    page_of,
    per_side,
)
from web.serializers import Id


class GameQuery(serializers.Serializer[Any]):
    game = serializers.CharField(required=False, help_text="By default, the first that was played.")


class PlayerQuery(GameQuery):
    season = Id(required=False, help_text="Totals for this season alone.")


def sheet_of(statistic: str, names: tuple[str, ...]) -> Any:
    return extend_schema(
        operation_id=f"{statistic}_csv",
        description="One sheet of this statistic, as CSV. An empty cell was not recorded.",
        parameters=[OpenApiParameter("sheet", str, OpenApiParameter.PATH, enum=names)],
        responses={(200, "text/csv"): TEXT},
    )


_WHO = {"player": INTEGER, "name": TEXT}
_FORM = list_of({"enum": ["W", "D", "L"]})
_RECORD = dict.fromkeys(("played", "won", "drawn", "lost", "for", "against"), INTEGER)
_TALLY = map_of(map_of(INTEGER)) | {"description": "Section, then cell, then a whole number."}
_LINE = {"total": or_null(NUMBER), "per_match": or_null(NUMBER), "matches": INTEGER}
_LEADERS = map_of(list_of(fields(**_WHO, **_LINE, value=NUMBER)))
_BESTS = map_of(fields(**_WHO, value=INTEGER, match=INTEGER))
_SUMS = {
    "matches": INTEGER,
    "box": map_of(fields(**_LINE)),
    "tally": _TALLY,
    "rests_on": _TALLY,
    "bests": _BESTS,
    "insights": OBJECT,
}
_ADDED_UP = {"everybody": fields(**_SUMS), "players": list_of(fields(**_WHO, **_SUMS))}
_RATING = {"rating": INTEGER, "uncertainty": INTEGER, "provisional": BOOLEAN, "best": INTEGER}
_BOX = or_null(per_side(map_of(or_null(NUMBER))))
_ROW = {
    "position": INTEGER,
    **_WHO,
    **_RECORD,
    "difference": INTEGER,
    "points": NUMBER,
    "adjustment": NUMBER,
    "percentage": or_null(NUMBER),
    "points_per_game": or_null(NUMBER),
    "decided_by": or_null(TEXT),
    "reason": or_null(TEXT),
}
_PLACE = {"step": INTEGER, "seq": INTEGER, "period": INTEGER, "t": or_null(NUMBER)}
_PROVED = {"enum": ["clinched", "eliminated", None]}

TABLE = fields(
    up_to_date=BOOLEAN,
    matches=INTEGER,
    rows=list_of(fields(**_ROW, team_name=TEXT, withdrawn=BOOLEAN, form=_FORM)),
)
FORECAST = fields(
    up_to_date=BOOLEAN,
    simulated_seasons=INTEGER,
    matches_played=INTEGER,
    matches_left=INTEGER,
    rows=list_of(
        fields(
            **_WHO,
            title=NUMBER,
            title_status=_PROVED,
            finals=or_null(NUMBER),
            finals_status=_PROVED,
            positions=list_of(NUMBER),
        )
    ),
)
GUIDE = fields(up_to_date=BOOLEAN, guide=or_null(OBJECT), unavailable=or_null(TEXT))
SEASON = fields(
    up_to_date=BOOLEAN,
    matches=INTEGER,
    positions=fields(
        rounds=list_of(TEXT), rows=list_of(fields(**_WHO, positions=list_of(INTEGER)))
    ),
    leaders=_LEADERS,
    luck_table=or_null(
        fields(
            matches=INTEGER,
            rows=list_of(
                fields(**_ROW, luck=NUMBER, actual_position=INTEGER, actual_points=NUMBER)
            ),
        )
    ),
    **_ADDED_UP,
)
MATCH = fields(
    up_to_date=BOOLEAN,
    version=INTEGER,
    problem=or_null(TEXT),
    detail={"enum": ["full", "key", "partial", "score", "none"]},
    periods=list_of(fields(period=INTEGER, score=component("Scores"), box=_BOX)),
    worm=list_of(fields(**_PLACE, home=INTEGER, away=INTEGER)),
    length=INTEGER,
    box=_BOX,
    tally=per_side(_TALLY),
    analysis=or_null(OBJECT),
    insights=per_side(OBJECT),
)
MOMENTS = page_of(
    fields(
        **_PLACE,
        type=TEXT,
        event=component("Event"),
        text=TEXT,
        scored=BOOLEAN,
        score=component("Scores"),
        due=or_null(TEXT),
        possession=or_null(TEXT),
        position=OBJECT,
    )
)
PLAYER = fields(
    up_to_date=BOOLEAN,
    **_WHO,
    game=TEXT,
    career=or_null(
        fields(
            record=fields(**_RECORD),
            rating=fields(**_RATING),
            history=list_of(OBJECT),
            form=_FORM,
            streak=fields(outcome=TEXT, length=INTEGER),
            longest=map_of(INTEGER),
            head_to_head=list_of(fields(opponent=INTEGER, opponent_name=TEXT, **_RECORD)),
            honours=list_of(fields(season=INTEGER, honour=TEXT)),
        )
    ),
    totals=fields(**_SUMS),
)
CLUB = fields(
    up_to_date=BOOLEAN,
    game=TEXT,
    matches=INTEGER,
    ratings=list_of(fields(**_WHO, **_RATING, played=INTEGER, form=_FORM)),
    records=map_of(list_of(OBJECT)),
    bests=_BESTS,
    leaders=_LEADERS,
    **_ADDED_UP,
)
GAMES = page_of(
    fields(
        game=TEXT,
        name=TEXT,
        rules=component("Rules"),
        counters=list_of(fields(key=TEXT, label=TEXT, meaning=TEXT, kind=TEXT)),
    )
)
