"""Adds the errors that any route may answer with to the OpenAPI."""

from typing import Any

from web.errors import STATUS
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
