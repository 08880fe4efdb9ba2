from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError
from waitress.server import create_server

from flickroll.database import bring_up_to_date
from flickroll.wsgi import application


class Command(BaseCommand):
    help = "Serve the API, the pages and the dashboard on one port."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 lets phones in")
        parser.add_argument("--port", type=int, default=8000)
        parser.add_argument("--demo", action="store_true", help="serve a simulated club")

    def handle(self, *args: Any, host: str, port: int, demo: bool, **options: Any) -> None:
        bring_up_to_date()
        try:
            server = create_server(application, host=host, port=port, threads=8)
        except (OSError, ValueError, OverflowError) as error:
            raise CommandError(f"Cannot listen on {host}, port {port}: {error}") from None
        self.stdout.write(f"Flickroll is at http://{host}:{port}/")
        server.run()
