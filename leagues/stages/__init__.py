"""A season's stages in the database: loading them, moving them on, and describing them."""
