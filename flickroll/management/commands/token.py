from argparse import ArgumentParser
from typing import Any

from django.contrib.auth.models import User
from django.core.exceptions import ValidationError
from django.core.management import BaseCommand, CommandError

from clubs.accounts import find_account
from clubs.tokens import create_token
from clubs.writing import NO_CLUB, writing
from flickroll.database import bring_up_to_date


class Command(BaseCommand):
    help = "Print a new API token for USER, making the account if need be."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("user", metavar="USER")
        parser.add_argument("--admin", action="store_true", help="an organiser of every club")
        parser.add_argument("--read-only", action="store_true", help="it can change nothing")

    def handle(self, *args: Any, user: str, admin: bool, read_only: bool, **options: Any) -> None:
        bring_up_to_date()
        with writing(NO_CLUB):
            account = self._account(user, admin)
            secret = create_token(account, "From the command line", read_only=read_only)[1]
        self.stdout.write(secret)

    def _account(self, user: str, admin: bool) -> User:
        account = find_account(user)
        if account is None:
            account = User(username=user)
            account.set_unusable_password()
            try:
                account.full_clean()
            except ValidationError as error:
                raise CommandError(f"USER: {error.messages[0]}") from None
        account.is_superuser |= admin
        account.save()
        return account
