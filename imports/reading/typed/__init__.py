"""Results typed or pasted as lines of text."""
