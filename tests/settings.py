"""The real settings, in a throwaway data folder. `TEST_DATABASE_URL` chooses PostgreSQL."""

import atexit
import os
import shutil
import tempfile

os.environ["FLICKROLL_DATA"] = tempfile.mkdtemp(prefix="flickroll-tests-")
atexit.register(shutil.rmtree, os.environ["FLICKROLL_DATA"], ignore_errors=True)
os.environ["DATABASE_URL"] = os.environ.get("TEST_DATABASE_URL", "")
os.environ["REDIS_URL"] = ""
# Playwright runs an event loop in the test's thread, which Django takes for async code.
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "true"

from flickroll.settings import *  # noqa: E402, F403
from flickroll.settings import DATA_FOLDER, DATABASES  # noqa: E402

if not os.environ["DATABASE_URL"]:
    # On disk, as in real use, so that threads get connections of their own.
    DATABASES["default"]["TEST"] = {"NAME": str(DATA_FOLDER / "test.sqlite3")}
DATABASES["default"]["CONN_MAX_AGE"] = 0
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
# Otherwise every test client lists all the static files before its first request.
WHITENOISE_AUTOREFRESH = True
