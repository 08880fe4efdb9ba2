"""The organiser's pages for a tournament."""
