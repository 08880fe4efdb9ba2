"""What an organiser decides about a season's stages, by page and API."""
