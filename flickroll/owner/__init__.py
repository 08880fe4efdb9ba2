"""The server's own page, for its owners."""
