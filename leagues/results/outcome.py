"""A result as it is reported: a score or a forfeit, and any shoot-out."""

from dataclasses import dataclass
from typing import Any

from basics.sides import SIDES
from leagues.models import Report
from matches.models import Match

FORFEITS = (*SIDES, "both")


@dataclass(frozen=True)
class Outcome:
    """A `forfeit`, or else a `score` in the state's shape, perhaps with a `shootout`."""

    score: dict[str, Any] | None = None
    forfeit: str | None = None
    shootout: dict[str, int] | None = None

    @classmethod
    def of_match(cls, match: Match) -> "Outcome":
        return cls(None if match.forfeit else match.score, match.forfeit, match.shootout)

    @classmethod
    def of_report(cls, report: Report) -> "Outcome":
        return cls(report.score, report.forfeit, report.shootout)

    @property
    def points(self) -> tuple[int, ...] | None:
        return tuple(self.score[side]["points"] for side in SIDES) if self.score else None

    @property
    def key(self) -> tuple[Any, ...]:
        """What two reports must share to agree: `82` and `12.10` are the same footy score."""
        return self.forfeit, self.points, self.shootout and tuple(map(self.shootout.get, SIDES))

    def write(self, match: Match) -> str:
        if self.forfeit == "both":
            return "Both forfeited"
        if self.forfeit:
            return f"{getattr(match, self.forfeit)} forfeited"
        if self.score is None:
            return "No result"
        home, away = (match.rulebook.write_score(self.score[side]) for side in SIDES)
        text = f"{home}–{away}" if (home + away).isdigit() else f"{home} – {away}"
        if match.is_team_match:
            text += f" ({self.score['home']['goals']}–{self.score['away']['goals']} in goals)"
        if self.shootout:
            text += f", shoot-out {self.shootout['home']}–{self.shootout['away']}"
        return text
