from typing import Any

from django.core.management import BaseCommand, CommandError
from django.db import connection

from events import store, triggers
from events.chain import Head, find_breaks
from flickroll.database import plain_errors
from matches.models import Match


class Command(BaseCommand):
    help = "Check every match's hash chain, and that the database still guards the events."
    requires_system_checks = ()

    @plain_errors()
    def handle(self, *args: Any, **options: Any) -> None:
        if Match._meta.db_table not in connection.introspection.table_names():
            self.stdout.write("There is nothing to verify: this database is empty.")
            return
        found = Match.objects.values_list("id", "version", "head")
        heads = {pk: Head(version, head) for pk, version, head in found}
        problems = [str(each) for each in find_breaks(store.every_row(), heads)]
        problems += [
            f"the trigger {name} is missing; `flickroll migrate` puts it back"
            for name in triggers.missing(connection)
        ]
        for problem in problems:
            self.stdout.write(problem)
        if problems:
            raise CommandError(f"The store is not sound. Problems: {len(problems)}.")
        events = sum(head.version for head in heads.values())
        self.stdout.write(f"Every chain is sound. Matches: {len(heads):,}. Events: {events:,}.")
