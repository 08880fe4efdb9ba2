import gc

import pytest
from django.db.backends.base.operations import BaseDatabaseOperations
from hypothesis import HealthCheck, settings

from tests.support.browser import browser, new_page  # noqa: F401
from tests.support.club import api, club, organiser, players  # noqa: F401
from tests.support.database import drop_triggers
from tests.support.slow import is_slow

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True, scope="session")
def _flush_past_the_triggers():
    """Django empties every table after a test that commits, and then puts the triggers back."""
    flush = BaseDatabaseOperations.execute_sql_flush

    def flush_unguarded(self, statements):
        drop_triggers()
        flush(self, statements)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(BaseDatabaseOperations, "execute_sql_flush", flush_unguarded)
        yield


def pytest_addoption(parser):
    parser.addoption("--quick", action="store_true", help="leave out the tests marked `slow`")


def pytest_configure(config):
    gc.set_threshold(20_000)  # as the `flickroll` command does
    if config.option.quick:
        config.option.markexpr = f"({config.option.markexpr or 'not slow'}) and not slow"


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        uses = set(item.fixturenames)
        if (uses & {"db", "transactional_db"} or item.get_closest_marker("django_db")) and not (
            uses & {"browser"}
        ):
            item.add_marker(pytest.mark.database)
        if is_slow(item):
            item.add_marker(pytest.mark.slow)


def pytest_collection_finish():
    # All that is imported stays to the end, so the garbage collector need not go through it again.
    gc.collect()
    gc.freeze()
