"""What hockey calls its periods."""

from games.hockey.events import HockeyRules

_LETTERS = {2: "H", 4: "Q"}


def period_name(period: int, rules: HockeyRules) -> str:
    if period > rules.periods:
        return f"ET{period - rules.periods}"
    return f"{_LETTERS.get(rules.periods, 'P')}{period}"
