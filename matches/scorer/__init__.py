"""Scoring a match from a phone: its page, its link and its dice."""
