"""Finding a page's forms, and posting them as a browser would."""

import json
from html.parser import HTMLParser
from urllib.parse import urlencode, urljoin

from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from clubs.members import create_invite
from clubs.passwords import create_reset_link
from tests.support.club import PASSWORD
from tests.support.routes import all_routes
from tests.support.writes import LOG, SHEET, WHEN

# What a person would type into an empty box, by its name or else its type.
TYPED = {"home": "2", "away": "1", "username": "newcomer", "password": PASSWORD, "number": "2"}
TYPED |= {"again": PASSWORD, "old_password": PASSWORD, "account": "organiser"}
TYPED |= {"date": WHEN[:10], "time": WHEN[11:], "datetime-local": WHEN, "played_on": "2020-03-03"}
TYPED |= {"names": "Esme\nFinn", "margin_cap": "5", "players": "Gus\nHal\nIda"}


class Forms(HTMLParser):
    """What each button of a page would post, with the empty boxes filled in."""

    def __init__(self, address, html, token=False):
        super().__init__()
        self.address, self.posts, self.action = address, [], None
        self.token = token
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        name, value, kind = given.get("name"), given.get("value") or "", given.get("type", "text")
        if tag == "form" and given.get("method") == "post":
            self.action, self.fields, self.buttons = given.get("action") or "", {}, []
        elif self.action is None or (name == "csrfmiddlewaretoken" and not self.token):
            return
        elif tag == "button":
            self.buttons.append((given.get("formaction"), {name: value} if name else {}))
        elif tag == "select":
            self.select = name
            # A tie-break can be chosen only once, and a place would need a new preview.
            if name.startswith(("tiebreak_", "place_")):
                self.fields[name] = [""]
        elif tag == "option" and value:
            if "selected" in given or self.select not in self.fields:
                # Two menus of players must not name the same one.
                taken = "selected" not in given and [value] in self.fields.values()
                self.fields |= {} if taken and value.isdigit() else {self.select: [value]}
        elif kind == "checkbox" and name == "seasons":  # a circuit cannot mix players and teams
            self.fields.setdefault(name, [value])
        elif kind == "checkbox":
            self.fields.setdefault(name, []).append(value or "on")
        elif kind == "file":
            self.fields[name] = [json.dumps(LOG).encode() if "/log/" in self.address else SHEET]
        elif tag in ("input", "textarea") and name:
            wanted = "required" in given or kind.startswith(("date", "time"))
            blank = TYPED.get(kind, "Something") if wanted else ""
            self.fields.setdefault(name, [value or TYPED.get(name, blank)])

    def handle_endtag(self, tag):
        if tag == "form" and self.action is not None:
            for action, button in self.buttons or [(None, {})]:
                address = urljoin(self.address, action or self.action).partition("#")[0]
                self.posts.append((address, self.fields | button))
            self.action = None


def encoded(fields):
    return urlencode(fields, doseq=True, errors="surrogatepass")


def post_form(client, fields, address, follow=True):
    listed = {name: [v] if isinstance(v, str) else v for name, v in fields.items()}
    if not any(isinstance(values[0], bytes) for values in listed.values()):
        kind = "application/x-www-form-urlencoded"
        return client.post(address, encoded(fields), kind, follow=follow)

    def part(value):
        if isinstance(value, bytes):
            return SimpleUploadedFile("upload", value)
        return value.encode(errors="surrogatepass")

    return client.post(address, {n: list(map(part, v)) for n, v in listed.items()}, follow=follow)


def pages(world, *more_views):
    """Of a season in play, of a finished one, and with any other ids."""
    ids = {"join": create_invite(world.organiser, world.club, "player")[1], "start": "wrong"}
    ids["reset"] = create_reset_link(world.watching, None)[1]
    routes = [r for r in all_routes() if not r.pattern.startswith(("api/", "^", "_dash/"))]
    views = [*list(world.views())[:2], *more_views]
    return list(dict.fromkeys(route.address(view | ids) for view in views for route in routes))


def signed_in(user):
    client = Client()
    client.force_login(user)
    return client
