"""One flat row for each play that stands: storing, exporting and exploring them."""
