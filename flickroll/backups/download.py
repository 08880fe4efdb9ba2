"""A backup for an organiser who has no terminal."""

import tempfile

from django.conf import settings
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import FileResponse, HttpRequest
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from clubs.owners import is_owner
from flickroll.backups.saving import write_to


@never_cache
@login_required
@require_POST
def download_backup(request: HttpRequest) -> FileResponse:
    if not is_owner(request.user):
        raise PermissionDenied("A backup holds every club. Ask this server’s owner for one.")
    # The response closes the file, and that deletes it.
    file = tempfile.TemporaryFile(dir=settings.DATA_FOLDER)  # noqa: SIM115
    write_to(file)
    file.seek(0)
    name = f"flickroll-{timezone.now():%Y-%m-%d}.zip"
    return FileResponse(file, as_attachment=True, filename=name)
