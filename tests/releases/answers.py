"""Asking a server what a release was asked, and reading its answers as plain values."""

import csv
import io
import json

import icalendar
import openpyxl
import requests

from tests.releases.comparing import differences, report
from tests.support.server import wait_until

# Links in answers are made from the Host header, so the server's port must stay out of it.
HOST = "club.test"


def visitor(token=None):
    session = requests.Session()
    session.trust_env = False
    session.headers["Host"] = HOST
    if token:
        session.headers["Authorization"] = f"Bearer {token}"
    return session


class Asker:
    """Asks questions such as "organiser seasons/1/table/": who asks, then a path of the API."""

    def __init__(self, server, tokens):
        self.url = server.url
        self.sessions = {who: visitor(token) for who, token in {"fan": None, **tokens}.items()}

    def send(self, who, method, path, **options):
        url = f"{self.url}/api/v1/{path}"
        return self.sessions[who].request(method, url, allow_redirects=False, timeout=60, **options)

    def write(self, path, who="organiser", method="POST", refused=False, **body):
        """A `file` in the body is text, and is uploaded."""
        if "file" in body:
            sent = {"files": {"file": ("results.csv", body.pop("file").encode())}, "data": body}
        else:
            sent = {"json": body}
        answer = self.send(who, method, path, **sent)
        assert answer.ok != refused, f"{method} {path}: {answer.status_code} {answer.text}"
        return answer.json() if answer.content else None

    def read(self, path, who="organiser"):
        """Waits while the answer itself says that it is out of date."""

        def fresh():
            answer = self.send(who, "GET", path)
            assert answer.status_code == 200, f"{path}: {answer.status_code} {answer.text}"
            return (body := answer.json()).get("up_to_date", True) and body

        return wait_until(fresh, f"{path} to be up to date")

    def ask(self, question):
        who, path = question.split(" ", 1)
        return _plain(self.send(who, "GET", path))

    def play_on(self, plays):
        """Each play is a list of steps: who, method, path, body, and what the answer must hold."""
        for what, steps in plays.items():
            for who, method, path, body, expected in steps:
                if method == "GET":
                    answer = self.read(path, who)
                else:
                    answer = self.write(path, who, method, "error" in expected, **body) or {}
                lines = [str(each) for each in differences(expected, answer)]
                assert not lines, report(lines, f"Playing on with {what}, {method} {path}:")

    def wait_for_workers(self):
        def idle():
            workers = self.sessions["fan"].get(f"{self.url}/healthz").json()["workers"]
            assert not workers["failing"], "a worker's job failed: see serve.log"
            return not workers["pending"]

        wait_until(idle, "the workers", seconds=120)


def signed_in(server, username, password):
    """A browser's session, by the sign-in page."""
    session, page = visitor(), f"{server.url}/account/sign-in/"
    csrf = session.get(page).cookies["csrftoken"]
    form = {"username": username, "password": password, "csrfmiddlewaretoken": csrf}
    answer = session.post(page, form, cookies={"csrftoken": csrf}, allow_redirects=False)
    assert answer.status_code == 302, f"{username} cannot sign in"
    session.headers["Cookie"] = f"sessionid={answer.cookies['sessionid']}"
    return session


def _plain(answer):
    if answer.is_redirect:
        return {"status": answer.status_code, "location": answer.headers["Location"]}
    kind = answer.headers["Content-Type"].partition(";")[0]
    body = _READERS.get(kind, bytes.decode)(answer.content)
    if not answer.ok and isinstance(body, dict):
        del body["error"]["message"]  # its wording is free to change
    elif answer.url.endswith("/clock/"):
        del body["now"]
    return {"status": answer.status_code, "type": kind, "body": body}


def _sheet(rows):
    """Cells go by their heading, so that a new column is a new key."""
    columns, *rows = rows or [[]]
    assert len(set(columns)) == len(columns), f"a heading is repeated in {columns}"
    return {"headings": columns, "rows": [dict(zip(columns, row, strict=True)) for row in rows]}


def _csv(content):
    return _sheet(list(csv.reader(io.StringIO(content.decode("utf-8-sig"), newline=""))))


def _workbook(content):
    def text(row):
        return ["" if cell is None else str(cell) for cell in row]

    sheets = openpyxl.load_workbook(io.BytesIO(content))
    return {sheet.title: _sheet([text(row) for row in sheet.values]) for sheet in sheets}


def _calendar(content):
    def properties(part):
        # DTSTAMP is the time of asking.
        return {key: str(part.content_line(key, part[key])) for key in part if key != "DTSTAMP"}

    calendar = icalendar.Calendar.from_ical(content)
    return properties(calendar) | {"events": [properties(e) for e in calendar.walk("VEVENT")]}


_READERS = {
    "application/json": json.loads,
    "text/csv": _csv,
    "text/calendar": _calendar,
    "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet": _workbook,
}
