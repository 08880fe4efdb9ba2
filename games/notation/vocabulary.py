"""The words of one game's notation, worked out from its event types and its short forms."""

import re
import unicodedata
from collections.abc import Mapping
from difflib import get_close_matches
from functools import cache
from typing import Any, Literal

from msgspec import Struct, inspect

from games.codec import codec_for
from games.game import AnyGame
from games.notation.short_forms import short_forms_of

Kind = Literal["word", "flag", "point", "count", "text", "other"]

TRUTHS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}

_EVENTS = {"start": {"type": "period_start"}, "end": {"type": "period_end"}}
_SPELLINGS = {"h": "home", "a": "away", "abandoned": "abandon", "forfeits": "forfeit"}


class Field(Struct, frozen=True):
    name: str
    kind: Kind
    required: bool
    words: tuple[str, ...] = ()


def fold(word: str) -> str:
    """Return one key for all spellings of a word, such as `Good-Mark` and `good_mark`."""
    return re.sub(r"[\s_\-‐‑–&'’]", "", unicodedata.normalize("NFKC", word)).casefold()


class Vocabulary:
    def __init__(self, game: AnyGame, detail: str) -> None:
        self.game = game
        self.forms = forms = short_forms_of(game)
        self.fields = {name: _fields(kind) for name, kind in codec_for(game).types.items()}
        own = forms.key_events if detail == "key" and forms.key_events else forms.events
        self.shorts: dict[str, Mapping[str, Any]] = {**_EVENTS, **own}
        self.heads = {name: {"type": name} for name in self.fields} | self.shorts
        every_field = [field for fields in self.fields.values() for field in fields.values()]
        self.words = [*self.heads, *(word for field in every_field for word in field.words)]
        self.words += [field.name for field in every_field]
        spellings = {short: word for word, short in forms.abbreviations.items()}
        spellings |= {**_SPELLINGS, **forms.spellings, **{word: word for word in self.words}}
        self.meanings = {fold(spelling): word for spelling, word in spellings.items()}
        # `good mark` is one word, but `g m` is not `gm`.
        self.phrases = {tuple(spelling.split("_")) for spelling in spellings if "_" in spelling}

    def field_for_value(self, head: str, kind: Kind) -> Field | None:
        """The field that a point, a number or a text with no name fills."""
        fields = self.fields[self.heads[head]["type"]]
        if kind == "point" and head in self.forms.lone_point:
            return fields[self.forms.lone_point[head]]
        return next((field for field in fields.values() if field.kind == kind), None)

    def field_for_word(self, given: Mapping[str, Any], word: str) -> Field | None:
        """The field, of those not yet `given`, that this word alone would fill."""
        for field in self.fields[given["type"]].values():
            named = word in field.words or (field.kind == "flag" and word == field.name)
            if named and field.name not in given:
                return field
        return None

    def missing_fields(self, given: Mapping[str, Any]) -> list[Field]:
        """Return the required fields that are not yet `given`."""
        fields = self.fields[given["type"]].values()
        return [field for field in fields if field.required and field.name not in given]

    def nearest(self, wrong: str, among: list[str] | tuple[str, ...]) -> list[str]:
        """Return up to three words of `among` that `wrong` may be a misspelling of."""
        spellings = {spelling: word for spelling, word in self.meanings.items() if word in among}
        close = get_close_matches(fold(wrong[:40]), spellings, n=4, cutoff=0.65)
        return list(dict.fromkeys(spellings[spelling] for spelling in close))[:3]


def _fields(kind: type) -> dict[str, Field]:
    info = inspect.type_info(kind)
    assert isinstance(info, inspect.StructType)
    fields = [_field(field) for field in info.fields]
    return {field.name: field for field in sorted(fields, key=lambda field: not field.required)}


def _field(field: inspect.Field) -> Field:
    members = field.type.types if isinstance(field.type, inspect.UnionType) else (field.type,)
    types = [each for each in members if not isinstance(each, inspect.NoneType)]
    kind: Kind = "other"
    words: tuple[Any, ...] = ()
    match types:
        case [inspect.LiteralType(values)] if all(isinstance(value, str) for value in values):
            kind, words = "word", values
        case [inspect.BoolType()]:
            kind = "flag"
        case [inspect.TupleType([inspect.FloatType(), inspect.FloatType()])]:
            kind = "point"
        case [inspect.IntType()]:
            kind = "count"
        case [inspect.StrType()]:
            kind = "text"
    return Field(field.encode_name, kind, field.required, words)


@cache
def vocabulary_of(game: AnyGame, detail: str) -> Vocabulary:
    return Vocabulary(game, detail)
