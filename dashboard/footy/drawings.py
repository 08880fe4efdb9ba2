"""Everything that Pocket Footy adds to the dashboard."""

from dashboard.drawings import Drawings, Field, Tab
from dashboard.footy import decisions, fairness, guide, heatmaps, oval, replay, stars
from dashboard.footy.analysis import overview
from dashboard.footy.play_map import PLAY_MAP
from dashboard.footy.words import period_name

_FOR_ANY_GROUP = (
    Tab("heatmaps", "Heatmaps", heatmaps.of_group),
    Tab("stars", "Stars", stars.of_group),
    Tab("decisions", "Decisions", decisions.of_group),
    Tab("guide", "Star guide", guide.of_group),
    Tab("dice", "Dice", fairness.of_group),
)

DRAWINGS = Drawings(
    field=Field(oval.VIEW_BOX, replay.ground, replay.position, replay.caption),
    play_map=PLAY_MAP,
    period_name=period_name,
    overview=overview,
    match_tabs=(
        Tab("heatmaps", "Heatmaps", heatmaps.of_match),
        Tab("stars", "Stars", stars.of_match),
    ),
    season_tabs=_FOR_ANY_GROUP,
    player_tabs=(
        Tab("heatmaps", "Heatmaps", heatmaps.of_player),
        Tab("stars", "Stars", stars.of_player),
        Tab("decisions", "Decisions", decisions.of_player),
    ),
    club_tabs=_FOR_ANY_GROUP,
    stylesheet="dashboard/footy.css",
)
