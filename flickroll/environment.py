"""Reads the settings that come from environment variables, and refuses a bad one by name."""

import os
import secrets
from difflib import get_close_matches
from ipaddress import IPv4Address
from pathlib import Path
from typing import Annotated, Any, Literal
from urllib.parse import parse_qsl, urlencode, urlsplit

import dj_database_url
import platformdirs
from django.core.exceptions import ImproperlyConfigured
from pydantic import AfterValidator, Field, IPvAnyAddress, ValidationError, field_validator
from pydantic_settings import BaseSettings, SettingsConfigDict

from flickroll.disk import flush_to_disk


def _postgresql(url: str) -> str:
    if not (
        url.startswith(("postgres://", "postgresql://")) and dj_database_url.parse(url)["NAME"]
    ):
        raise ValueError
    return url


def _redis(url: str) -> str:
    parts = urlsplit(url)
    if parts.scheme not in ("redis", "rediss") or not parts.hostname or parts.port == 0:
        raise ValueError
    if parts.scheme == "redis":
        return url
    # Celery checks no certificate unless told to, and redis-py reads only the short spelling.
    options = dict(parse_qsl(parts.query))
    needed = options.get("ssl_cert_reqs", "required").lower().removeprefix("cert_")
    if needed not in ("required", "optional", "none"):
        raise ValueError
    options["ssl_cert_reqs"] = needed
    options.setdefault("ssl_check_hostname", str(needed != "none").lower())
    return parts._replace(query=urlencode(options)).geturl()


class Environment(BaseSettings):
    """A field for each variable. Its description ends the sentence that refuses a bad value."""

    model_config = SettingsConfigDict(case_sensitive=True, env_ignore_empty=True)

    FLICKROLL_DATA: Path | None = Field(default=None, description="must be a folder")
    FLICKROLL_SECRET_KEY: str | None = Field(
        default=None, min_length=50, repr=False, description="must have at least 50 characters"
    )
    DATABASE_URL: Annotated[str, AfterValidator(_postgresql)] | None = Field(
        default=None,
        repr=False,
        description="must look like postgres://user:password@host:5432/name",
    )
    REDIS_URL: Annotated[str, AfterValidator(_redis)] | None = Field(
        default=None,
        repr=False,
        description="must look like redis://host:6379/0, with any ssl_cert_reqs required or none",
    )
    FLICKROLL_PUBLIC_URL: str | None = Field(
        default=None,
        pattern=r"^https://[A-Za-z0-9.-]+(:[0-9]{1,5})?$",
        description="must look like https://league.example.org",
    )
    FLICKROLL_PROXY: IPvAnyAddress | Literal["*"] = Field(
        default=IPv4Address("127.0.0.1"), description="must be an IP address, or *"
    )
    FLICKROLL_RATE_LIMIT: int = Field(
        default=20_000, ge=0, lt=10**9, description="must be a whole number; 0 for no limit"
    )

    @field_validator("FLICKROLL_PUBLIC_URL", mode="before")
    @classmethod
    def _without_final_slash(cls, url: str | None) -> str | None:
        return (url or "").rstrip("/") or None

    @field_validator("FLICKROLL_RATE_LIMIT", mode="before")
    @classmethod
    def _digits_only(cls, given: object) -> object:
        # pydantic would read "20.000", which is twenty thousand in much of Europe, as 20.
        if not str(given).isdigit():
            raise ValueError
        return given


def read() -> Environment:
    """Read the variables. Raises `ImproperlyConfigured`, naming a bad or misspelt one."""
    _refuse_misspellings()
    try:
        return Environment()
    except ValidationError as error:
        name = str(error.errors()[0]["loc"][0])
        # Without pydantic's own message, which would show the value and any password in it.
        raise ImproperlyConfigured(
            f"{name} {Environment.model_fields[name].description}."
        ) from None


def _refuse_misspellings() -> None:
    # Only near misses: a script beside the server may have a FLICKROLL_TOKEN of its own.
    known = list(Environment.model_fields)
    for name in os.environ:
        if name.startswith("FLICKROLL_") and name not in known:
            for meant in get_close_matches(name, known, n=1, cutoff=0.92):
                raise ImproperlyConfigured(f"{name} is not a setting. Did you mean {meant}?")


def _chosen_folder(given: Path | str | None) -> Path:
    return Path(given).expanduser().resolve() if given else platformdirs.user_data_path("flickroll")


def switch_to_demo() -> None:
    """Keep simulated matches away from a real club's database and workers."""
    os.environ["FLICKROLL_DATA"] = str(_chosen_folder(os.environ.get("FLICKROLL_DATA")) / "demo")
    os.environ.pop("DATABASE_URL", None)
    os.environ.pop("REDIS_URL", None)


def data_folder(given: Path | None) -> Path:
    """Return the data folder, made if it is missing. Raises `ImproperlyConfigured`."""
    folder = _chosen_folder(given)
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise ImproperlyConfigured(
            f"FLICKROLL_DATA: cannot use {folder}: {error.strerror}."
        ) from None
    return folder


def stored_secret_key(folder: Path) -> str:
    """Return the key kept in `folder`, made on first use. Raises `ImproperlyConfigured`."""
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
    with draft.open("w") as out:
        out.write(secrets.token_urlsafe(50))
        flush_to_disk(out)
    try:
        os.link(draft, path)
    except FileExistsError:
        pass
    except OSError:  # a file system without links, such as a memory stick's
        draft.replace(path)
    draft.unlink(missing_ok=True)


def database(url: str | None, folder: Path) -> dict[str, Any]:
    """Return Django's settings for the PostgreSQL at `url`, or else for SQLite in `folder`."""
    if not url:
        return {
            "ENGINE": "django.db.backends.sqlite3",
            "NAME": folder / "flickroll.sqlite3",
            "CONN_MAX_AGE": None,
            "OPTIONS": {
                # A deferred transaction that meets another writer fails at once, without waiting.
                "transaction_mode": "IMMEDIATE",
                "timeout": 30,
                # On macOS, only `fullfsync` takes a commit past the drive's own cache.
                "init_command": (
                    "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA fullfsync=ON; "
                    "PRAGMA recursive_triggers=ON"
                ),
            },
        }
    _require_driver()
    found = dict(dj_database_url.parse(url, conn_max_age=600, conn_health_checks=True))
    # The name is how `restore` finds a server that is still running.
    defaults = {"connect_timeout": 5, "application_name": "flickroll"}
    found["OPTIONS"] = {**defaults, **found.get("OPTIONS", {})}  # type: ignore[dict-item]
    # A pooler in transaction mode would lose them between two fetches.
    found["DISABLE_SERVER_SIDE_CURSORS"] = True
    return found


def _require_driver() -> None:
    try:
        import psycopg  # noqa: F401
    except ImportError as error:
        raise ImproperlyConfigured(
            f"DATABASE_URL needs psycopg, which did not load ({str(error).splitlines()[0]}). "
            "run.py installs it; where it has no ready-made build, also install PostgreSQL's libpq."
        ) from None
