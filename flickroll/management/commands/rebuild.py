import multiprocessing
import time
from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError
from rich.progress import Progress

from flickroll import rebuild_process
from flickroll.database import bring_up_to_date
from stats import jobs, worker
from stats.models import MatchStats
from stats.sweep import enqueue_everything


class Command(BaseCommand):
    help = "Compute every table and statistic again from the events. Play may go on meanwhile."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--workers", type=int, default=1, help="processes to share the work")

    def handle(self, *args: Any, workers: int, **options: Any) -> None:
        if not 1 <= workers <= 64:
            raise CommandError("--workers must be from 1 to 64.")
        spawn = multiprocessing.get_context("spawn")
        bring_up_to_date()
        enqueue_everything()
        others = [
            spawn.Process(target=rebuild_process.run, daemon=True) for _ in range(workers - 1)
        ]
        for other in others:
            other.start()
        self._work_until_done()
        for other in others:
            other.terminate()

        for problem in MatchStats.objects.exclude(problem="").values_list("problem", flat=True):
            self.stderr.write(problem)
        if failing := jobs.backlog()["failing"]:
            raise CommandError(f"{failing} jobs failed; the log above says why.")
        self.stdout.write(f"Rebuilt the statistics of {MatchStats.objects.count():,} matches.")

    def _work_until_done(self) -> None:
        # Matches in play keep asking for more, so they are not waited for.
        owed = jobs.pending().filter(failure="").exclude(jobs.IN_PLAY)
        with Progress(transient=True) as progress:
            total = owed.count()
            bar = progress.add_task("Rebuilding", total=total)
            while True:
                worked, left = worker.run_next(), owed.count()
                if not left:
                    return
                progress.update(bar, completed=total - left)
                if not worked:
                    time.sleep(0.05)
