"""Reading each listed match's stage in the list's own query."""

from django.db.models import Model, OuterRef, Subquery
from msgspec import convert

from competition.stage import StageRules
from leagues.models import Stage


def stage_settings(prefix: str = "") -> Subquery:
    """Annotate it as `stage_settings`. `prefix` leads from the rows to their fixture."""
    season, number = OuterRef(f"{prefix}season"), OuterRef(f"{prefix}stage_number")
    return Subquery(Stage.objects.filter(season=season, number=number).values("settings"))


def annotated_rules(row: Model) -> StageRules | None:
    """`None` for a match that is in no stage."""
    settings = getattr(row, "stage_settings", None)
    return convert(settings, StageRules) if settings else None
