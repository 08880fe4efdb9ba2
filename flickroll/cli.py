"""The `flickroll` command."""

import os
import sys

from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line

from flickroll import environment


def main() -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "flickroll.settings"
    arguments = sys.argv[1:]
    if arguments[:1] == ["serve"] and "--demo" in arguments:
        environment.switch_to_demo()
    try:
        # Imported here so that a bad setting is reported alone, without a traceback.
        import flickroll.settings  # noqa: F401
    except ImproperlyConfigured as error:
        sys.exit(f"flickroll: {error}")
    execute_from_command_line(["flickroll", *arguments])
