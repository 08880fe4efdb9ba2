"""A match: recording it, replaying it, and its log. It knows no league."""
