from django.db import models


class StoredEvent(models.Model):
    """One row of one stream. Triggers refuse every change to it."""

    pk = models.CompositePrimaryKey("stream", "seq")
    stream = models.BigIntegerField()
    seq = models.IntegerField()
    format = models.SmallIntegerField()
    # Text, not a JSON column: PostgreSQL would respell that, and the hash is over these bytes.
    body = models.TextField()
    sender_id = models.CharField(max_length=36, null=True)
    recorded_by = models.CharField(max_length=40)
    recorded_at = models.BigIntegerField(help_text="Microseconds since 1970, UTC.")
    hash = models.CharField(max_length=64)

    class Meta:
        db_table = "events_event"
        indexes = [
            models.Index(
                name="event_by_sender_id",
                fields=["stream", "sender_id"],
                condition=models.Q(sender_id__isnull=False),
            )
        ]
