"""Reading server-sent events, from a finished answer or from a real server."""

import json
from typing import Any, NamedTuple

import requests


class Message(NamedTuple):
    name: str
    id: str | None
    data: Any


def messages_in(text):
    found = []
    for block in text.split("\n\n"):
        fields = dict(line.partition(": ")[::2] for line in block.split("\n"))
        if "data" in fields:
            name = fields.get("event", "message")
            found.append(Message(name, fields.get("id"), json.loads(fields["data"])))
    return found


class Stream:
    """An open stream. A read fails after `patience`, before the server would look again anyway."""

    def __init__(self, url, patience=8, **headers):
        headers = {name.replace("_", "-"): str(value) for name, value in headers.items()}
        self.response = requests.get(url, headers=headers, stream=True, timeout=patience)
        assert self.response.status_code == 200, self.response.text
        self._messages = self._read()

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.response.close()

    def next(self, name="message"):
        return next(message for message in self._messages if message.name == name)

    def rest(self):
        """All that comes before the server ends the stream."""
        return list(self._messages)

    def _read(self):
        text = b""
        for chunk in self.response.iter_content(None):
            whole, _, text = (text + chunk).rpartition(b"\n\n")
            yield from messages_in(whole.decode())
