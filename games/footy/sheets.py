"""A match's analysis as spreadsheets: one row for each moment, decision, roll or side."""

from typing import Any

from msgspec.structs import asdict

from basics.sides import SIDES
from games.footy.stat_types import FootyAnalysis

NAMES = ("win-probability", "decisions", "swings", "luck", "margin")


def analysis_rows(analysis: FootyAnalysis, sheet: str) -> list[dict[str, Any]]:
    """The rows of one of `NAMES`. There are none for a part that the match does not have."""
    if sheet == "win-probability" and (chances := analysis.win_probability):
        moments = zip(chances.seq, chances.home, strict=True)
        return [{"seq": seq, "home": home, "away": round(1 - home, 3)} for seq, home in moments]
    if sheet in ("decisions", "swings"):
        return [asdict(row) for row in getattr(analysis, sheet) or ()]
    if sheet == "luck" and analysis.sides:
        return [{"side": side, **asdict(analysis.sides[side])} for side in SIDES]
    if sheet == "margin" and analysis.parts:
        return [{"margin": analysis.margin, **asdict(analysis.parts)}]
    return []
