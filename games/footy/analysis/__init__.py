"""Telling luck from skill. These modules need NumPy, so the game imports them on demand."""
