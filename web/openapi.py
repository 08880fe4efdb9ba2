"""Adds the errors that any route may answer with to the OpenAPI."""

from typing import Any

from web.errors import STATUS

_ERROR = {
    "type": "object",
    "required": ["error"],
    "properties": {
        "error": {
            "type": "object",
            "required": ["code", "message"],
            "properties": {
                "code": {"type": "string", "description": f"One of: {', '.join(STATUS)}."},
                "message": {"type": "string"},
                "seq": {"type": "integer", "description": "The refused event's number."},
                "field": {"type": "string"},
            },
        }
    },
}
_ON_READ = (400, 401, 403, 404, 429, 503)


def add_errors(result: dict[str, Any], **_: Any) -> dict[str, Any]:
    result["components"]["schemas"]["Error"] = _ERROR
    content = {"application/json": {"schema": {"$ref": "#/components/schemas/Error"}}}
    for operations in result["paths"].values():
        for method, operation in operations.items():
            for code, status in STATUS.items():
                if status in _ON_READ or (method != "get" and status != 405):
                    answer = {"description": f"`{code}`", "content": content}
                    operation["responses"].setdefault(str(status), answer)
    return result
