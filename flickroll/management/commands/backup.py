from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand

from flickroll import schema
from flickroll.backups import archive, saving
from flickroll.database import plain_errors


class Command(BaseCommand):
    help = "Write every club, account and match to FILE. The server may be running."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", metavar="FILE", type=Path)

    @plain_errors()
    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        schema.is_behind()  # refuses a newer release's data, of which we would miss some
        saved = saving.save(file)
        for each in saved.breaks:
            self.stderr.write(f"Warning: {each}. Keep your earlier backups.")
        tables = saved.manifest.tables
        matches, events = tables[archive.MATCHES].rows, tables[archive.EVENTS].rows
        self.stdout.write(f"Backed up to {file}. Matches: {matches:,}. Events: {events:,}.")
