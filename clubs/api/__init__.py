"""The API of clubs, players, members and accounts."""
