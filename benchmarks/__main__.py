"""Measures each piece of work beside its peer, and says whether the target holds."""

import argparse
import os
import platform
import tempfile
from importlib import import_module
from pathlib import Path

import django

MEASUREMENTS = {
    "replay": "store:replay",
    "bulk": "store:bulk",
    "http": "appends:over_http",
    "long": "appends:late_in_a_match",
    "swiss": "tournaments:pairing_a_swiss",
    "open": "tournaments:a_result_in_an_open",
    "scale": "scale:at_ten_times_the_size",
    "explore": "explore:at_ten_times_the_plays",
    "room": "live:beside_the_release",
    "waiting": "waiting:on_sqlite",
    "waiting-postgresql": "waiting:on_postgresql",
    "waiting-taps": "waiting_taps:with_one_web_process_and_two",
    "website": "website:beside_a_scorer",
    "phone": "phone:on_a_slow_phone",
}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("names", nargs="*", help=f"any of {', '.join(MEASUREMENTS)}; else all")
    names = parser.parse_args().names or list(MEASUREMENTS)
    if unknown := set(names) - set(MEASUREMENTS):
        parser.error(f"there is no measurement called {unknown.pop()}")

    with tempfile.TemporaryDirectory(prefix="flickroll-benchmarks-") as folder:
        os.environ.update(FLICKROLL_DATA=folder, DATABASE_URL="", REDIS_URL="")
        os.environ["DJANGO_SETTINGS_MODULE"] = "flickroll.settings"
        django.setup()
        import_module("flickroll.database").bring_up_to_date()
        print(f"Python {platform.python_version()}, {os.cpu_count()} cores, {platform.machine()}")
        print("\n| work | Flickroll | beside | ratio | target | holds |\n" + "| --- " * 6 + "|")
        for name in names:
            module, function = MEASUREMENTS[name].split(":")
            for line in getattr(import_module(f"benchmarks.{module}"), function)(Path(folder)):
                print(line, flush=True)


if __name__ == "__main__":
    main()
