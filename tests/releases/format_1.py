"""Corrections to the first release that are no single value. No later release gets them."""

import re
from copy import deepcopy


def made_comparable(question, was, now, on_postgresql):
    """Format 1's answer and today's, less what is known to differ."""
    now = _in_released_order(question, _without_the_bully_foul(was, now))
    pair = [_without_what_scores_give(question, each) for each in (was, now)]
    # PostgreSQL sorts the keys of stored JSON, so there format 1 gave these in another order.
    is_sheet = all(each.get("type") == "text/csv" for each in pair)
    if on_postgresql and is_sheet and "export.csv" not in question:
        return _in_any_order(*pair)
    return pair


# Format 1 refused it, so `legal` has gained it. Every other option is where it was.
_BULLY_FOUL = {"type": "foul", "kind": "encroachment"}


def _without_the_bully_foul(was, now):
    bodies = [each.get("body") for each in (was, now)]
    if not all(isinstance(body, dict) and "legal" in body for body in bodies):
        return now
    offered, body = bodies[0]["legal"], bodies[1]
    legal = [each for each in body["legal"] if each in offered or each["event"] != _BULLY_FOUL]
    return now | {"body": body | {"legal": legal}}


# Lists that are now in the order in which their seasons were played, not made. They are compared
# in the order of their seasons' ids: the end of the question, the place, and the key of the id.
_REORDERED = [
    (" seasons/", "body.results", "id"),
    ("/stats/?game=hockey", "body.career.honours", "season"),
]


def _in_released_order(question, answer):
    for ending, place, key in _REORDERED:
        if question.endswith(ending):
            found = answer
            for name in place.split("."):
                found = (found or {}).get(name)
            if found:
                found.sort(key=lambda row: row[key])
    return answer


# Format 1 added these up from logged play alone, and so had no totals for a player without a log.
_GIVEN_BY_A_SCORE = ("goals", "behinds", "scoring_shots", "accuracy")


def _without_what_scores_give(question, answer):
    """The answer, less those figures where they are added up over matches."""
    if answer["status"] != 200 or not re.search(r" (clubs|seasons|players)/\d+/stats/", question):
        return answer
    answer = deepcopy(answer)
    body = answer["body"]
    if answer["type"] == "text/csv":
        logged_only = "/box.csv" in question and " players/" not in question
        body["rows"] = [
            {name: row[name] for name in row if name.split(".")[0] not in _GIVEN_BY_A_SCORE}
            for row in body["rows"]
            if row.get("counter", row.get("record")) not in _GIVEN_BY_A_SCORE
            and not (logged_only and row["matches"] == "0")
        ]
        return answer
    players = body.get("players", ())
    for totals in (body, body.get("totals", {}), body.get("everybody", {}), *players):
        for by_counter in (totals.get(name, {}) for name in ("box", "bests", "leaders")):
            for key in _GIVEN_BY_A_SCORE:
                by_counter.pop(key, None)
    return answer


def _in_any_order(was, now):
    """Two CSV answers, made to compare alike whatever the order of their rows and columns."""
    headings = was["body"]["headings"]

    def ordered(answer):
        sheet = answer["body"]
        rows = sorted(sheet["rows"], key=lambda row: [row.get(name, "") for name in headings])
        return answer | {"body": {"headings": dict.fromkeys(sheet["headings"]), "rows": rows}}

    return ordered(was), ordered(now)
