"""Wording that messages and pages share."""


def plural(count: int, one: str, many: str = "") -> str:
    """Return a count with its noun, such as “1 match” or “1,200 matches”."""
    return f"{count:,} {one if count == 1 else many or one + 's'}"
