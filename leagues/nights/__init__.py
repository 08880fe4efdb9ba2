"""Club nights: who plays whom on which table, in waves."""
