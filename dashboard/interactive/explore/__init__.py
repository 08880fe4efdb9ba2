"""Explore: a fan's own questions, put to every play."""
