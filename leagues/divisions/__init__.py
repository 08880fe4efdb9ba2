"""Divisions: setting them, showing them, and the next season with everyone moved."""
