"""Server-sent events: a view says what is new, and the server asks it again after each write."""
