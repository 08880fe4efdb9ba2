"""Pages that are ordinary Dash apps, each of one club, under that club's check of who may read."""
