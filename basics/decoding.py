"""Text from the bytes of a file, however an editor or a spreadsheet saved it."""

import codecs
import re
from typing import NamedTuple

from basics.refusal import Unreadable

# By the names that Python's codecs give themselves.
ENCODINGS = {
    "cp1252": "Windows Western",
    "cp1250": "Windows Central European",
    "cp1251": "Windows Cyrillic",
    "cp1253": "Windows Greek",
    "mac-roman": "Mac Roman",
    "cp850": "DOS Western",
    "utf-8": "UTF-8",
    "utf-16-le": "UTF-16, little-endian",
    "utf-16-be": "UTF-16, big-endian",
}
_MARKED = ("utf-8-sig", "utf-16", "utf-32")
# Other bytes can pass for UTF-8 by chance, but then give a foreign letter in a Latin word.
_NOT_UTF8 = re.compile("\ufffd|[A-Za-z][\u0370-\u1dff]|[\u0370-\u1dff][A-Za-z]")


class Decoded(NamedTuple):
    """`guessed` is the key in `ENCODINGS` that was used, when the bytes could not say."""

    text: str
    guessed: str | None = None


def encoding_named(name: str) -> str:
    """The codec that a name such as `windows-1253` means, or `Unreadable`."""
    try:
        codec = codecs.lookup(name).name
    except (LookupError, ValueError):
        codec = ""
    if codec not in (*ENCODINGS, *_MARKED) and not codec.startswith("iso8859-"):
        raise Unreadable(
            f"“{name[:30]}” is not an `encoding`. Give one of: {', '.join(ENCODINGS)}."
        )
    return codec


def decode(data: bytes | str, encoding: str | None = None, usual: str | None = None) -> Decoded:
    """The text of a file, with `\\n` line ends and no byte-order mark, or `Unreadable`.

    `encoding` is the user's word for this file. `usual` only takes the place of a guess.
    """
    guessed = None
    if isinstance(data, str):
        text = data.encode(errors="replace").decode()
    elif encoding:
        text = _text(data, encoding_named(encoding), _utf8_lines(data))
    else:
        # Imported here so that a process which reads no file does not load its models.
        import chardet

        utf8 = _utf8_lines(data)
        rest = b"\n".join(x for x in data.splitlines() if x not in utf8) if utf8 else data
        found = chardet.detect(
            rest, include_encodings=[*ENCODINGS, *_MARKED], max_bytes=len(data) + 1
        )
        codec = codecs.lookup(found["encoding"] or "utf-8").name
        if not codec.startswith("utf") and not data.isascii():
            codec = guessed = usual or codec
        text = _text(data, codec, utf8)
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


def guess_note(codec: str) -> str:
    """What to tell the user of an encoding that was guessed."""
    return (
        f"The file is not UTF-8, and was read as {ENCODINGS.get(codec, codec)}, which is a guess."
    )


def _utf8_lines(data: bytes) -> set[bytes]:
    """The accented lines that are UTF-8 in a file that is not, as when two programs added to it."""
    if data.isascii() or b"\0" in data or data.decode(errors="ignore").encode() == data:
        return set()
    texts = {line: line.decode(errors="replace") for line in set(data.splitlines())}
    return {line for line, text in texts.items() if not (text.isascii() or _NOT_UTF8.search(text))}


def _text(data: bytes, codec: str, utf8: set[bytes]) -> str:
    try:
        if utf8 and not codec.startswith("utf"):
            lines = data.splitlines(keepends=True)
            # Without the UTF-8 lines first, so that an error has its line in the whole file.
            data = b"".join(b"\n" if line.rstrip(b"\r\n") in utf8 else line for line in lines)
            data.decode(codec)
            return "".join(x.decode("utf-8" if x.rstrip(b"\r\n") in utf8 else codec) for x in lines)
        return data.decode(codec)
    except UnicodeDecodeError as error:
        line = data[: error.start].decode(codec, "replace").count("\n") + 1
        raise Unreadable(
            f"Line {line} is not {ENCODINGS.get(codec, codec)} text: the file is damaged, or in "
            "another encoding. Name its `encoding`, or save it again as UTF-8.",
            line=line,
            column=1,
        ) from None
