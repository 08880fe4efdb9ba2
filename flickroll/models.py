"""What belongs to this installation and not to its clubs, so that no backup holds it."""

from typing import Any

from django.db import models

from clubs.writing import NO_CLUB, writing


class Installation(models.Model):
    """One row: the owner's choices for this computer, and how the last checks went."""

    # Blank for `backups` in the data folder.
    backup_folder = models.TextField(blank=True)
    phones_let_in = models.BooleanField(default=False)

    backup_tried_at = models.DateTimeField(null=True)
    backup_problem = models.TextField(blank=True)
    # The last one that was written and read back, and the events that it holds.
    backup_at = models.DateTimeField(null=True)
    backup_file = models.TextField(blank=True)
    backup_events = models.BigIntegerField(default=0)

    verified_at = models.DateTimeField(null=True)
    verify_problems = models.JSONField(default=list)

    # What a restore leaves as it was.
    CHOICES = ("backup_folder", "phones_let_in")

    @classmethod
    def read(cls) -> "Installation":
        return cls.objects.first() or cls()

    @classmethod
    def store(cls, **values: Any) -> None:
        with writing(NO_CLUB):
            cls.objects.update_or_create(pk=1, defaults=values)
