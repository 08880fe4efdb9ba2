"""What an organiser decides about the end of a season, by page and API."""
