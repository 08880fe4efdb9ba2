"""Text from the bytes of a file, however an editor or a spreadsheet saved it."""

import codecs
import re
import unicodedata
from typing import NamedTuple

from basics.refusal import Unreadable

# UTF-32's little-endian mark begins with UTF-16's, so it is tried first.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_LEGACY = {
    "cp1252": "Windows Western",
    "mac_roman": "Mac Roman",
    "cp1250": "Windows Central European",
    "cp1251": "Windows Cyrillic",
    "cp850": "DOS Western",
}
_PUNCTUATION = set("\xa0–—‘’“”…•·×©°€£«»")
_LINES_JUDGED, _BYTES_JUDGED, _WORDS_JUDGED = 50_000, 200_000, 500


class Decoded(NamedTuple):
    """`guessed` names the legacy encoding used, when the bytes themselves could not say."""

    text: str
    guessed: str | None = None


def decode(data: bytes) -> Decoded:
    """The text of a file, with `\\n` line ends and no byte-order mark, or `Unreadable`."""
    text, guessed = _decode_wide(data) or _decode_narrow(data)
    text = re.sub(r"\r\r\n|\r\n|\r", "\n", text)
    text = re.sub("(?m)^\ufeff+", "", text).rstrip("\x1a\0")
    if (at := text.find("\0")) >= 0:
        line, column = text.count("\n", 0, at) + 1, at - text.rfind("\n", 0, at)
        raise Unreadable(
            f"This is not a text file: line {line} holds a NUL character at column {column}.",
            line=line,
            column=column,
        )
    return Decoded(text, guessed)


def _decode_wide(data: bytes) -> Decoded | None:
    encoding = next((name for mark, name in _MARKS if data.startswith(mark)), None)
    if encoding is None:
        # Without a mark, UTF-16 shows by the zero half of each Latin character.
        even, odd, half = data[:400:2].count(0), data[1:400:2].count(0), len(data[:400]) / 4
        if (even > half) == (odd > half):
            return None
        encoding = "utf-16-be" if even > odd else "utf-16-le"
    try:
        return Decoded(data.decode(encoding))
    except UnicodeDecodeError as error:
        line = data[: error.start].decode(encoding, "replace").count("\n") + 1
        raise Unreadable(
            f"The file is cut short or damaged at line {line}. Save it again as UTF-8.",
            line=line,
            column=1,
        ) from None


def _decode_narrow(data: bytes) -> Decoded:
    try:
        return Decoded(data.decode())
    except UnicodeDecodeError:
        pass
    # Line by line, because a file that two programs have added to holds two encodings.
    few = data.count(b"\n") + data.count(b"\r") < _LINES_JUDGED
    lines = [(line, _utf8(line)) for line in (data.splitlines(keepends=True) if few else [data])]
    legacy = b" ".join(line for line, text in lines if text is None)[:_BYTES_JUDGED]
    words = [word for word in re.split(rb"[^A-Za-z\x80-\xff]+", legacy) if not word.isascii()]
    words = [word[:40] for word in words[:_WORDS_JUDGED]]
    encoding = min(_LEGACY, key=lambda name: sum(_oddness(word, name) for word in words))
    return Decoded(
        "".join(line.decode(encoding, "replace") if text is None else text for line, text in lines),
        _LEGACY[encoding],
    )


def _utf8(line: bytes) -> str | None:
    try:
        return line.decode()
    except UnicodeDecodeError:
        return None


def _oddness(raw: bytes, encoding: str) -> int:
    """How unlike a name these bytes look in this encoding.

    General detectors need far more than the two or three accents in a club's results.
    """
    word = raw.decode(encoding, "replace")
    odd = 0
    for index, char in enumerate(word):
        if char.isascii():
            continue
        before, after = word[index - 1 : index], word[index + 1 : index + 2]
        if not char.isalpha() or unicodedata.category(char) in ("Lm", "Lo"):
            inside = before.isalpha() and after.isalpha() and char not in "\xa0’–"
            leading = after.islower() and char in "£€©°–—"
            odd += 2 * (char not in _PUNCTUATION or inside or leading)
        elif char.isupper():
            odd += 2 * before.islower() + (len(word) == 1) + (before.isupper() and after.islower())
        else:
            odd += before.isupper() and after.isupper()
    letters = [char for char in word if char.isalpha()]
    cyrillic = sum("\u0400" <= char <= "\u04ff" for char in letters)
    if cyrillic:
        return odd + 2 * (cyrillic < len(letters) or cyrillic == 1)
    return odd + 2 * (len(letters) > 2 and not any(char.isascii() for char in letters))
