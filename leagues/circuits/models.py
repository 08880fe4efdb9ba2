"""What is stored about a circuit. Its ranking is worked out from its seasons' placings."""

from django.db import models

from basics import limits
from clubs.models import Club
from competition.circuits import Scoring
from leagues.models import Season


class Circuit(models.Model):
    """The columns after `name` are those of its `scoring`."""

    club = models.ForeignKey(Club, models.PROTECT, related_name="circuits")
    name = models.CharField(max_length=limits.NAME_LENGTH)
    scale = models.JSONField()
    best = models.SmallIntegerField(null=True)
    least_events = models.SmallIntegerField(default=1)
    decay_months = models.SmallIntegerField(null=True)
    decay_percent = models.SmallIntegerField(default=50)
    # Rises with each change, so that an open page knows to draw it again.
    revision = models.IntegerField(default=0)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.name

    @property
    def scoring(self) -> Scoring:
        return Scoring(*(getattr(self, name) for name in Scoring._fields))


class CircuitEvent(models.Model):
    circuit = models.ForeignKey(Circuit, models.CASCADE, related_name="events")
    season = models.ForeignKey(Season, models.CASCADE, related_name="circuit_events")
    weight = models.DecimalField(max_digits=5, decimal_places=2)

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(name="once_in_a_circuit", fields=["circuit", "season"])
        ]
