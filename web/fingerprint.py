"""A short name for the present contents of the static files."""

import hashlib
from importlib.metadata import version
from pathlib import Path


def static_fingerprint(apps: list[str]) -> str:
    """Gives ten hex digits that change whenever a static file of one of `apps` does."""
    digest = hashlib.sha256(version("drf-spectacular-sidecar").encode())
    root = Path(__file__).parent.parent
    for app in apps:
        for path in sorted((root / app / "static").rglob("*.*")):
            digest.update(path.read_bytes())
    return digest.hexdigest()[:10]
