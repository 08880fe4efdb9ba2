"""Pocket Footy: Aussie rules with seven dice."""
