"""The only ways in which today's answers may differ from a release's: it got them wrong.

Copy the question and the place from the failure, and say what is right and why:

    Correction("format-1", "organiser seasons/3/", "body.champion", 3, "Cléo won the shoot-out")

`*` in a question or a place stands for anything. `now` is the right value, `ABSENT`, or a function
from the old value to the right one. A correction that no answer needs fails the test too.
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


CORRECTIONS: list[Correction] = []
