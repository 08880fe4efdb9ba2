"""A match's analysis as spreadsheets: one row for each moment, decision, roll or side."""

from typing import Any

from msgspec.structs import asdict

from basics.sides import SIDES
from games.footy.stat_types import Choice, FootyAnalysis, MarginParts, SideSummary, Swing

COLUMNS = {
    "win-probability": ("seq", "home", "away"),
    "decisions": ("name", *Choice.__struct_fields__),
    "swings": ("name", *Swing.__struct_fields__),
    "luck": ("name", "side", *SideSummary.__struct_fields__),
    "margin": ("margin", *MarginParts.__struct_fields__),
}


def analysis_rows(analysis: FootyAnalysis, sheet: str) -> list[dict[str, Any]]:
    """The rows of one of the sheets in `COLUMNS`. None if the match lacks that part."""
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
