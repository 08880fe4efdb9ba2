"""How much a match may hold. Each limit is far above real use."""

EVENTS_PER_MATCH = 20_000
EVENTS_PER_AMEND = 500
# An amend replays what follows its target, so a log of many could otherwise take minutes.
STEPS_REPLAYED_BY_AMENDS = 400_000
LOG_BYTES = 5 * 1024 * 1024
JSON_DEPTH = 16
TEXT_LENGTH = 2_000
NAME_LENGTH = 100
PERIODS = 20
PERIOD_MINUTES = 600
SECONDS = 86_400
SCORE = 9_999
FIRST_YEAR = 1900
LAST_YEAR = 2200
