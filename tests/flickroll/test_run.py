"""A failed install says its true cause: real pip, with an index of our own on loopback."""

import io
import os
import sys
import tarfile
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest

import run
from tests.support.server import free_port

pytestmark = pytest.mark.slow

_UNBUILDABLE = {
    "pyproject.toml": '[build-system]\nrequires = []\nbuild-backend = "b"\nbackend-path = ["."]',
    "b.py": "def build_wheel(*given, **more):\n    raise SystemExit('No compiler was found')",
}


@pytest.fixture
def index(tmp_path):
    """It has `driver` built for another machine only, and `source` not built at all."""
    for name in ("driver", "source"):
        (tmp_path / name).mkdir()
    (tmp_path / "driver/driver-1.0-cp311-cp311-otheros_cpu.whl").touch()
    with tarfile.open(tmp_path / "source/source-1.0.tar.gz", "w:gz") as file:
        for name, text in _UNBUILDABLE.items():
            member = tarfile.TarInfo(f"source-1.0/{name}")
            member.size = len(text)
            file.addfile(member, io.BytesIO(text.encode()))
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/"
        server.shutdown()


@pytest.mark.parametrize(
    ("package", "reachable", "cause"),
    [
        ("driver", False, "The package index cannot be reached"),
        ("driver", True, "The package index lacks the version of driver that is needed for Python"),
        ("source", True, "source has no ready-made build for Python"),
    ],
)
def test_the_cause_is_named(index, tmp_path, monkeypatch, package, reachable, cause):
    for name in [name for name in os.environ if name.startswith("PIP_")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("PIP_CONFIG_FILE", os.devnull)
    (tmp_path / "pins").write_text(f"{package}==1.0")
    url = index if reachable else f"http://127.0.0.1:{free_port()}/"
    flags = ["--dry-run", "--no-cache-dir", "--disable-pip-version-check", "--retries", "1"]
    flags += ["--no-build-isolation", "--index-url", url, "-c", str(tmp_path / "pins")]
    with pytest.raises(SystemExit, match=f"The installation failed. {cause}"):
        run.run_pip([sys.executable, "-m", "pip", "install", *flags, f"{package}>=1"])


def test_a_cause_that_is_not_known_is_not_guessed():
    assert run.explain("ERROR: Something new").endswith("Its last lines say why.")
    assert run.explain("OSError: [Errno 28] No space left on device").endswith("The disk is full.")
