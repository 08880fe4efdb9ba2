"""Team seasons: squads, line-ups and the scoreboard of a team match."""
