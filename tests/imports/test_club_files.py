"""Small files as clubs keep them, each with the matches that it holds."""

import json

import pytest

from games.registry import get_game
from imports.parser import Background, Choices, read_results
from imports.reading.years import SeasonDates
from tests.support.needs import ROOT

FOLDER = ROOT / "tests" / "data" / "results-files"
# The answer to each file's one question. Every other file is read without any.
ANSWERS = {"score-with-suffix": "ignore"}


def as_expected(row):
    awarded = {"away_forfeit": (3, 0), "home_forfeit": (0, 3)}.get(row.status)
    return [row.home, row.away, *(awarded or row.points)]


@pytest.mark.parametrize("name", sorted(path.name for path in FOLDER.iterdir()))
def test_a_clubs_file_gives_its_matches(name):
    expected = json.loads((FOLDER / name / "expected.json").read_text("utf-8"))
    data = next((FOLDER / name).glob("input.*")).read_bytes()
    game, background = get_game(expected["game"]), Background(dates=SeasonDates("2027"))
    reading = read_results(data, game, background=background)
    if name in ANSWERS:
        (question,) = reading.problems
        assert expected["question_is_right"]
        choices = Choices(answers={question.question: ANSWERS[name]})
        reading = read_results(data, game, choices=choices, background=background)

    assert reading.problems == []
    played = [row for row in reading.rows if row.status not in ("scheduled", "postponed")]
    assert [as_expected(row) for row in played if not row.finals] == expected["matches"]
    assert [as_expected(row) for row in played if row.finals] == expected.get("finals", [])
    assert len(reading.rows) - len(played) == expected["unplayed"]
