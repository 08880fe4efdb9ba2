"""A short name for the present contents of the static files."""

import hashlib
from importlib.metadata import version
from pathlib import Path

_APPS = ("web", "clubs", "matches", "leagues", "dashboard")


def static_fingerprint() -> str:
    digest = hashlib.sha256(version("drf-spectacular-sidecar").encode())
    root = Path(__file__).parent.parent
    for app in _APPS:
        for path in sorted((root / app / "static").rglob("*.*")):
            digest.update(path.read_bytes())
    return digest.hexdigest()[:10]
