"""Dash's and Plotly's scripts: compressed once, and kept by browsers for good."""

import gzip
from collections.abc import Mapping
from functools import cache, lru_cache
from importlib.metadata import version
from importlib.resources import files

import brotli
from dash.fingerprint import check_fingerprint
from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from dashboard.app import dash_app, entry_point

PLOTLY = (
    "/_dash/_dash-component-suites/plotly/package_data/"
    f"plotly.v{version('plotly').replace('.', '_')}m0.min.js"
)
_ENCODERS = {
    "br": lambda script: brotli.compress(script, quality=5),
    "gzip": lambda script: gzip.compress(script, 6, mtime=0),
    "identity": bytes,
}


@require_safe
def bundle(request: HttpRequest, package: str, path: str) -> HttpResponse:
    name, fingerprinted = check_fingerprint(path)
    known = _scripts().get(package, ())
    if name not in known or not name.endswith(".js"):
        raise Http404
    accepted = request.headers.get("Accept-Encoding", "")
    encoding = next((each for each in _ENCODERS if each in accepted), "identity")
    response = HttpResponse(_encoded(package, name, encoding), "text/javascript; charset=utf-8")
    if encoding != "identity":
        response["Content-Encoding"] = encoding
    response["Vary"] = "Accept-Encoding"
    response["Cache-Control"] = (
        "public, max-age=31536000, immutable" if fingerprinted else "public, max-age=86400"
    )
    return response


@cache
def _scripts() -> Mapping[str, set[str]]:
    """Every app has the same scripts, by package. One learns which by listing them."""
    entry_point()
    return dash_app.registered_paths


@lru_cache(maxsize=48)
def _encoded(package: str, name: str, encoding: str) -> bytes:
    script = files(package).joinpath(name)
    if not script.is_file():
        raise Http404
    return bytes(_ENCODERS[encoding](script.read_bytes()))
