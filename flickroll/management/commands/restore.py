from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, call_command

from flickroll.backups.restoring import restore
from flickroll.database import plain_errors


class Command(BaseCommand):
    help = "Check the backup FILE and load it, into SQLite or PostgreSQL. Stop the server first."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", metavar="FILE", type=Path)
        parser.add_argument(
            "--replace", action="store_true", help="replace what is there, after backing it up"
        )
        parser.add_argument(
            "--despite-breaks", action="store_true", help="accept broken hash chains"
        )

    @plain_errors()
    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        kept = restore(file, replace=options["replace"], despite_breaks=options["despite_breaks"])
        if kept:
            self.stdout.write(f"What was there before is in {kept}")
        self.stdout.write(f"Restored {file}. Scoring links have changed, so print them again.")
        call_command("rebuild", stdout=self.stdout)
