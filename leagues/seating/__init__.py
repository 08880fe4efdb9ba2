"""Puts matches on tables, inside a write. `leagues.nights` has the services and the pages."""
