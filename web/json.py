"""How the API reads and writes JSON."""

from collections.abc import Iterable, Mapping
from typing import IO, Any

import msgspec
from django.utils.functional import Promise
from rest_framework.negotiation import DefaultContentNegotiation
from rest_framework.parsers import BaseParser
from rest_framework.renderers import BaseRenderer
from rest_framework.request import Request

from basics import limits
from basics.refusal import Unreadable
from basics.strict_json import check_size, read_json
from web.unknown_filters import KEY, unknown_filters


class StrictJSONParser(BaseParser):
    media_type = "application/json"

    def parse(
        self,
        stream: IO[Any],
        media_type: str | None = None,
        parser_context: Mapping[str, Any] | None = None,
    ) -> Any:
        body = stream.read(limits.LOG_BYTES + 1)
        check_size(len(body))
        try:
            value = read_json(body.decode("utf-8-sig"))
        except UnicodeDecodeError as error:
            raise Unreadable(f"The body is not UTF-8, at byte {error.start}.") from None
        if not isinstance(value, dict):
            raise Unreadable("The body must be a JSON object.")
        return value


def _plain(value: Any) -> str:
    if isinstance(value, str | Promise):
        return "".join(str(value))
    raise NotImplementedError(f"{type(value).__name__} is not JSON")


class FastJSONRenderer(BaseRenderer):
    media_type = "application/json"
    format = "json"
    charset = None
    _encoder = msgspec.json.Encoder(enc_hook=_plain)

    def render(
        self,
        data: Any,
        accepted_media_type: str | None = None,
        renderer_context: Mapping[str, Any] | None = None,
    ) -> bytes:
        if renderer_context and isinstance(data, dict):
            unknown = unknown_filters(renderer_context["request"], renderer_context["response"])
            data = {**data, KEY: unknown} if unknown else data
        return b"" if data is None else self._encoder.encode(data)


class AlwaysJSON(DefaultContentNegotiation):
    """A route has one form of answer, so no `Accept` header is a reason to refuse."""

    def select_renderer(
        self, request: Request, renderers: Iterable[BaseRenderer], format_suffix: str | None = None
    ) -> tuple[BaseRenderer, str]:
        renderer = next(iter(renderers))
        return renderer, renderer.media_type
