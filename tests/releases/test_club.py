"""What each release stored opens whole, answers as it did, and can be played on.

Only the command and HTTP are used, as by a user. `-k folder` is the quickest third.
"""

from contextlib import ExitStack

import pytest

from tests.releases import format_1
from tests.releases.answers import Asker, signed_in
from tests.releases.comparing import differences, report
from tests.releases.corrections import CORRECTIONS
from tests.releases.release import RELEASES
from tests.support.server import Server
from tests.support.services import PostgreSQL


@pytest.mark.parametrize("way", ["folder", "backup", "backup-on-postgresql"])
@pytest.mark.parametrize("release", RELEASES, ids=lambda release: release.name)
def test_a_released_club_answers_as_it_did_and_plays_on(tmp_path, release, way):
    with ExitStack() as stack:
        url = stack.enter_context(PostgreSQL(durable=False)).url if "postgresql" in way else ""
        server = Server(tmp_path, DATABASE_URL=url)
        if way == "folder":
            release.unpack(tmp_path)
        else:
            release.unpack(tmp_path, only=["secret-key"])
            succeeds(server, "restore", release.backup)
        asker = Asker(stack.enter_context(server), release.keys["tokens"])
        saved = release.saved("answers")
        if way != "folder":
            saved = with_new_links(saved, asker)

        if lines := changed_answers(release, saved, asker, on_postgresql=bool(url)):
            heading = (
                f"Answers differ from those of {release.name}. If it was wrong, say so in "
                f"tests/releases/corrections.py. The server's log is {tmp_path}/serve.log."
            )
            pytest.fail(report(lines, heading), pytrace=False)
        if way == "folder":
            check_passwords_and_pages(release, server)
        asker.play_on(release.keys["play_on"])
        asker.wait_for_workers()
        succeeds(server, "verify")
        assert "Traceback" not in server.output, server.output


def succeeds(server, *command):
    done = server.run(*command)
    assert done.returncode == 0, done.stdout + done.stderr


def with_new_links(saved, asker):
    """A restore ends every scoring link. Hands out the new ones, and gives the other answers."""
    links = [question for question in saved if question.endswith("/scoring-link/")]
    for question in (each for each in links if saved[each]["status"] == 200):
        old, new = (each["body"]["key"] for each in (saved[question], asker.ask(question)))
        assert old != new
        for session in asker.sessions.values():
            if session.headers.get("Authorization") == f"Bearer {old}":
                session.headers["Authorization"] = f"Bearer {new}"
    return {question: answer for question, answer in saved.items() if question not in links}


def changed_answers(release, saved, asker, on_postgresql):
    # Old statistics may be computed again first, but then the answer has to say so.
    projected = [q for q, answer in saved.items() if "up_to_date" in answer.get("body", ())]
    now = {question: asker.ask(question) for question in projected}
    for question, answer in now.items():
        if answer["status"] == 200 and answer["body"].get("up_to_date") is False:
            answer["body"] = asker.read(*reversed(question.split(" ", 1)))
    asker.wait_for_workers()
    now |= {question: asker.ask(question) for question in saved if question not in now}

    corrections = [each for each in CORRECTIONS if each.release == release.name]
    lines, needed = [], []
    for question, answer in saved.items():
        pair, unexplained = (answer, now[question]), []
        if release.name == "format-1":
            pair = format_1.made_comparable(question, *pair, on_postgresql)
        for difference in differences(*pair):
            explaining = [each for each in corrections if each.explains(question, difference)]
            needed += explaining
            unexplained += [] if explaining else [difference]
        lines += [f"{question}  {difference}" for difference in unexplained[:3]]
    return lines + [f"No answer needs {each}" for each in corrections if each not in needed]


def check_passwords_and_pages(release, server):
    browsers = {
        who: signed_in(server, who, word) for who, word in release.keys["passwords"].items()
    }
    owns = {who: each.get(f"{server.url}/organise/server/").ok for who, each in browsers.items()}
    assert [who for who in owns if owns[who]] == release.keys.get("owners", ["organiser"])
    for page in release.keys["pages"]:
        answer = browsers["organiser"].get(server.url + page)
        assert answer.status_code == 200, page
        assert "sign-in" not in answer.url, page
