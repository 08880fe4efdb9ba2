"""What a chat shows for a link to a page: its Open Graph description, in the page's own words."""

from django.utils.text import Truncator

from dashboard.page import Node
from dashboard.trees import classes_of, components_in, props_of, text_in

# The parts of a page that sum it up, by their CSS class.
_SUMMARIES = {
    "lede",
    "match-facts",
    "scoreline",
    "shootout",
    "stat",
    "applied",
    "question",
    "headline",
    "verdict",
}
_MOST_LETTERS = 300


def description(content: Node, summary: str) -> str:
    """Who leads, or how a match stands. `content` is a page's, as plain values."""
    parts = list(components_in(content))
    said = [_sentence(part) for part in parts if _SUMMARIES.intersection(classes_of(part))]
    # First, as a chat cuts off the end.
    label = next((_sentence(part) for part in parts if _labels_the_page(part)), "")
    return Truncator(" ".join(dict.fromkeys(filter(None, [label, summary, *said])))).chars(
        _MOST_LETTERS
    )


def _labels_the_page(part: Node) -> bool:
    """Whether it is a badge of simulation, other than that of one match in a list."""
    return "simulated" in classes_of(part) and text_in(part) != "Simulated"


def _sentence(part: Node) -> str:
    listed = _children(part)
    if "scoreline" in classes_of(part):
        listed = [_children(each)[0] for each in listed]  # names, without what is under them
    pieces = [text for each in listed if not _is_aside(each) and (text := text_in(each).strip())]
    if "stat" in classes_of(part):
        text = ": ".join(pieces[:2])
    elif "applied" in classes_of(part):
        text = f"{pieces[0]} {' · '.join(pieces[1:])}" if pieces else ""
    else:
        text = (" · " if "match-facts" in classes_of(part) else " ").join(pieces)
    return text if not text or text.endswith(".") else f"{text}."


def _children(part: Node) -> list[Node]:
    children = props_of(part).get("children")
    return children if isinstance(children, list) else [children]


def _is_aside(node: Node) -> bool:
    """A link that leads on from the summary, or the label that is given once."""
    return "/vs/" in props_of(node).get("href", "") or _labels_the_page(node)
