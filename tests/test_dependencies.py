"""What is imported is declared, what is declared is used, and all of it is pinned."""

import subprocess
import sys
import tomllib

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from tests.support.needs import ROOT


def test_imports_and_declared_dependencies_agree():
    command = [sys.executable, "-m", "deptry", ".", "--no-ansi"]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


def test_every_dependency_is_pinned_within_its_bounds():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    pins = [Requirement(line) for line in (ROOT / "constraints.txt").read_text().splitlines()]
    extras = [line for lines in project["optional-dependencies"].values() for line in lines]
    for wanted in map(Requirement, project["dependencies"] + extras):
        name = canonicalize_name(wanted.name)
        versions = [
            spec.version
            for pin in pins
            if canonicalize_name(pin.name) == name
            for spec in pin.specifier
        ]
        assert versions, f"{name} is not in constraints.txt"
        # A bound for one platform is met by that platform's pin.
        held = any if wanted.marker else all
        assert held(version in wanted.specifier for version in versions), wanted
