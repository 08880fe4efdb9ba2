"""Settings that come from the environment. A bad one is refused by name."""

import os
import re
import secrets
from difflib import get_close_matches
from ipaddress import ip_address
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import dj_database_url
import platformdirs
from django.core.exceptions import ImproperlyConfigured

_KNOWN = tuple(
    f"FLICKROLL_{name}" for name in ("DATA", "SECRET_KEY", "PUBLIC_URL", "PROXY", "RATE_LIMIT")
)


def refuse_misspellings() -> None:
    """Only near misses: a script beside the server may have a FLICKROLL_TOKEN of its own."""
    for name in os.environ:
        if name.startswith("FLICKROLL_") and name not in _KNOWN:
            for meant in get_close_matches(name, _KNOWN, n=1, cutoff=0.92):
                raise ImproperlyConfigured(f"{name} is not a setting. Did you mean {meant}?")


def _chosen_folder() -> Path:
    given = os.environ.get("FLICKROLL_DATA")
    return Path(given).expanduser().resolve() if given else platformdirs.user_data_path("flickroll")


def switch_to_demo() -> None:
    """Keep simulated matches away from a real club's database and workers."""
    os.environ["FLICKROLL_DATA"] = str(_chosen_folder() / "demo")
    os.environ.pop("DATABASE_URL", None)
    os.environ.pop("REDIS_URL", None)


def data_folder() -> Path:
    folder = _chosen_folder()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise ImproperlyConfigured(
            f"FLICKROLL_DATA: cannot use {folder}: {error.strerror}."
        ) from None
    return folder


def secret_key(folder: Path) -> str:
    if given := os.environ.get("FLICKROLL_SECRET_KEY"):
        if len(given) < 50:
            raise ImproperlyConfigured("FLICKROLL_SECRET_KEY must have at least 50 characters.")
        return given
    path = folder / "secret-key"
    try:
        if not path.exists():
            _create_key(path)
        return path.read_text().strip()
    except OSError as error:
        raise ImproperlyConfigured(
            f"FLICKROLL_DATA: cannot use {path}: {error.strerror}."
        ) from None


def _create_key(path: Path) -> None:
    # Linked into place when whole, so that processes starting together agree on one key.
    draft = path.with_name(f"{path.name}.{os.getpid()}")
    draft.touch(mode=0o600)
    draft.write_text(secrets.token_urlsafe(50))
    try:
        os.link(draft, path)
    except FileExistsError:
        pass
    except OSError:  # a file system without links, such as a memory stick's
        draft.replace(path)
    draft.unlink(missing_ok=True)


def database(folder: Path) -> dict[str, Any]:
    url = os.environ.get("DATABASE_URL")
    if not url:
        return {
            "ENGINE": "django.db.backends.sqlite3",
            "NAME": folder / "flickroll.sqlite3",
            "CONN_MAX_AGE": None,
            "OPTIONS": {
                # A deferred transaction that meets another writer fails at once, without waiting.
                "transaction_mode": "IMMEDIATE",
                "timeout": 30,
                "init_command": (
                    "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA recursive_triggers=ON"
                ),
            },
        }
    problem = "DATABASE_URL must look like postgres://user:password@host:5432/name."
    if not url.startswith(("postgres://", "postgresql://")):
        raise ImproperlyConfigured(problem)
    try:
        found = dict(dj_database_url.parse(url, conn_max_age=600, conn_health_checks=True))
    except ValueError:
        raise ImproperlyConfigured(problem) from None
    if not found["NAME"]:
        raise ImproperlyConfigured(problem)
    found["OPTIONS"] = {"connect_timeout": 5, **found.get("OPTIONS", {})}  # type: ignore[dict-item]
    return found


def redis_url() -> str | None:
    url = os.environ.get("REDIS_URL")
    if not url:
        return None
    try:
        parts = urlsplit(url)
        sound = parts.scheme in ("redis", "rediss") and parts.hostname and parts.port != 0
    except ValueError:
        sound = False
    if not sound:
        raise ImproperlyConfigured("REDIS_URL must look like redis://host:6379/0.")
    return url


def public_url() -> str | None:
    url = os.environ.get("FLICKROLL_PUBLIC_URL", "").rstrip("/")
    if url and not re.fullmatch(r"https://[A-Za-z0-9.-]+(:[0-9]{1,5})?", url):
        raise ImproperlyConfigured(
            "FLICKROLL_PUBLIC_URL must look like https://league.example.org."
        )
    return url or None


def proxy_address() -> str:
    given = os.environ.get("FLICKROLL_PROXY") or "127.0.0.1"
    try:
        return given if given == "*" else str(ip_address(given))
    except ValueError:
        raise ImproperlyConfigured("FLICKROLL_PROXY must be an IP address, or *.") from None


def rate_limit() -> int:
    given = os.environ.get("FLICKROLL_RATE_LIMIT") or "20000"
    if not re.fullmatch(r"[0-9]{1,9}", given):
        raise ImproperlyConfigured("FLICKROLL_RATE_LIMIT must be a whole number; 0 for no limit.")
    return int(given)
