"""What has changed since a match first had a result."""

from dash import html
from django.utils.dateformat import format as format_date

from basics.sides import SIDES
from dashboard.page import Node
from dashboard.parts import card
from stats.values.info import CorrectionInfo, MatchDetails


def corrections_card(details: MatchDetails) -> Node:
    """Each change with its time and reason, and why the log shows another score. Or `None`."""
    logged = "" if details.match.home.is_team else _logged_score(details)
    remark = logged and f"The log is as it was recorded, and ends {logged}. It is not the result."
    if not details.corrections:
        return html.P(remark, className="notice not-the-result") if remark else None
    rows = [_row(correction, details) for correction in details.corrections]
    said = html.P(remark, className="note not-the-result") if remark else None
    return card("Corrections", html.Ol(rows, className="rows corrections"), said)


def _row(correction: CorrectionInfo, details: MatchDetails) -> Node:
    at = correction.at and correction.at.astimezone(details.match.club.zone)
    what = html.Strong(correction.what)
    reason = html.Div(f"Reason: {correction.reason}") if correction.reason else None
    when = format_date(at, "j M Y, H:i") if at else "Time not recorded"
    return html.Li([html.Div([what, reason]), html.Span(when, className="muted small")])


def _logged_score(details: MatchDetails) -> str:
    """The score at the end of play, if play was logged and the result is another."""
    match, replay = details.match, details.replay
    if not (replay and replay.lifecycle.period and match.status == "finished" and match.score):
        return ""
    played = replay.game.score(replay.lifecycle.play)
    # A match that was started and then given a result has no play to disagree with.
    if not any(played[side].points for side in SIDES):
        return ""
    if not match.forfeit and all(played[s].points == match.score[s]["points"] for s in SIDES):
        return ""
    return "–".join(str(played[side].points) for side in SIDES)
