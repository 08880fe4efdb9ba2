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
        Tab("shots", "Shots", shot_map.tab, needs="box"),
        Tab("heatmaps", "Heatmaps", heatmaps.of_match, needs="map."),
        Tab("figures", "Figures", figures.of_match, needs=figures.SECTIONS),
    ),
    season_tabs=(
        Tab("shots", "Shots", expected.of_group, needs="box"),
        Tab("heatmaps", "Heatmaps", heatmaps.of_season, needs="map."),
    ),
    player_tabs=(
        Tab("shots", "Shots", expected.of_player, needs="box"),
        Tab("heatmaps", "Heatmaps", heatmaps.of_player, needs="map."),
        Tab("figures", "Figures", figures.of_player, needs=figures.SECTIONS),
    ),
    club_tabs=(Tab("shots", "Shots", expected.of_group, needs="box"),),
    stylesheet="dashboard/hockey.css",
)
