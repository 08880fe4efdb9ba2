"""What is stored about divisions beside the first stage's settings, which hold the rest."""

from django.db import models

from leagues.models import Season


class Succession(models.Model):
    """That `season` was started from the divisions of `last`, so that it is started only once."""

    last = models.OneToOneField(Season, models.CASCADE, related_name="+")
    season = models.OneToOneField(Season, models.CASCADE, related_name="+")
    # The index of the division that each entry of `last` went to, by the entry's id.
    earned = models.JSONField()
    # Who was new or placed by hand: each an entry of `last` or null, and a division's index.
    placed = models.JSONField(default=list)
