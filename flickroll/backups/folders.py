"""The folder that automatic backups go to, and the files in it."""

import getpass
import os
import shutil
import sys
import tempfile
import time
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

from django.conf import settings
from django.utils.crypto import salted_hmac

from basics.refusal import Unreadable
from flickroll.backups import retention, saving

_STALE_DRAFT_SECONDS = 24 * 3600
_SYNCED = ("Dropbox", "OneDrive", "Google Drive", "Nextcloud", "iCloudDrive")


def checked_folder(typed: str) -> Path:
    """Return the folder that `typed` names, made if its parent exists. Raises `Unreadable`."""
    try:
        # Windows' "Copy as path" adds the quotes.
        folder = Path(typed.strip("\"'")).expanduser()
        if not folder.is_absolute():
            problem = f"Give the folder’s whole path, such as {Path.home() / 'Dropbox'}."
            raise Unreadable(problem, field="folder")
        folder.mkdir(exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except FileExistsError:
        raise Unreadable("That is a file. Name a folder.", field="folder") from None
    except (OSError, ValueError, RuntimeError) as error:
        cause = getattr(error, "strerror", None) or "It is not a path"
        raise Unreadable(f"That folder cannot be used: {cause}.", field="folder") from None
    return folder


def likely_folders() -> list[Path]:
    """Return a folder on each cloud drive and removable disk that this computer seems to have."""
    found: list[Path] = []
    with suppress(OSError, KeyError, RuntimeError):
        home, user = Path.home(), getpass.getuser()
        found += [home / name for name in _SYNCED]
        found += [home / "Library/Mobile Documents/com~apple~CloudDocs"]
        found += home.glob("Library/CloudStorage/*")
        if sys.platform == "win32":
            found += [Path(f"{letter}:/") for letter in "DEFGH"]
        for disks in ("/Volumes", f"/media/{user}", f"/run/media/{user}"):
            found += Path(disks).glob("*")
    return [place / "Flickroll backups" for place in found if os.access(place, os.W_OK)]


def name_for(at: datetime) -> str:
    return at.astimezone(UTC).strftime(_name_format())


def _name_format() -> str:
    # With a mark of this installation, so that two that share a folder never prune each other's.
    mark = salted_hmac("flickroll.backups", "", algorithm="sha256").hexdigest()[:6]
    return f"flickroll-%Y-%m-%d-%H%M%S-{mark}.zip"


def backups_in(folder: Path) -> dict[datetime, Path]:
    """Return this installation's automatic backups in `folder`, by when they were made."""
    found, name_format = {}, _name_format()
    for path in filter(Path.is_file, folder.glob("flickroll-*.zip")):
        with suppress(ValueError):
            found[datetime.strptime(path.name, name_format).replace(tzinfo=UTC)] = path
    return found


def prune(folder: Path, now: datetime) -> None:
    """Delete backups that are no longer kept, and drafts that a crash left. Raises `OSError`."""
    backups = backups_in(folder)
    for at in backups.keys() - retention.to_keep(backups, now):
        backups[at].unlink(missing_ok=True)
    for draft in folder.glob(f"{saving.DRAFT_PREFIX}*"):
        with suppress(FileNotFoundError):  # another backup has just finished
            if time.time() - draft.stat().st_mtime > _STALE_DRAFT_SECONDS:
                shutil.rmtree(draft, ignore_errors=True)


def default_folder() -> Path:
    return settings.DATA_FOLDER / "backups"
