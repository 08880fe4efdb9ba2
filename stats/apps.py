from django.apps import AppConfig


class StatsConfig(AppConfig):
    name = "stats"

    def ready(self) -> None:
        from clubs.writing import written
        from stats.outdated import enqueue_outdated

        written.connect(enqueue_outdated)
