"""What every other package may use: refusals, limits, the two sides, and text. Pure."""
