"""Runs Biome, `tsc --checkJs` and `node --test`: `npm install`, then `npm run check`.

Every file is checked but those that `biome.json` leaves out by name, which predate the checks.
Tests are the files `tests/**/*.test.js`.
"""

import json
import re
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
TOOLS = ROOT / "node_modules/.bin"


def exempt_files() -> set[str]:
    patterns = json.loads((ROOT / "biome.json").read_text())["files"]["includes"]
    return {each[1:] for each in patterns if each.startswith("!") and each.endswith(".js")}


def exemptions_exist() -> bool:
    gone = sorted(name for name in exempt_files() if not (ROOT / name).exists())
    for name in gone:
        print(f"{name} is gone, so take it out of biome.json")
    return not gone


def biome() -> bool:
    command = [TOOLS / "biome", "ci", "--error-on-warnings", "--no-errors-on-unmatched"]
    return subprocess.call(command, cwd=ROOT) == 0


def tsc() -> bool:
    # Django serves every app's static folder as one, so a file may import from another app's.
    options = {"rootDirs": [str(folder) for folder in ROOT.glob("*/static")]}
    with tempfile.TemporaryDirectory() as folder:
        project = Path(folder) / "tsconfig.json"
        extended = {"extends": str(ROOT / "tsconfig.json"), "compilerOptions": options}
        project.write_text(json.dumps(extended))
        command = [TOOLS / "tsc", "--project", project, "--pretty", "false"]
        done = subprocess.run(command, cwd=ROOT, stdout=subprocess.PIPE, text=True)
    # tsc checks whatever is imported, even if excluded, so old files' errors are dropped here.
    errors, exempt = re.findall(r"^\S.*(?:\n .*)*", done.stdout, re.MULTILINE), exempt_files()
    new = [error for error in errors if error.partition("(")[0] not in exempt]
    for error in new:
        print(error)
    return not new and (done.returncode == 0 or bool(errors))


def node_test() -> bool:
    tests = sorted(ROOT.glob("tests/**/*.test.js"))
    # Given no file, Node would go looking for some of its own.
    command = ["node", "--test", "--test-reporter", "spec", *tests]
    return not tests or subprocess.call(command, cwd=ROOT) == 0


if __name__ == "__main__":
    checks = exemptions_exist, biome, tsc, node_test
    failed = [check.__name__ for check in checks if not check()]
    sys.exit(f"JavaScript checks failed: {', '.join(failed)}" if failed else 0)
