"""Results files in and out, and calendar feeds."""
