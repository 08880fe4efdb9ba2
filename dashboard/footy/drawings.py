"""Everything that Pocket Footy adds to the dashboard."""

from dashboard.drawings import Drawings, Field, Tab
from dashboard.footy import decisions, fairness, guide, heatmaps, oval, replay, stars
from dashboard.footy.analysis import overview
from dashboard.footy.play_map import PLAY_MAP
from dashboard.footy.words import period_name

_FOR_ANY_GROUP = (
    Tab("heatmaps", "Heatmaps", heatmaps.of_group, needs="map."),
    Tab("stars", "Stars", stars.of_group, needs="stars"),
    Tab("decisions", "Decisions", decisions.of_group, needs="decisions"),
    Tab("guide", "Star guide", guide.of_group),
    Tab("dice", "Dice", fairness.of_group, needs="throws"),
)

DRAWINGS = Drawings(
    field=Field(oval.VIEW_BOX, replay.ground, replay.position, replay.caption),
    play_map=PLAY_MAP,
    period_name=period_name,
    overview=overview,
    match_tabs=(
        Tab("heatmaps", "Heatmaps", heatmaps.of_match, needs="map."),
        Tab("stars", "Stars", stars.of_match, needs="stars"),
    ),
    season_tabs=_FOR_ANY_GROUP,
    player_tabs=(
        Tab("heatmaps", "Heatmaps", heatmaps.of_player, needs="map."),
        Tab("stars", "Stars", stars.of_player, needs="stars"),
        Tab("decisions", "Decisions", decisions.of_player, needs="luck"),
    ),
    club_tabs=_FOR_ANY_GROUP,
    stylesheet="dashboard/footy.css",
)
