"""Whether a request is a call of one of an app's callbacks. Dash takes that on trust, and fails."""

import json
from collections.abc import Sequence

import msgspec
from msgspec import Struct

_MANY = (["ALL"], ["ALLSMALLER"])


class _Slot(Struct):
    """A component's property. In a callback's own list, an id that is a pattern is JSON."""

    id: str | dict[str, str | int | float | bool]
    property: str

    def name(self) -> str:
        pattern = json.dumps(self.id, sort_keys=True, separators=(",", ":"), ensure_ascii=False)
        return f"{self.id if isinstance(self.id, str) else pattern}.{self.property}"


class _Callback(Struct):
    output: str
    inputs: list[_Slot]
    state: list[_Slot]
    clientside_function: object = None
    no_output: bool = False


class _Request(Struct, rename="camel"):
    output: str
    outputs: _Slot | list[_Slot | list[_Slot]] = []
    inputs: list[_Slot | list[_Slot]] = []
    state: list[_Slot | list[_Slot]] = []
    changed_prop_ids: list[str] = []


def is_a_callback(body: bytes, dependencies: bytes) -> bool:
    """Whether `body` fits one of the callbacks in the app's `_dash-dependencies`."""
    try:
        msgspec.json.decode(body)  # the values too, which the next line skips
        asked = msgspec.json.decode(body, type=_Request)
    except (ValueError, RecursionError):
        return False
    known = {each.output: each for each in msgspec.json.decode(dependencies, type=list[_Callback])}
    callback = known.get(asked.output)
    if callback is None or callback.clientside_function:
        return False
    several = callback.no_output or callback.output.startswith("..")
    if several and isinstance(asked.outputs, _Slot):
        return False
    inputs = {slot.name() for each in asked.inputs for slot in _listed(each)}
    return (
        _fit(asked.outputs if several else [asked.outputs], _outputs(callback))  # type: ignore[arg-type, list-item]
        and _fit(asked.inputs, callback.inputs)
        and _fit(asked.state, callback.state)
        and inputs.issuperset(asked.changed_prop_ids)
    )


def _outputs(callback: _Callback) -> list[_Slot]:
    names = [] if callback.no_output else callback.output.strip(".").split("...")
    return [_Slot(*name.rsplit(".", 1)) for name in names]


def _listed(given: _Slot | list[_Slot]) -> list[_Slot]:
    return given if isinstance(given, list) else [given]


def _fit(given: Sequence[_Slot | list[_Slot]], wanted: Sequence[_Slot]) -> bool:
    return len(given) == len(wanted) and all(map(_fits, given, wanted))


def _fits(given: _Slot | list[_Slot], wanted: _Slot) -> bool:
    pattern = json.loads(str(wanted.id)) if str(wanted.id).startswith("{") else {}
    if isinstance(given, list) != any(part in _MANY for part in pattern.values()):
        return False
    return all(
        isinstance(slot, _Slot)
        # An output that several callbacks share has a mark after an @.
        and slot.property.partition("@")[0] == wanted.property.partition("@")[0]
        and (
            slot.id.keys() == pattern.keys() != set() if isinstance(slot.id, dict) else not pattern
        )
        and (bool(pattern) or slot.id == wanted.id)
        for slot in _listed(given)
    )
