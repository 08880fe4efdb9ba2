"""What is stored about divisions beside the first stage's settings, which hold the rest."""

from django.db import models

from leagues.models import Season


class Succession(models.Model):
    """That `season` was started from the divisions of `last`, so that it is started only once."""

    last = models.OneToOneField(Season, models.CASCADE, related_name="+")
    season = models.OneToOneField(Season, models.CASCADE, related_name="+")
    # The index of the division that each entry of `last` had earned by then, by the entry's id.
    earned = models.JSONField()
