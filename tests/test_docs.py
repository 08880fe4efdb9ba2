"""The docs' example runs, and their links lead somewhere."""

import os
import re
import subprocess
import sys

import pytest

from tests.support.needs import ROOT
from tests.support.server import Server

PAGES = [ROOT / "README.md", ROOT / "CONTRIBUTING.md", *sorted((ROOT / "docs").glob("*.md"))]
_FENCED = re.compile(r"^```(\w*)\n(.*?)^```", re.DOTALL | re.MULTILINE)


def prose_of(page):
    return _FENCED.sub("", page.read_text(encoding="utf-8"))


def anchors_of(page):
    headings = re.findall(r"^#+ (.*)", prose_of(page), re.MULTILINE)
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_the_api_example_prints_what_it_says(tmp_path):
    blocks = _FENCED.findall((ROOT / "docs/api.md").read_text(encoding="utf-8"))
    (script,) = (code for language, code in blocks if language == "python")
    with Server(tmp_path) as server:
        given = {"FLICKROLL_URL": server.url, "FLICKROLL_TOKEN": server.client().token}
        # Without site-packages: it claims to need only the standard library.
        command = [sys.executable, "-S", "-c", script]
        done = subprocess.run(command, env=os.environ | given, capture_output=True, text=True)
    assert done.stdout == script.rpartition("# ")[2], done.stderr


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_relative_link_resolves(page):
    broken = []
    for link in re.findall(r"\]\((?!\w+:)([^)\s]+)", prose_of(page)):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        if not target.exists() or (anchor and anchor not in anchors_of(target)):
            broken.append(link)
    assert broken == []


def test_the_readme_leads_to_every_page():
    readme = prose_of(PAGES[0])
    paths = (page.relative_to(ROOT).as_posix() for page in PAGES[1:])
    assert [path for path in paths if f"]({path})" not in readme] == []
