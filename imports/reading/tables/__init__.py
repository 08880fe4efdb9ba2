"""Results in columns: under a header or without one, in blocks, or as a cross-table."""
