"""Pocket Footy on the dashboard."""
