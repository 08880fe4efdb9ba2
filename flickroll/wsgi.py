"""The entry point for any WSGI server."""

import os
from typing import Any

from django.core.handlers.wsgi import WSGIRequest
from django.core.wsgi import get_wsgi_application


class _Request(WSGIRequest):
    """Given a `charset`, Django would read the query at once, where a fault in it is a 500."""

    def __init__(self, environ: Any) -> None:
        query = environ.pop("QUERY_STRING", "")
        super().__init__(environ)
        environ["QUERY_STRING"] = query


os.environ.setdefault("DJANGO_SETTINGS_MODULE", "flickroll.settings")
application = get_wsgi_application()
application.request_class = _Request
