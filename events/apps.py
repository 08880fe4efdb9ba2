from django.apps import AppConfig
from django.db.models.signals import post_migrate

from events import triggers


class EventsConfig(AppConfig):
    name = "events"

    def ready(self) -> None:
        # A migration that rebuilds a table on SQLite drops its triggers without a word.
        post_migrate.connect(triggers.install_after_migrate, sender=self)
