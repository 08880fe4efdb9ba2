"""Everything that hockey adds to the dashboard."""

from dashboard.drawings import Drawings, Field, Tab
from dashboard.hockey import expected, figures, heatmaps, replay, shot_map
from dashboard.hockey.periods import period_name
from dashboard.hockey.pitch import WHOLE
from dashboard.hockey.play_map import PLAY_MAP

DRAWINGS = Drawings(
    field=Field(WHOLE, replay.ground, replay.position, replay.caption),
    play_map=PLAY_MAP,
    period_name=period_name,
    overview=shot_map.overview,
    estimates=expected.estimates,
    match_tabs=(
        Tab("shots", "Shots", shot_map.tab),
        Tab("heatmaps", "Heatmaps", heatmaps.of_match),
        Tab("figures", "Figures", figures.of_match),
    ),
    season_tabs=(
        Tab("shots", "Shots", expected.of_group),
        Tab("heatmaps", "Heatmaps", heatmaps.of_season),
    ),
    player_tabs=(
        Tab("shots", "Shots", expected.of_player),
        Tab("heatmaps", "Heatmaps", heatmaps.of_player),
        Tab("figures", "Figures", figures.of_player),
    ),
    club_tabs=(Tab("shots", "Shots", expected.of_group),),
    stylesheet="dashboard/hockey.css",
)
