"""What the workers compute from the events. All of it can be rebuilt."""
