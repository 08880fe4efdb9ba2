"""Adds to the OpenAPI every route's errors and `Idempotency-Key`, and every array's items."""

from typing import Any

from web.errors import STATUS
from web.repeats import keys
from web.repeats.receipts import HOURS_KEPT
from web.schemas import INTEGER, TEXT, component, fields

_ERROR = fields(
    error=fields(
        ("seq", "field"),
        code=TEXT | {"description": f"One of: {', '.join(STATUS)}."},
        message=TEXT,
        seq=INTEGER | {"description": "The refused event's number."},
        field=TEXT,
    )
)
_ON_READ = (400, 401, 403, 404, 429, 503)


def add_errors(result: dict[str, Any], **_: Any) -> dict[str, Any]:
    result["components"]["schemas"]["Error"] = _ERROR
    content = {"application/json": {"schema": component("Error")}}
    for operations in result["paths"].values():
        for method, operation in operations.items():
            for code, status in STATUS.items():
                if status in _ON_READ or (method != "get" and status != 405):
                    answer = {"description": f"`{code}`", "content": content}
                    operation["responses"].setdefault(str(status), answer)
    return result


def add_idempotency_key(result: dict[str, Any], **_: Any) -> dict[str, Any]:
    """Add the optional `Idempotency-Key` header to every write."""
    header = {
        "name": keys.HEADER,
        "in": "header",
        "required": False,
        "description": (
            f"Makes this write safe to send again: for {HOURS_KEPT} hours, the same request with "
            "the same key changes nothing and gets the first answer. Another request with that "
            "key is a `conflict`. Use a new UUID for each write."
        ),
        "schema": TEXT | {"maxLength": keys.LONGEST_KEY, "pattern": keys.KEY_PATTERN},
    }
    for operations in result["paths"].values():
        for method, operation in operations.items():
            if method != "get":
                operation["parameters"] = [*operation.get("parameters", ()), header]
    return result


def give_arrays_items(result: Any, **_: Any) -> Any:
    """Give every array a schema as its `items`. Generators refuse `false` there, or nothing."""
    if isinstance(result, dict) and result.get("type") == "array" and not result.get("items"):
        # A tuple's length is held by `minItems` and `maxItems` too.
        result["items"] = {"anyOf": result["prefixItems"]} if "prefixItems" in result else {}
    if isinstance(result, dict | list):
        for part in result.values() if isinstance(result, dict) else result:
            give_arrays_items(part)
    return result
