from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError

from clubs.accounts import find_account
from clubs.owners import add_owner, owners
from flickroll.database import bring_up_to_date


class Command(BaseCommand):
    help = "Name the server's owners, after making USER one."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("user", metavar="USER", nargs="?")

    def handle(self, *args: Any, user: str | None, **options: Any) -> None:
        bring_up_to_date()
        if user is not None:
            account = find_account(user)
            if account is None or not account.is_active:
                raise CommandError(f"There is no account called {user}.")
            add_owner(account)
        names = ", ".join(owner.username for owner in owners())
        self.stdout.write(f"Owners: {names or 'none yet'}.")
