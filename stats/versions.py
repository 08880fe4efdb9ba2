"""The version of each projection, which is stored with every row that it writes.

Raise one when its structs or the definition of a figure change. Rows of any other version are
then never decoded: they count as not yet computed, and the sweep has them computed again.
"""

# A match's statistics and its plays.
MATCH = 2
TABLE = 5
FORECAST = 3
# The summary, the guide and the season's totals.
SEASON = 4
# The club's summary, careers and all-time totals.
CLUB = 4
