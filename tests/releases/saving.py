"""Saving a release's club and answers. Each `tests/data/*/club/make.py` ends here."""

import json
import lzma
import sqlite3
import zipfile
from contextlib import closing

from tests.releases.answers import signed_in


def save(folder, server, asker, keys, questions, pages):
    """Writes all that `Release` reads into `folder`."""
    asker.wait_for_workers()
    browser = signed_in(server, "organiser", keys["passwords"]["organiser"])
    for page in pages:
        assert browser.get(server.url + page, allow_redirects=False).status_code == 200, page
    answers = {question: asker.ask(question) for question in questions}
    for name, value in {"answers": answers, "openapi": asker.read("schema/")}.items():
        text = json.dumps(value, indent=1, ensure_ascii=False)
        (folder / f"{name}.json.xz").write_bytes(lzma.compress(text.encode()))
    text = json.dumps(keys | {"pages": pages}, indent=1, ensure_ascii=False)
    (folder / "keys.json").write_text(text + "\n", "utf-8")

    server.stop()
    assert server.run("backup", folder / "backup.zip").returncode == 0
    with closing(sqlite3.connect(server.folder / "flickroll.sqlite3")) as database:
        database.execute("VACUUM")
    with zipfile.ZipFile(folder / "data.zip", "w", zipfile.ZIP_LZMA) as file:
        for name in ("flickroll.sqlite3", "secret-key"):
            file.write(server.folder / name, name)

    # Only now that all is saved: what later code is asked to do, the release must do too.
    server.start()
    asker.play_on(keys["play_on"])
