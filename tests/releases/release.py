"""What was saved from each release, in `tests/data/*/club/`."""

import json
import lzma
import zipfile
from dataclasses import dataclass
from pathlib import Path

from tests.support.needs import ROOT


@dataclass(frozen=True)
class Release:
    folder: Path

    @property
    def name(self):
        return self.folder.parent.name

    @property
    def backup(self):
        return self.folder / "backup.zip"

    @property
    def keys(self):
        """The tokens, passwords and links that were handed out, and how play goes on."""
        return json.loads((self.folder / "keys.json").read_text("utf-8"))

    def saved(self, name):
        """`answers` or `openapi`. To read one yourself: `xz -dc answers.json.xz`."""
        return json.loads(lzma.decompress((self.folder / f"{name}.json.xz").read_bytes()))

    def unpack(self, into, only=None):
        """The data folder as the release left it, or `only` some of its files."""
        with zipfile.ZipFile(self.folder / "data.zip") as file:
            file.extractall(into, only)


RELEASES = [Release(folder) for folder in sorted(ROOT.glob("tests/data/*/club"))]
