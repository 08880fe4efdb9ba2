"""A short text notation for a match, and the one reader of log files."""
