"""How many requests one address may make in a minute."""

import time
from collections import Counter

from django.conf import settings
from django.http import HttpRequest

# Scripts and scorers have an allowance of their own, so fans on their network cannot use it up.
_FOR_WRITERS = 3


class RateLimit:
    """Counted in each web process, so that recording never depends on Redis."""

    def __init__(self) -> None:
        self.minute = 0
        self.counts: Counter[tuple[str, bool]] = Counter()

    def wait(self, request: HttpRequest) -> int:
        """Seconds until this sender may go on; 0 if it may now."""
        minute, second = divmod(int(time.time()), 60)
        if minute != self.minute:
            self.minute, self.counts = minute, Counter()
        writer = request.method != "GET" or "HTTP_AUTHORIZATION" in request.META
        sender = request.META.get("REMOTE_ADDR") or "", writer
        self.counts[sender] += 1
        allowed = settings.RATE_LIMIT * (_FOR_WRITERS if writer else 1)
        return 60 - second if allowed and self.counts[sender] > allowed else 0
