"""What a game adds to the notation, as `SHORT_FORMS` in its own `notation.py`."""

from collections.abc import Mapping
from importlib import import_module
from typing import Any

from msgspec import Struct

from games.game import AnyGame


class ShortForms(Struct, frozen=True):
    """A game with none is still written and read, as `type field=value`."""

    # A word that is an event by itself, and the fields that it stands for.
    events: Mapping[str, Mapping[str, Any]] = {}
    # The same, taking the place of `events` at the `key` detail level.
    key_events: Mapping[str, Mapping[str, Any]] | None = None
    # For a word, its shortest spelling. These and other spellings are read and never written.
    abbreviations: Mapping[str, str] = {}
    spellings: Mapping[str, str] = {}
    # For an event's first word, the field that a point on its own fills, if not its first.
    lone_point: Mapping[str, str] = {}
    # A written line ends after an event that has one of these words.
    line_ends: frozenset[str] = frozenset()
    # A few lines that show the forms, for the upload page.
    example: str = ""


def short_forms_of(game: AnyGame) -> ShortForms:
    module = f"games.{game.key}.notation"
    try:
        forms: ShortForms = import_module(module).SHORT_FORMS
    except ModuleNotFoundError as missing:
        if not module.startswith(str(missing.name)):
            raise
        return ShortForms()
    return forms
