"""Limits the requests that one address may make in a minute."""

import logging
import math
import time
from collections import Counter

from django.conf import settings
from django.http import HttpRequest
from limits import RateLimitItemPerMinute
from limits.storage import RedisStorage
from limits.strategies import FixedWindowRateLimiter

logger = logging.getLogger(__name__)

# Set in the ASGI scope of a request that the server makes of itself, to update a stream.
UNCOUNTED = "flickroll.uncounted"
# Scripts and scorers have an allowance of their own, so fans on their network cannot use it up.
_WRITER_FACTOR = 3
_REDIS_TIMEOUT_SECONDS = 0.25
_REDIS_RETRY_SECONDS = 30


class RateLimit:
    """Counts requests in Redis if there is one, and in this process while there is not."""

    def __init__(self) -> None:
        self._limiter: FixedWindowRateLimiter | None = None
        self._retry_at = 0.0
        self._minute = 0
        self._counts: Counter[str] = Counter()

    def wait(self, request: HttpRequest) -> int:
        """Count `request`. Returns the seconds that its sender must wait, or 0 to let it in."""
        if not settings.RATE_LIMIT or UNCOUNTED in request.META.get("asgi.scope", ()):
            return 0
        writer = request.method != "GET" or "HTTP_AUTHORIZATION" in request.META
        allowed = settings.RATE_LIMIT * (_WRITER_FACTOR if writer else 1)
        sender = f"{'write' if writer else 'read'}/{request.META.get('REMOTE_ADDR')}"
        if settings.REDIS_URL and time.monotonic() >= self._retry_at:
            try:
                return self._count_in_redis(settings.REDIS_URL, sender, allowed)
            # Any error, such as an option in the URL that only Celery knows: taps must go on.
            except Exception as error:
                self._retry_at = time.monotonic() + _REDIS_RETRY_SECONDS
                logger.warning("Counting requests in this process, as Redis failed: %s", error)
        return self._count_here(sender, allowed)

    def _count_in_redis(self, url: str, sender: str, allowed: int) -> int:
        if self._limiter is None:
            storage = RedisStorage(
                url,
                key_prefix="flickroll-rate",
                socket_timeout=_REDIS_TIMEOUT_SECONDS,
                socket_connect_timeout=_REDIS_TIMEOUT_SECONDS,
            )
            self._limiter = FixedWindowRateLimiter(storage)
        limit = RateLimitItemPerMinute(allowed)
        if self._limiter.hit(limit, sender):
            return 0
        seconds = self._limiter.get_window_stats(limit, sender).reset_time - time.time()
        return max(1, math.ceil(seconds))

    def _count_here(self, sender: str, allowed: int) -> int:
        # Not limits' MemoryStorage: it starts a thread every 10 ms of traffic, which taps pay for.
        minute, second = divmod(int(time.time()), 60)
        if minute != self._minute:
            self._minute, self._counts = minute, Counter()
        self._counts[sender] += 1
        return 60 - second if self._counts[sender] > allowed else 0
