"""Club nights and tournament days: who plays whom on which table."""
