"""Circuits: a ranking over several seasons, which can seed the next draw."""
