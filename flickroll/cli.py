"""The `flickroll` command."""

import gc
import os
import sys


def main() -> None:
    # At Python's own threshold, a fifth of a command's time goes on looking for garbage.
    gc.set_threshold(20_000)
    arguments = sys.argv[1:]
    # Each branch imports its own, so that `replay` needs no settings and does not wait for Django.
    if arguments[:1] == ["replay"]:
        from matches.logs import replay_files

        sys.exit(replay_files.main(arguments[1:]))
    _manage(arguments)


def _manage(arguments: list[str]) -> None:
    from django.core.exceptions import ImproperlyConfigured
    from django.core.management import execute_from_command_line

    from flickroll import environment

    os.environ["DJANGO_SETTINGS_MODULE"] = "flickroll.settings"
    if arguments[:1] == ["serve"] and "--demo" in arguments:
        environment.switch_to_demo()
    try:
        # Imported here so that a bad setting is reported alone, without a traceback.
        import flickroll.settings  # noqa: F401
    except ImproperlyConfigured as error:
        sys.exit(f"flickroll: {error}")
    execute_from_command_line(["flickroll", *arguments])
