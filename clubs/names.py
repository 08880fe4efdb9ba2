"""Names as people type them."""

import unicodedata

from games import limits
from games.refusal import Unreadable

_INVISIBLE = dict.fromkeys(map(ord, "\u200b\u2060\ufeff\u00ad"))


def clean_name(name: str, what: str = "A name") -> str:
    """A name as it is stored: one line, single spaces, one Unicode form."""
    name = " ".join(unicodedata.normalize("NFC", name).translate(_INVISIBLE).split())
    if not name:
        raise Unreadable(f"{what} cannot be empty.")
    if len(name) > limits.NAME_LENGTH:
        raise Unreadable(f"{what} has at most {limits.NAME_LENGTH} characters.")
    if any(unicodedata.category(character) in ("Cc", "Cs") for character in name):
        raise Unreadable(f"{what} cannot hold control characters.")
    return name


def name_key(name: str) -> str:
    """Equal for two spellings that differ only in case, spacing or Unicode form."""
    plain = unicodedata.normalize("NFKC", name).translate(_INVISIBLE).replace("’", "'")
    return " ".join(unicodedata.normalize("NFKC", plain.casefold()).split())
