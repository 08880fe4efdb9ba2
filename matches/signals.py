"""How the apps above hear of play without being imported from here."""

from django.dispatch import Signal

# Sent inside the append's transaction, with `match` (already updated), `recorder`, `events` and
# `was` (the `Summary` from before). A receiver that raises a `Refusal` stops the whole batch.
appended = Signal()

# Sent with `match`, `recorder` and `events` when anyone but an organiser records on a finished
# match. A receiver returns true to allow it, as a player's answer to a result not yet agreed.
answering = Signal()

# Sent in the place of `appended`, with `matches`, when an import gives many their first events.
recorded_in_bulk = Signal()
