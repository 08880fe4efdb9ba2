#!/usr/bin/env python3
"""Sets Flickroll up in .venv and runs it. Needs only Python 3.11 or newer.

python3 run.py --demo    serve a simulated club
python3 run.py           serve your own club; takes --host and --port
python3 run.py test      run the tests; takes --quick, and pytest's arguments
python3 run.py COMMAND   any other `flickroll` command, such as `backup FILE`
"""

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def say(line: str) -> None:
    print(line, file=sys.stderr, flush=True)


def install(with_tests: bool) -> None:
    import tomllib

    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    wanted = project["dependencies"] + (project["optional-dependencies"]["dev"] * with_tests)
    pins = ROOT / "constraints.txt"
    fingerprint = hashlib.sha256(f"{wanted}{sys.version}".encode() + pins.read_bytes()).hexdigest()
    stamp = VENV / ("installed-for-tests" if with_tests else "installed")
    if PYTHON.exists() and stamp.exists() and stamp.read_text() == fingerprint:
        return

    if not (VENV / "made-by").exists() or (VENV / "made-by").read_text() != sys.version:
        say("Making a private Python environment in .venv ...")
        try:
            venv.create(VENV, with_pip=True, clear=True, symlinks=os.name != "nt")
        except (OSError, subprocess.CalledProcessError) as error:
            sys.exit(f"That failed: {error}\nOn Debian or Ubuntu, install python3-venv first.")
        (VENV / "made-by").write_text(sys.version)
    say("Installing what Flickroll needs. This takes a minute or two, the first time only ...")
    command = [str(PYTHON), "-m", "pip", "install", "--disable-pip-version-check", "-c", str(pins)]
    with subprocess.Popen(command + wanted, stdout=subprocess.PIPE, text=True) as pip:
        for line in pip.stdout or ():
            if line.startswith("Collecting"):
                say(f"  fetching {line.split()[1]}")
            elif line.startswith("Installing"):
                say("  unpacking them all")
    if pip.returncode:
        sys.exit("The installation failed. Check the internet connection, and run this again.")
    stamp.write_text(fingerprint)


def main() -> None:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit(f"Flickroll needs Python 3.11 or newer. This is {sys.version.split()[0]}.")
    arguments = sys.argv[1:]
    if arguments[:1] in (["-h"], ["--help"]):
        print(__doc__)
        return
    testing = arguments[:1] == ["test"]
    install(testing)
    if testing:
        os.chdir(ROOT)
        command = ["-m", "pytest", "-n", "auto", "--maxprocesses", "4", *arguments[1:]]
    else:
        serve = ["serve"] if not arguments or arguments[0].startswith("-") else []
        command = [str(ROOT / "manage.py"), *serve, *arguments]
    if os.name == "nt":  # where exec would hand the console back while the server still runs
        sys.exit(subprocess.call([str(PYTHON), *command]))
    os.execv(PYTHON, [str(PYTHON), *command])


if __name__ == "__main__":
    main()
