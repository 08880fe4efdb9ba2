"""A backup for an organiser who has no terminal."""

import tempfile

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.core.management import CommandError
from django.http import FileResponse, HttpRequest, HttpResponseBase
from django.shortcuts import redirect
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from clubs.owners import is_owner
from flickroll.backups import archive
from flickroll.backups.saving import write_to


@never_cache
@login_required
@require_POST
def download_backup(request: HttpRequest) -> HttpResponseBase:
    if not is_owner(request.user):
        raise PermissionDenied("A backup holds every club. Ask this server’s owner for one.")
    try:
        # The response closes the file, and that deletes it.
        file = tempfile.TemporaryFile(dir=settings.DATA_FOLDER)  # noqa: SIM115
        write_to(file)
        with archive.opened(file, "What was written") as written:
            written.read_back()
    except OSError as error:
        problem = f"Cannot write in {settings.DATA_FOLDER}: {error.strerror}."
    except CommandError as error:
        problem = str(error)
    else:
        file.seek(0)
        name = f"flickroll-{timezone.now():%Y-%m-%d}.zip"
        return FileResponse(file, as_attachment=True, filename=name)
    messages.error(request, f"No backup was made. {problem}")
    return redirect("server")
