"""Play now: from two names to the scorer's page."""
