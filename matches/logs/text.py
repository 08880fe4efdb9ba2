"""A log file's text, in the encoding that the user names or that the club usually has."""

from collections.abc import Iterator
from contextlib import contextmanager

from basics.decoding import Decoded, decode, guess_note
from basics.refusal import Refusal
from basics.strict_json import check_size
from clubs.access import Visitor, is_organiser
from clubs.encodings import remember_encoding
from clubs.models import Club
from clubs.writing import writing


@contextmanager
def log_text(
    user: Visitor, club: Club, data: bytes | str, encoding: str | None, *, remember: bool = True
) -> Iterator[Decoded]:
    """Gives the text to record. A refusal of it also says if its encoding was a guess.

    Once it is recorded, an organiser's `encoding` is remembered for the club, if `remember`.
    """
    decoded = Decoded("")
    try:
        check_size(len(data))
        decoded = decode(data, encoding, club.encoding)
        yield decoded
    except Refusal as refusal:
        if not decoded.text:
            refusal.seq = 0
        if decoded.guessed:
            refusal.message += f" {guess_note(decoded.guessed)}"
        raise
    if remember and encoding and is_organiser(user, club.id):
        with writing(club.id):
            remember_encoding(club, encoding)
