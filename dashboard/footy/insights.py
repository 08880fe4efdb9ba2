"""Footy's own figures in a sample."""

from dashboard.drawings import Sample
from games.footy.insights import FootyInsights


def insights_of(sample: Sample) -> FootyInsights:
    """Each part is `None` where the sample's matches did not record it."""
    return sample.insights if isinstance(sample.insights, FootyInsights) else FootyInsights()
