"""Calendar feeds of a season and of a player."""
