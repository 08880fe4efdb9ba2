"""Flickroll installed outside its checkout."""

import re
import shutil
import subprocess
import sys
import sysconfig
import venv
from zipfile import ZipFile

import pytest
import requests

from tests.support.needs import ROOT, need_program
from tests.support.server import Server

pytestmark = pytest.mark.xdist_group("install")


def pip(*arguments):
    # Offline: the dependencies and the build backend are those of the tests' own environment.
    flags = "--quiet", "--no-deps", "--no-build-isolation", "--no-index", "--no-cache-dir"
    subprocess.run([sys.executable, "-m", "pip", *arguments, *flags], check=True)


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    pip("wheel", ROOT, "--wheel-dir", folder)
    return next(folder.glob("flickroll-*.whl"))


def from_git(folder):
    git = need_program("git", "git")
    ignore = shutil.ignore_patterns(
        ".git", ".venv", "node_modules", "*_cache", "__pycache__", ".hypothesis"
    )
    clone = shutil.copytree(ROOT, folder / "clone", ignore=ignore)
    author = "-c", "user.name=Test", "-c", "user.email=test@example.org"
    for command in (["init", "-q"], ["add", "-A"], [*author, "commit", "-qm", "Snapshot"]):
        subprocess.run([git, "-C", clone, *command], check=True)
    return f"git+{clone.as_uri()}"


def files_in(wheel):
    with ZipFile(wheel) as archive:
        return {each.filename: each.CRC for each in archive.infolist()}


def test_git_gives_the_same_files_as_the_checkout(tmp_path, wheel):
    pip("wheel", from_git(tmp_path), "--wheel-dir", tmp_path)
    assert files_in(tmp_path / wheel.name) == files_in(wheel)


@pytest.mark.skipif(sys.platform == "win32", reason="lays the environment out as on POSIX")
def test_the_demo_serves_its_pages_and_styles(tmp_path, new_page, wheel):
    home = tmp_path / "environment"
    venv.create(home, symlinks=True)
    packages = next(home.glob("lib/python*/site-packages"))
    (packages / "dependencies.pth").write_text(sysconfig.get_path("purelib"))
    pip("--python", home / "bin/python", "install", wheel)

    with Server(tmp_path / "data", "--demo", command=[home / "bin/flickroll"]) as server:
        page = new_page()
        page.goto(server.url)
        page.get_by_text("Ada Voss").first.wait_for()
        assert page.get_by_text(re.compile("simulated", re.I)).count()
        assert page.evaluate("getComputedStyle(document.body).getPropertyValue('--felt')")
        page.goto(f"{server.url}/account/sign-in/")
        page.fill("[name=username]", "demo")
        page.fill("[name=password]", re.search(r"password +(\w+)", server.output)[1])
        page.press("[name=password]", "Enter")
        page.wait_for_url("**/organise/**")
        assert page.errors == []

        token = re.search(r"flick_\S+", server.output)[0]
        command = re.search(r"^curl .*?'$", (ROOT / "README.md").read_text(), re.S | re.M)[0]
        answer = requests.post(
            server.url + re.search(r"/api/v1/\S+", command)[0],
            data=re.search(r"-d '(.*)'", command, re.S)[1],
            headers={"Authorization": f"Bearer {token}", "Content-Type": "application/json"},
        )
        assert (answer.status_code, answer.json()["due"]) == (201, "midfield")
