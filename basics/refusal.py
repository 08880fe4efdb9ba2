"""The ways in which input is turned down, each with its code in the API."""

from typing import Any, ClassVar


class Refusal(Exception):
    """`seq` is the number that the refused event would have had; 0 is the log's header."""

    code: ClassVar[str]

    def __init__(self, message: str, *, seq: int | None = None, **place: Any) -> None:
        super().__init__(message)
        self.message = message
        self.seq = seq
        self.place = place

    def as_json(self) -> dict[str, Any]:
        seq = {} if self.seq is None else {"seq": self.seq}
        return {"error": {"code": self.code, "message": self.message, **seq, **self.place}}


class Unreadable(Refusal):
    """Wrong whatever the state."""

    code = "unreadable"


class Illegal(Refusal):
    """Wrong now."""

    code = "illegal"


class Conflict(Refusal):
    """Someone else wrote first."""

    code = "conflict"


class TooLarge(Refusal):
    """Past one of the stated limits."""

    code = "too_large"
