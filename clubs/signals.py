"""How the apps above hear of changes to people without being imported from here.

Each is sent inside the transaction. A receiver that raises a `Refusal` stops the whole change.
"""

from django.dispatch import Signal

# With `duplicate` and `kept`: move every row of the one to the other.
merging = Signal()

# With `kept`, once every row has moved: work out again whatever depends on several of them.
merged = Signal()

# With `player` and `forget`, which takes a text and gives it back without their name.
anonymising = Signal()
