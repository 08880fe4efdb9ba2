"""The OpenAPI's schemas for events, rules and state, made from the games' own types."""

from typing import Any

from msgspec import json

from games.codec import codec_for
from games.game import Option
from games.registry import all_games
from matches.serializers import component

_SIDE = {"enum": ["home", "away", None]}
_INTEGER, _TEXT = {"type": "integer"}, {"type": "string"}


def _object(optional: tuple[str, ...] = (), **properties: Any) -> dict[str, Any]:
    required = [name for name in properties if name not in optional]
    return {"type": "object", "properties": properties, "required": required}


def _list(items: dict[str, Any]) -> dict[str, Any]:
    return {"type": "array", "items": items}


def _per_side(kind: Any) -> dict[str, Any]:
    each = {"type": "object", "additionalProperties": {"type": kind}}
    return _object(home=each, away=each)


def add_game_schemas(result: dict[str, Any], **_: Any) -> dict[str, Any]:
    games = all_games()
    kinds = [kind for game in games.values() for kind in (codec_for(game).union, game.rules_type)]
    refs, schemas = json.schema_components(
        [*kinds, Option], ref_template="#/components/schemas/{name}"
    )
    for schema in schemas.values():
        # msgspec gives a tag only its one value; code generators want its type too.
        if "enum" in (tag := schema.get("properties", {}).get("type", {})):
            tag["type"] = "string"
    events = {f"{key.title()}Event": union for key, union in zip(games, refs[:-1:2], strict=True)}
    game = {"type": "string", "enum": list(games)}
    result["components"]["schemas"] |= (
        schemas
        | events
        | {
            "Event": {"anyOf": [component(name) for name in events]},
            "Rules": {"anyOf": list(refs[1::2])},
            "Scores": _per_side(["integer", "null"]),
            "State": _state(game),
            "Stream": _stream(),
            "Log": _object(
                ("format", "rules", "home", "away", "simulated"),
                format=_INTEGER,
                game=game,
                rules=component("Rules"),
                home=_TEXT,
                away=_TEXT,
                simulated={"type": "boolean"},
                events=_list(component("Event")),
            ),
        }
    )
    return result


def _state(game: dict[str, Any]) -> dict[str, Any]:
    return {"description": "Each game adds keys of its own."} | _object(
        game=game,
        version=_INTEGER,
        status={"enum": ["scheduled", "live", "finished", "abandoned"]},
        period=_INTEGER,
        due={"type": ["string", "null"]},
        prompt=_TEXT,
        possession=_SIDE,
        winner={"enum": ["home", "away", "draw", None]},
        forfeit={"enum": ["home", "away", "both", None]},
        score=component("Scores"),
        box=_per_side(["number", "null"]),
        legal=_list(component("Option")),
    )


def _stream() -> dict[str, Any]:
    row = _object(
        seq=_INTEGER,
        type=_TEXT,
        event=component("Event"),
        cancelled={"type": "boolean"},
        amended_by={"type": ["integer", "null"]},
        recorded_by=_TEXT,
        recorded_at={"type": "string", "format": "date-time"},
        hash=_TEXT,
    )
    return _object(results=_list(row), next={"type": ["string", "null"]}, version=_INTEGER)
