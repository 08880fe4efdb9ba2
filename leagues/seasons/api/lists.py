"""What the lists under a season share."""

from typing import TypeVar

from django.db.models import Model, QuerySet
from rest_framework import generics

from leagues.access import visible_season

M = TypeVar("M", bound=Model)


class SeasonList(generics.ListAPIView[M]):
    def get_queryset(self) -> QuerySet[M]:
        season = visible_season(self.request.user, self.kwargs["pk"])
        return super().get_queryset().filter(season=season)
