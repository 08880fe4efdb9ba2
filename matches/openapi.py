"""The OpenAPI's schemas for events, rules and state, made from the games' own types."""

from typing import Any

from msgspec import json

from games.codec import codec_for
from games.game import Option
from games.registry import all_games
from games.team_match import TEAM_MATCH
from web.schemas import (
    BOOLEAN,
    INTEGER,
    NUMBER,
    TEXT,
    component,
    fields,
    list_of,
    map_of,
    or_null,
    page_of,
    per_side,
)

_STATE = {"description": "Each game adds keys of its own."} | fields(
    game=TEXT,
    version=INTEGER,
    status={"enum": ["scheduled", "live", "finished", "abandoned"]},
    period=INTEGER,
    due=or_null(TEXT),
    prompt=TEXT,
    possession={"enum": ["home", "away", None]},
    winner={"enum": ["home", "away", "draw", None]},
    forfeit={"enum": ["home", "away", "both", None]},
    shootout=or_null(per_side(INTEGER)),
    score=component("Scores"),
    box=per_side(map_of(or_null(NUMBER))),
    legal=list_of(component("Option")),
)
_STORED_EVENT = fields(
    seq=INTEGER,
    type=TEXT,
    event=component("Event"),
    cancelled=BOOLEAN,
    amended_by=or_null(INTEGER),
    recorded_by=TEXT,
    recorded_at=TEXT | {"format": "date-time"},
    hash=TEXT,
)
_LOG = fields(
    ("format", "rules", "home", "away", "simulated"),
    format=INTEGER,
    game=TEXT,
    rules=component("Rules"),
    home=TEXT,
    away=TEXT,
    simulated=BOOLEAN,
    events=list_of(component("Event")),
)
_CLOCK = {
    "description": "`elapsed` seconds were played at `since`, which is null while it is stopped."
} | fields(
    period=INTEGER, elapsed=NUMBER, since=or_null(NUMBER), in_play=BOOLEAN, set_at=or_null(NUMBER)
)
_SCORING = fields(
    version=INTEGER,
    events=list_of(component("Event")),
    cancelled_by=map_of(TEXT),
    state=component("State"),
    names=per_side(TEXT),
    rules=component("Rules"),
    result=fields(
        caveat=or_null(TEXT), called_off=BOOLEAN, in_season=BOOLEAN, needs_shootout=BOOLEAN
    ),
    organiser=BOOLEAN,
    may=list_of(TEXT),
    may_until=or_null(NUMBER),
    cannot_finish=or_null(TEXT),
    clock=or_null(component("Clock")),
    now=NUMBER,
)


def add_game_schemas(result: dict[str, Any], **_: Any) -> dict[str, Any]:
    games = all_games() | {TEAM_MATCH.key: TEAM_MATCH}
    kinds = [kind for game in games.values() for kind in (codec_for(game).union, game.rules_type)]
    refs, schemas = json.schema_components(
        [*kinds, Option], ref_template=component("{name}")["$ref"]
    )
    for schema in schemas.values():
        # msgspec gives a tag only its one value; code generators want its type too.
        if "enum" in (tag := schema.get("properties", {}).get("type", {})):
            tag["type"] = "string"
    events = {f"{key.title()}Event": union for key, union in zip(games, refs[:-1:2], strict=True)}
    shared = {
        "Event": {"anyOf": [component(name) for name in events]},
        # A team match has the rules of its games.
        "Rules": {"anyOf": list(refs[1:-2:2])},
        "Scores": per_side(map_of(or_null(INTEGER))),
        "State": _STATE,
        "Stream": page_of(_STORED_EVENT, version=INTEGER),
        "Log": _LOG,
        "Clock": _CLOCK,
        "ClockNow": fields(clock=or_null(component("Clock")), now=NUMBER),
        "Scoring": _SCORING,
    }
    result["components"]["schemas"] |= schemas | events | shared
    return result
