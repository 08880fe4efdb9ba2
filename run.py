#!/usr/bin/env python3
"""Sets Flickroll up in .venv and runs it. Needs only Python 3.11 or newer.

python3 run.py --demo    serve a simulated club
python3 run.py           serve your own club; takes --host and --port
python3 run.py test      run the tests; takes --quick, and pytest's arguments
python3 run.py COMMAND   any other `flickroll` command, such as `backup FILE`
"""

import hashlib
import os
import platform
import re
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")

# What pip's output may hold, and what to say of it. The first that fits is the cause: pip reports
# that it found no version whenever it cannot reach the index, too.
CAUSES = (
    (r"No space left|Errno 28|not enough space|Disk quota", "The disk is full."),
    (
        r"Errno 13|Errno 30|WinError (?:5|32)\b",
        "A file in {venv} cannot be written. Stop any Flickroll that is running, "
        "or move this folder to one of your own.",
    ),
    (
        r"Failed building wheel|subprocess-exited-with-error|metadata-generation-failed",
        "{name} has no ready-made build for {python}, and building it here failed. "
        "A 64-bit Python from python.org, one release behind the newest, is likeliest to work.",
    ),
    (
        r"CERTIFICATE_VERIFY_FAILED",
        "The package index's certificate was refused. Check this computer's date, "
        "and whether the network has a sign-in page or a filter.",
    ),
    (r"ProxyError", "The proxy that this computer is set to use did not answer."),
    (
        r"NewConnectionError|NameResolutionError|ConnectTimeout|ReadTimeout|Connection broken"
        r"|Connection aborted|incomplete-download",
        "The package index cannot be reached. Check the internet connection.",
    ),
    (
        r"No matching distribution|ResolutionImpossible",
        "The package index lacks the version of {name} that is needed for {python}.",
    ),
)
LINES_SHOWN = 12


def say(line: str) -> None:
    print(line, file=sys.stderr, flush=True)


def explain(output: str) -> str:
    """Say why pip failed, from all that it printed, and show the end of that."""
    # The package that pip last spoke of is the one that it failed on.
    named = r"(?:^Collecting|building wheel for|distribution found for|\(constraint\)) ([\w.-]+)"
    name = ["A package", *re.findall(named, output, re.MULTILINE)][-1]
    python = f"Python {platform.python_version()} on {platform.system()} ({platform.machine()})"
    fitting = (words for sign, words in CAUSES if re.search(sign, output))
    cause = next(fitting, "Its last lines say why.").format(name=name, python=python, venv=VENV)
    ending = "".join(f"  {line[:200]}\n" for line in output.splitlines()[-LINES_SHOWN:])
    return f"pip ended with:\n{ending}\nThe installation failed. {cause}"


def run_pip(command: list[str]) -> None:
    """Run pip, showing its progress. Exits with the cause if it fails."""
    output = []
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, errors="replace"
    ) as pip:
        for line in pip.stdout or ():
            output.append(line)
            if line.startswith("Collecting"):
                say(f"  fetching {line.split()[1]}")
            elif line.startswith("Installing"):
                say("  unpacking them all")
    if pip.returncode:
        sys.exit(explain("".join(output)))


def install(with_tests: bool) -> None:
    import tomllib

    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    wanted = project["dependencies"] + (project["optional-dependencies"]["dev"] * with_tests)
    if not (with_tests or os.environ.get("DATABASE_URL")):  # SQLite needs no driver
        wanted = [line for line in wanted if not line.startswith("psycopg")]
    pins = ROOT / "constraints.txt"
    fingerprint = hashlib.sha256(f"{wanted}{sys.version}".encode() + pins.read_bytes()).hexdigest()
    stamp = VENV / ("installed-for-tests" if with_tests else "installed")
    if PYTHON.exists() and stamp.exists() and stamp.read_text() == fingerprint:
        return

    if not (VENV / "made-by").exists() or (VENV / "made-by").read_text() != sys.version:
        say("Making a private Python environment in .venv ...")
        try:
            venv.create(VENV, with_pip=True, clear=True, symlinks=os.name != "nt")
        except OSError as error:
            sys.exit(f"Cannot write {VENV}: {error.strerror or error}.")
        except subprocess.CalledProcessError as error:
            sys.exit(f"That failed: {error}\nOn Debian or Ubuntu, install python3-venv first.")
        (VENV / "made-by").write_text(sys.version)
    say("Installing what Flickroll needs. This takes a minute or two, the first time only ...")
    command = [str(PYTHON), "-m", "pip", "install", "--disable-pip-version-check", "-c", str(pins)]
    run_pip(command + wanted)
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
