"""Restoring in the browser, on an empty install. The set-up link is the proof of who is asking.

A backup may be far larger than one request, so the page's script sends it in pieces.
"""

import shutil
import tempfile
from datetime import datetime
from pathlib import Path
from typing import IO

from django import forms
from django.conf import settings
from django.contrib import messages
from django.core.management import CommandError
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from basics import limits
from basics.refusal import Conflict, Unreadable
from clubs.accounts import require_first_run
from flickroll.backups import archive, restoring
from stats.sweep import enqueue_everything
from web.forms import posted, refusals_on

_MOST_BYTES = 2 * 2**30
_PIECE_BYTES = limits.LOG_BYTES * 3 // 4


class RestoreForm(forms.Form):
    backup = forms.FileField(
        label="Backup file",
        required=False,
        help_text="Its name begins with “flickroll” and a date. Take the newest, or, if that is "
        "damaged, the one before.",
        widget=forms.FileInput({"accept": ".zip", "required": True}),
    )
    despite_breaks = forms.BooleanField(label="Restore it as it is", required=False)
    # Where in the file this piece begins. With no piece, the size of the whole.
    offset = forms.IntegerField(
        min_value=0, max_value=_MOST_BYTES, required=False, widget=forms.HiddenInput
    )
    more = forms.BooleanField(required=False, widget=forms.HiddenInput)


@never_cache
def restore_page(request: HttpRequest, secret: str) -> HttpResponse:
    try:
        require_first_run(secret)
    except Http404 as reason:
        return render(request, "clubs/dead_link.html", {"reason": reason}, status=404)
    form, broken = RestoreForm(posted(request), request.FILES or None), False
    if form.is_valid():
        given, path = form.cleaned_data, settings.DATA_FOLDER / "uploaded-backup.zip"
        with refusals_on(form):
            _store_piece(path, given["offset"] or 0, given["backup"])
            if given["more"]:
                return HttpResponse(status=204)
            try:
                made = _restore(path, despite_breaks=given["despite_breaks"])
            except restoring.BrokenChains as error:
                broken = True
                raise Unreadable(
                    f"Nothing was restored, as this backup holds damaged events ({error.first}). "
                    "Choose an earlier backup, or this one again with “Restore it as it is”."
                ) from None
            except CommandError as error:
                _require_empty()
                raise Unreadable(str(error)) from None
            enqueue_everything()
            messages.success(
                request,
                f"The backup of {made.day} {made:%B %Y, %H:%M} UTC is restored. Sign in as you did "
                "before, choose a folder for this computer’s backups, and print new scoring codes.",
            )
            return redirect("server")
    context = {"form": form, "broken": broken, "secret": secret, "piece_bytes": _PIECE_BYTES}
    return render(request, "owner/restore.html", context)


def _restore(upload: Path, *, despite_breaks: bool) -> datetime:
    """Restore `upload`, delete it, and return when it was made. Raises `CommandError`."""
    with tempfile.TemporaryDirectory(dir=upload.parent) as folder:
        try:
            # Out of the way of someone who tires of waiting, and sends it again.
            path = upload.rename(Path(folder) / upload.name)
        except OSError:
            raise Conflict("A restore is under way already. Wait, and then sign in.") from None
        with archive.opened(path, "That file") as backup:
            made = datetime.fromisoformat(backup.manifest.made_at)
        restoring.restore(path, name="That file", despite_breaks=despite_breaks)
    return made


def _require_empty() -> None:
    if restoring.holds_data():
        raise Conflict("This server already holds clubs or accounts, so nothing was restored.")


def _store_piece(path: Path, offset: int, piece: IO[bytes] | None) -> None:
    """Write `piece` at `offset`, dropping whatever followed, so that one can be sent again."""
    _require_empty()
    if not (piece or offset):
        raise Unreadable("Choose a file.", field="backup")
    try:
        path.touch(mode=0o600)
        if path.stat().st_size < offset:
            raise Conflict("Part of the file did not arrive. Choose it again.")
        with path.open("r+b") as out:
            out.truncate(out.seek(offset))
            if piece:
                shutil.copyfileobj(piece, out)
    except OSError as error:
        path.unlink(missing_ok=True)
        raise Conflict(f"Cannot write in {path.parent}: {error.strerror}.") from None
