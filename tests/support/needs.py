"""Programs and data that a test needs but a machine may lack."""

import os
import shutil
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
SHARED = ROOT.parent / "shared"


def need_program(what, *names):
    """The first of `names` that is installed. Without one the test skips, or fails under CI."""
    for name in names:
        if name and (path := shutil.which(str(name))):
            return path
    if os.environ.get("CI") == "true":
        pytest.fail(f"{what} is not installed, and CI may not skip for that")
    pytest.skip(f"{what} is not installed")


def need_shared(path):
    if not (SHARED / path).exists():
        pytest.skip(f"the outside data ../shared/{path} is not here")
    return SHARED / path
