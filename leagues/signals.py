"""How the workers hear that a season has changed, without being imported from here."""

from django.dispatch import Signal

# Send with `season`, inside the transaction, after a bulk write or an `update()`. A plain `save()`
# or `delete()` of a season, or of any row with a `season` of its own, is noticed without it.
season_changed = Signal()
