"""Settings that come from the environment. A bad one is refused by name."""

import os
import secrets
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import dj_database_url
import platformdirs
from django.core.exceptions import ImproperlyConfigured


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
