"""The only ways in which today's answers may differ from a release's: it got them wrong.

Copy the question and the place from the failure, and say what is right and why:

    Correction("format-1", "organiser seasons/3/", "body.champion", 3, "Cléo won the shoot-out")

`*` in a question or a place stands for anything. `now` is the right value, `ABSENT`, or a function
from the old value to the right one. A correction that no answer needs fails the test too.
`format_1.py` has those of the first release that are no single value.
"""

import re
from typing import Any, NamedTuple

from tests.releases.comparing import differences


class Correction(NamedTuple):
    release: str
    question: str
    place: str
    now: Any
    why: str

    def explains(self, question, difference):
        if not (_matches(self.question, question) and _matches(self.place, difference.place)):
            return False
        right = self.now(difference.was) if callable(self.now) else self.now
        return not any(differences(right, difference.now))


def _matches(pattern, text):
    return re.fullmatch(".*".join(map(re.escape, pattern.split("*"))), text)


_APPENDED = "its shoot-out is now an event, appended by the upgrade"
_WON = "Cléo won the imported final's shoot-out"
_BY_FINALS = "imported finals give the title, and not the top of the table"
_SHOOTOUT = {"type": "shootout", "score": {"home": 3, "away": 4}}

CORRECTIONS: list[Correction] = [
    Correction("format-1", *each)
    for each in (
        *((f"* matches/{id}/*", "body.version", 3, _APPENDED) for id in (11, 16, 17, 30)),
        *(
            (f"* {listing}", f"body.results.{row}.version", 3, _APPENDED)
            for listing, rows in {
                "matches/": (9, 14, 15, 28),
                "seasons/1/matches/": (9,),
                "seasons/1/matches/?stage=finals": (3,),
                "seasons/3/matches/": (4, 5),
                "seasons/7/matches/": (0,),
            }.items()
            for row in rows
        ),
        ("* matches/*/*/", "body.results.2", {"seq": 3, "event": {"type": "shootout"}}, _APPENDED),
        ("* matches/1*/log/?as=json", "body.events.2", _SHOOTOUT, _APPENDED),
        ("* matches/1*/log/?as=notation", "body", lambda was: f"{was}shootout 3 - 4\n", _APPENDED),
        ("* matches/16/result/", "body.shootout", {"home": 2, "away": 4}, _APPENDED),
        ("* matches/17/result/", "body.shootout", _SHOOTOUT["score"], _APPENDED),
        ("* seasons/3/export.csv", "body.rows.4.shootout", "2 to 4", _APPENDED),
        ("* seasons/3/export.csv", "body.rows.5.shootout", "3 to 4", _APPENDED),
        ("* games/", "body.results.1.counters.0.meaning", "Goals scored.", "results count too"),
        ("* seasons/", "body.results.2.champion", 3, _WON),
        ("* players/2/stats/?game=hockey", "body.career.honours.1.honour", "top_of_table", _WON),
        ("* players/3/stats/?game=hockey", "body.career.honours.0", {"honour": "champion"}, _WON),
        *(
            (f"* seasons/{season}/forecast/", f"body.rows.{row}.{key}", now, _BY_FINALS)
            for season, champion in ((3, 3), (5, 1))
            for row, key, now in (
                *((0, "title", 0.0), (0, "title_status", "eliminated")),
                *((champion, "title", 1.0), (champion, "title_status", "clinched")),
            )
        ),
        ("* seasons/4/forecast/", "body.rows.0.title", 0.0, _BY_FINALS),
        ("* seasons/4/forecast/", "body.rows.*.title_status", None, _BY_FINALS),
    )
]
