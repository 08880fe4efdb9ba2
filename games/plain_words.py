"""A refusal by the rules, as a player would say it."""

import re

from basics.refusal import Illegal
from basics.sides import Pair

# With a capital only at the start of a sentence, as a face may be called "Punched Away".
_WORD = re.compile(
    r"`(?P<code>[^`]*)`|\b(?P<side>home|away|(?<![a-z] )(?:Home|Away))\b|(?<=[a-z])_(?=[a-z])"
)
_FIELD_HINT = re.compile(r" \(`at`\)")


def add_plain_words(refusal: Illegal, names: Pair[str]) -> None:
    """Give `refusal` the key `plain`: its message with names for sides, and words for codes."""

    def said(found: re.Match[str]) -> str:
        if found["code"] is not None:
            return f"“{found['code'].replace('_', ' ')}”"
        if found["side"]:
            return names.home if found["side"].lower() == "home" else names.away
        return " "

    refusal.place["plain"] = _WORD.sub(said, _FIELD_HINT.sub("", refusal.message))
