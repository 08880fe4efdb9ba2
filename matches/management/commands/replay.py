"""Lists `replay` among the commands. The `flickroll` command itself runs it without Django."""

import sys
from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand

from matches.logs import replay_files


class Command(BaseCommand):
    help = replay_files.SUMMARY
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        replay_files.add_arguments(parser)

    def handle(self, files: list[str], json: bool, analysis: bool, **_: Any) -> None:
        sys.exit(replay_files.replay_files(files, as_json=json, analyse=analysis))
