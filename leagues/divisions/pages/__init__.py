"""The organiser's pages for divisions."""
