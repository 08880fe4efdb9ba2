"""The encoding in which a club's computer saves its files."""

from basics.decoding import encoding_named
from clubs.models import Club


def remember_encoding(club: Club, name: str | None) -> None:
    """Keeps an organiser's choice, to take the place of a guess. Call it inside the write."""
    codec = encoding_named(name) if name else ""
    # Unicode never has to be guessed.
    if codec and not codec.startswith("utf") and codec != club.encoding:
        club.encoding = codec
        club.save(update_fields=["encoding"])
