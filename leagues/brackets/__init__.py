"""A season's bracket in the database: seeding it, advancing it and reading it."""
