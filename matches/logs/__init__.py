"""Whole logs: replayed from files, uploaded and downloaded."""
