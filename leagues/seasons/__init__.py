"""Setting a season up and keeping it in order: settings, entries, schedule and withdrawals."""
