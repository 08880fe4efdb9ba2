"""How much a results file may hold. Each limit is far above a real season."""

FILE_BYTES = 5 * 1024 * 1024
UNPACKED_BYTES = 16 * 1024 * 1024
LINES = 5_000
MATCHES = 5_000
COLUMNS = 250
CELLS = 300_000
LINE_LENGTH = 10_000
SHEETS = 50
