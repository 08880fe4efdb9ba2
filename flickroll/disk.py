"""Getting a file's bytes on to the disk itself."""

import os
import sys
from contextlib import suppress
from typing import IO, Any


def flush_to_disk(file: IO[Any]) -> None:
    """Return once what was written to `file` would survive a power cut."""
    file.flush()
    os.fsync(file.fileno())
    if sys.platform == "darwin":
        import fcntl

        # There `fsync` leaves it in the drive's cache. A network disk may refuse this.
        with suppress(OSError):
            fcntl.fcntl(file, fcntl.F_FULLFSYNC)
