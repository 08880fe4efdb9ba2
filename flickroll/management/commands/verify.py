from contextlib import suppress
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.db import DatabaseError, connection

from flickroll.database import plain_errors
from flickroll.verifying import record_verdict, verify
from matches.models import Match


class Command(BaseCommand):
    help = "Check every match's hash chain, and that the database still guards the events."
    requires_system_checks = ()

    @plain_errors()
    def handle(self, *args: Any, **options: Any) -> None:
        if Match._meta.db_table not in connection.introspection.table_names():
            self.stdout.write("There is nothing to verify: this database is empty.")
            return
        problems, matches, events = verdict = verify()
        # The answer stands even if the database is a release behind, or its disk is full.
        with suppress(DatabaseError):
            record_verdict(verdict)
        for problem in problems:
            self.stdout.write(problem)
        if problems:
            raise CommandError(f"The store is not sound. Problems: {len(problems)}.")
        self.stdout.write(f"Every chain is sound. Matches: {matches:,}. Events: {events:,}.")
