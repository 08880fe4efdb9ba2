"""The pages that fans read. They draw, and compute nothing."""
