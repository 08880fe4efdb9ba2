from importlib import import_module

from django.apps import AppConfig


class LeaguesConfig(AppConfig):
    name = "leagues"

    def ready(self) -> None:
        # Django looks for an app's models only in `leagues.models`.
        import_module("leagues.circuits.models")
        import_module("leagues.divisions.models")
