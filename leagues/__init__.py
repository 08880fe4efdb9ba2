"""Leagues, seasons, schedules, ranking rules, finals and results files."""
