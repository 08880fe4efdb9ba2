"""The words of results files. Each language is a TOML file; `en.toml` explains the lists."""

import re
import tomllib
import unicodedata
from functools import cache, lru_cache
from importlib.resources import files
from typing import NamedTuple

LANGUAGES = ("en", "de", "fr", "it", "es", "nl", "el")

_WORD = re.compile(r"[0-9]+|[^\W0-9_]+")


class Word(NamedTuple):
    """`meaning` is the name of the list that has it, `number`, or `None` if it is not known."""

    meaning: str | None
    text: str


class _Folding(dict[int, str]):
    def __missing__(self, code: int) -> str:
        letter = unicodedata.normalize("NFKD", chr(code))[0] if chr(code).isalnum() else chr(code)
        folded = letter.lower()[0].replace("ς", "σ")
        if code < 0x2100:
            self[code] = folded
        return folded


_FOLDING = _Folding()


def fold(text: str) -> str:
    """Lower case without accents, letter for letter, so that positions stay the same."""
    return text.lower() if text.isascii() else text.translate(_FOLDING)


@lru_cache(maxsize=20_000)
def plain(text: str) -> str:
    """The folded words and numbers of a text, with single spaces and nothing else."""
    return " ".join(_WORD.findall(fold(text)))


@cache
def _lists() -> dict[str, frozenset[str]]:
    lists: dict[str, frozenset[str]] = {}
    for language in LANGUAGES:
        source = files(__name__).joinpath(f"{language}.toml").read_text("utf-8")
        for meaning, listed in tomllib.loads(source).items():
            lists[meaning] = lists.get(meaning, frozenset()) | set(map(plain, listed.split(",")))
    return lists


def phrases(*meanings: str) -> frozenset[str]:
    """The phrases of these lists in every language, as `plain` gives them."""
    return frozenset().union(*(_lists()[meaning] for meaning in meanings))


def all_words() -> frozenset[str]:
    """Every word that is a phrase of some list, or begins one."""
    return frozenset(phrase.partition(" ")[0] for phrase in phrases(*_lists()))


@lru_cache(maxsize=20_000)
def says(text: str, *meanings: str) -> bool:
    """Whether the whole text is a phrase of one of these lists."""
    words = plain(text[:100])
    return any(words in _lists()[meaning] for meaning in meanings)


def mentions(text: str, *meanings: str) -> bool:
    """Whether a phrase of one of these lists is among the text's words."""
    return any(word.meaning in meanings for word in _scanner(meanings).scan(text))


def pattern(*meanings: str) -> str:
    """A regular expression for any of their phrases in folded text, however it is punctuated."""
    longest_first = sorted(phrases(*meanings), key=lambda phrase: (-len(phrase), phrase))
    return f"(?:{'|'.join(phrase.replace(' ', '[-./ ]{0,2}') for phrase in longest_first)})"


class Scanner:
    """Reads a text as phrases of some lists. Where two lists share a phrase, the first has it."""

    def __init__(self, *meanings: str) -> None:
        self.meanings = {
            phrase: meaning for meaning in reversed(meanings) for phrase in _lists()[meaning]
        }
        # How many words the longest phrase has that begins with each word.
        by_length = sorted((phrase.split() for phrase in self.meanings if phrase), key=len)
        self._longest = {words[0]: len(words) for words in by_length}

    def scan(self, text: str) -> list[Word]:
        """Every word of the text, left to right, taking the longest phrase that fits."""
        words, found, at = plain(text[:300]).split(), [], 0
        while at < len(words):
            phrase, length = words[at], self._longest.get(words[at], 1)
            while length > 1 and (longer := " ".join(words[at : at + length])) not in self.meanings:
                length -= 1
            phrase = longer if length > 1 else phrase
            unlisted = "number" if phrase.isascii() and phrase.isdigit() else None
            found.append(Word(self.meanings.get(phrase, unlisted), phrase))
            at += length
        return found


@cache
def _scanner(meanings: tuple[str, ...]) -> Scanner:
    return Scanner(*meanings)
