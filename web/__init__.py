"""What every page and API route shares: the look, errors, limits and paging."""
