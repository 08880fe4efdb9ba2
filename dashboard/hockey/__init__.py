"""Subbuteo Hockey on the dashboard: its pitch, maps and panels."""
