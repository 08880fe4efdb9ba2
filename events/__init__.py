"""The append-only store. It knows no game."""
