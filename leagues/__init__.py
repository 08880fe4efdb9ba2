"""Leagues and their seasons: storing them, and the organiser's pages and API."""
