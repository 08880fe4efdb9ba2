"""The pages of accounts, clubs and people."""
