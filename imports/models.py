"""What a club's imports leave behind, for the next file's sake. No row holds a name."""

from django.db import models

from clubs.models import Club, Player
from leagues.models import Fixture


class RememberedAnswer(models.Model):
    """The club's answer to a question about its files, or its mapping of a header's columns."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="+")
    # As `imports.reading.ledger.question_key` gives it.
    question = models.CharField(max_length=40)
    answer = models.TextField()

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(name="one_answer_each", fields=["club", "question"])]


class FormerName(models.Model):
    """A digest of a name that a player had before they were renamed or anonymised."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="+")
    digest = models.CharField(max_length=64)

    class Meta:
        ordering = ["id"]


class ImportedLine(models.Model):
    """What a file last said of a match, which may have been corrected in Flickroll since."""

    fixture = models.OneToOneField(Fixture, models.CASCADE, related_name="+")
    # The same for the matches that came in one file.
    batch = models.IntegerField()
    # An `imports.matching.Said`.
    said = models.JSONField()

    class Meta:
        ordering = ["id"]
