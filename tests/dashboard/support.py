"""Reading the dashboard's pages without a browser."""

import json
import re

from tests.support.streams import messages_in

MARKUP = "<img src=x onerror=alert(1)>"


def page_at(client, address):
    response = client.get(address)
    assert response.status_code == 200, address
    return json.loads(re.search(r'id="first-page"[^>]*>(.*?)</script>', response.text)[1])


def components(node):
    if isinstance(node, list):
        for part in node:
            yield from components(part)
    elif isinstance(node, dict):
        yield node
        yield from components(node["props"].get("children"))


def text_of(node):
    if isinstance(node, dict):
        return text_of(node["content"] if "content" in node else node["props"].get("children"))
    if isinstance(node, list):
        return " ".join(" ".join(map(text_of, node)).split())
    return "" if node is None else str(node)


def links_in(node):
    return [part["props"]["href"] for part in components(node) if part["type"] == "A"]


def with_their_tabs(client, addresses):
    found = []
    for address in addresses:
        parts = components(page_at(client, address)["content"])
        strips = [part for part in parts if part["props"].get("className") == "tabs"]
        found += links_in(strips) or [address]
    return found


def ask_dash(client, address):
    """What a browser gets on following a link from another page of the dashboard."""
    body = {
        "output": "answer.data",
        "inputs": [{"id": "wanted", "property": "data", "value": address}],
    }
    response = client.post("/_dash/_dash-update-component", body, "application/json")
    return response.json()["response"]["answer"]["data"].get("page")


def poll(client, address, page=None, cursor=""):
    """One reading of a page's stream. `.news` has each event's data by name."""
    held = {"Last-Event-ID": f"{page['stamp'] if page else ''}:{cursor}"}
    response = client.get("/_dash/live/", {"address": address}, headers=held)
    messages = messages_in(response.text) if response.status_code == 200 else []
    response.news = {message.name: message.data for message in messages}
    return response
