"""Checks that need the whole file, once each line has been read."""
