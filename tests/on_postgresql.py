"""Runs the database tests again, on a throwaway PostgreSQL: `python -m tests.on_postgresql`."""

import os
import subprocess
import sys

from tests.support.needs import ROOT
from tests.support.services import PostgreSQL

if __name__ == "__main__":
    with PostgreSQL(durable=False) as database:
        command = [sys.executable, "-m", "pytest", "-n", "auto", "-m", "database", *sys.argv[1:]]
        environment = os.environ | {"TEST_DATABASE_URL": database.url}
        sys.exit(subprocess.call(command, env=environment, cwd=ROOT))
