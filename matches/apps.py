from django.apps import AppConfig


class MatchesConfig(AppConfig):
    name = "matches"

    def ready(self) -> None:
        import matches.people  # noqa: F401  (connects its receivers)
