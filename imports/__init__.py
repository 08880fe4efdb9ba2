"""Results files: from bytes to a plan of changes, and back out again."""
