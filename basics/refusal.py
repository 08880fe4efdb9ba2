"""The ways in which input is turned down, each with its code in the API."""

from typing import Any, ClassVar


class Refusal(Exception):
    """Base of every error that a user can put right.

    `seq` is the number that the refused event would have had; 0 is the log's header. `place` adds
    keys to the API's answer, such as `field` or `line`.
    """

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
    """The input is malformed, whatever state the match or the club is in."""

    code = "unreadable"


class Illegal(Refusal):
    """The input is well formed, but not allowed in the present state."""

    code = "illegal"


class Conflict(Refusal):
    """The write clashes with what is stored, usually because someone else wrote first."""

    code = "conflict"


class TooLarge(Refusal):
    """The input is past one of the stated limits."""

    code = "too_large"
