"""Clubs, players, accounts, roles and tokens."""
