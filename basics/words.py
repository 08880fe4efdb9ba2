"""Wording that messages and pages share."""


def plural(count: int, one: str, many: str = "") -> str:
    """Return a count with its noun, such as “1 match” or “1,200 matches”."""
    return f"{count:,} {one if count == 1 else many or one + 's'}"


def ordinal(number: int) -> str:
    """Such as “1st” or “12th”."""
    ending = {1: "st", 2: "nd", 3: "rd"}.get(number % 10 if number % 100 not in (11, 12, 13) else 0)
    return f"{number}{ending or 'th'}"
