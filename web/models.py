"""The record that makes a write safe to send twice."""

from django.db import models


class Receipt(models.Model):
    """Says that a request has written. It is short-lived, and is in no backup."""

    # Keyed hashes: of what the sender calls the request, and of all that it holds.
    key = models.CharField(primary_key=True, max_length=64)
    fingerprint = models.CharField(max_length=64)
    # Which of the request's copies wrote.
    attempt = models.CharField(max_length=32)
    written_at = models.FloatField(db_index=True)
    # Encrypted, and null until the answer has been made.
    answer = models.BinaryField(null=True)
