from django.apps import AppConfig


class FlickrollConfig(AppConfig):
    name = "flickroll"

    def ready(self) -> None:
        # Any process that writes may nudge the workers, and must do so through our app.
        import flickroll.celery  # noqa: F401
