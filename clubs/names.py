"""Names as people type them."""

import re
import unicodedata
from difflib import SequenceMatcher
from functools import lru_cache

from basics import limits
from basics.refusal import Unreadable

_INVISIBLE = dict.fromkeys(map(ord, "\u200b\u2060\ufeff\u00ad"))
# Letters that Unicode does not split into a plain one and an accent.
_PLAIN_LETTERS = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "ð": "d", "ı": "i", "ħ": "h", "æ": "ae", "œ": "oe", "þ": "th"}
)


def clean_name(name: str, what: str = "A name") -> str:
    """Return a name as it is stored: one line, single spaces, one Unicode form.

    Raises `Unreadable`, beginning with `what`, if it is empty, too long or holds control
    characters.
    """
    name = " ".join(unicodedata.normalize("NFC", name).translate(_INVISIBLE).split())
    if not name:
        raise Unreadable(f"{what} cannot be empty.")
    if len(name) > limits.NAME_LENGTH:
        raise Unreadable(f"{what} has at most {limits.NAME_LENGTH} characters.")
    if any(unicodedata.category(character) in ("Cc", "Cs") for character in name):
        raise Unreadable(f"{what} cannot hold control characters.")
    return name


def name_key(name: str) -> str:
    """Return a key for comparing names that ignores case, spacing and Unicode form."""
    plain = unicodedata.normalize("NFKC", name).translate(_INVISIBLE).replace("’", "'")
    return " ".join(unicodedata.normalize("NFKC", plain.casefold()).split())


def search_key(name: str) -> str:
    """Return a name's letters and digits as a plain keyboard has them: "zoeobrien"."""
    return "".join(_words(name)).translate(_PLAIN_LETTERS)


def is_part_of(part: str, name: str) -> bool:
    """Whether `part` is some of the words of `name`, with initials or not, and accents aside."""
    given, words = set(_words(part)), set(_words(name))
    return bool(given & words) and given - words <= {word[0] for word in words}


def look_alike(one: str, other: str) -> bool:
    """Whether two names may be one person's: by a typo, an accent, an initial or word order."""
    if _numbers(one) != _numbers(other):
        return False
    shorter, longer = sorted((_words(one), _words(other)), key=len)
    if not shorter:
        return False
    if sorted(shorter) == sorted(longer) or "".join(shorter) == "".join(longer):
        return True
    if len(shorter) < len(longer):
        # "Ada" or "Ada Voss" for "Ada M. Voss".
        return shorter[0] == longer[0] and set(shorter) <= set(longer)
    differing = [pair for pair in zip(shorter, longer, strict=True) if pair[0] != pair[1]]
    if len(differing) != 1:
        return False
    short, long = sorted(differing[0], key=lambda word: (len(word), word))
    abbreviated = long.startswith(short) and (len(shorter) > 1 or len(short) > 2)
    return abbreviated or _mistyped(short, long)


@lru_cache(maxsize=4096)
def _numbers(name: str) -> tuple[str, ...]:
    return tuple(re.findall(r"\d+", name))


@lru_cache(maxsize=4096)
def _words(name: str) -> tuple[str, ...]:
    parts = unicodedata.normalize("NFKD", name_key(name))
    return tuple(re.findall(r"\w+", "".join(c for c in parts if not unicodedata.combining(c))))


def _mistyped(short: str, long: str) -> bool:
    if len(long) < 4 or len(long) - len(short) > 2 or len(set(short) ^ set(long)) > 3:
        return False
    return SequenceMatcher(None, short, long).ratio() >= 0.75
