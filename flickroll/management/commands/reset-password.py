from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.urls import reverse

from clubs.accounts import find_account
from clubs.passwords import RESET_HOURS, create_reset_link
from flickroll.database import bring_up_to_date


class Command(BaseCommand):
    help = "Print a link with which USER chooses a new password."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("user", metavar="USER")
        usual = settings.PUBLIC_URL or "http://127.0.0.1:8000"
        parser.add_argument("--url", default=usual, help="the server's address (%(default)s)")

    def handle(self, *args: Any, user: str, url: str, **options: Any) -> None:
        bring_up_to_date()
        account = find_account(user)
        if account is None or not account.is_active:
            raise CommandError(f"There is no account called {user}.")
        _, secret = create_reset_link(account, made_by=None)
        self.stdout.write(f"This link works once, within {RESET_HOURS} hours:")
        self.stdout.write(url.rstrip("/") + reverse("reset-password", args=[secret]))
