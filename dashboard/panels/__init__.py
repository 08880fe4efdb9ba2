"""What the pages are made of, whatever the game."""
