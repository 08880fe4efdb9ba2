"""What is most likely right is imported with a warning. What may not count is asked about."""

import io
from datetime import date

import pytest
from openpyxl import load_workbook
from openpyxl.comments import Comment

from games.registry import get_game
from imports.parser import Background, read_results
from imports.reading.years import SeasonDates
from tests.imports.reading import brief, read
from tests.imports.sheets import workbook

THREE = "Ada 2-1 Bram\nBram 1-0 Cleo\nCleo 0-3 Ada\n"
RESULTS = [["Date", "Home", "Away", "Score"], ["2027-03-23", "Ada", "Bram", "2-1"]]


@pytest.mark.parametrize(
    ("heading", "usual", "odd"),
    [
        ("Paid", "yes", "no"),
        ("League", "Seniors", "Juniors"),
        ("Notes", "", "Cleo now leads their series 5-1"),
    ],
)
def test_an_odd_cell_in_a_spare_column_is_a_warning_that_can_be_acted_on(heading, usual, odd):
    content = (
        f"Home,Away,Score,{heading}\nAda,Bram,2-1,{usual}\nCleo,Ada,1-0,{odd}\nDov,Ada,1-1,{usual}"
    )
    reading = read(content)
    assert brief(reading) == "Ada 2-1 Bram | Cleo 1-0 Ada | Dov 1-1 Ada"
    assert reading.notes[0].startswith("Line 3") and odd in reading.notes[0]
    answers = {reading.settled[0].question.question: "leave_out"}
    assert brief(read(content, answers=answers)) == "Ada 2-1 Bram | Dov 1-1 Ada"


@pytest.mark.parametrize(
    ("title", "rows"),
    [
        ("Last season", [RESULTS[0], ["", "Bram", "Ada", "5-0"]]),
        ("Sheet2", [RESULTS[0], ["2026-03-23", "Bram", "Ada", "5-0"]]),
        ("Juniors", [RESULTS[0], ["2027-03-23", "Eli", "Fay", "5-0"]]),
        ("Scorers", [["Player", "Goals"], ["Ada", 8], ["Bram", 3]]),
        ("Pairs", [["Player", "Partner", "Fee"], ["Ada", "Bram", 5]]),
        ("Records", [["Best win", "Ada", "9-0"], ["Worst loss", "Bram", "0-9"]]),
    ],
)
def test_a_sheet_that_is_not_of_this_table_is_a_warning(title, rows):
    reading = read(workbook(RESULTS, **{title: rows}))
    assert brief(reading) == "Ada 2-1 Bram 03-23"
    assert f"Passed over: “{title}”" in reading.notes[-1]


@pytest.mark.parametrize(
    "content",
    [
        "Home,Away,Score\nAda,Bram,2-1\nBram,Cleo,1-0\nCleo,Ada,0-3\nBram,Ada Marsh,1-1",
        THREE + "Ada Marsh 1-1 Bram",
        "Ada 2-1 Bram Voss\nCleo Lind 0-3 Ada\nBram Voss 1-1 Ada Marsh",
    ],
)
def test_a_second_ada_with_a_surname_is_a_player(content):
    assert "Ada Marsh" in brief(read(content)) and not read(content).problems


def test_a_longer_name_in_the_one_match_that_a_player_lacks_is_asked_about():
    (question,) = read(
        "Home,Away,Score\nAda,Bram,2-1\nBram,Cleo,1-0\nCleo,Ada Marsh,0-3\nAda,Dov,1-0"
    ).problems
    assert question.line == 4


def test_a_remark_may_quote_a_result():
    reading = read(THREE + "# Ada 5-0 Cleo was last year")
    assert (len(reading.rows), reading.problems, reading.notes[0][:6]) == (3, [], "Line 4")


def test_a_line_entered_twice_is_two_matches_and_a_warning():
    reading = read("2027-03-23 Ada 2-1 Bram\n" * 2)
    assert len(reading.rows) == 2 and "second match: line 2" in reading.notes[0]


@pytest.mark.parametrize(("comment", "asked"), [("Gus: should be 1-2", 1), ("Gus: what a game", 0)])
def test_a_comment_on_a_cell_is_read(comment, asked):
    book, out = load_workbook(io.BytesIO(workbook(RESULTS))), io.BytesIO()
    book.active["D2"].comment = Comment(comment, "Gus")
    book.save(out)
    reading = read(out.getvalue())
    assert (len(reading.problems), len(reading.passed_over)) == (asked, 1 - asked)


@pytest.mark.parametrize(("today", "asked"), [(25, 1), (31, 0), (1, 0)])
def test_a_nil_all_is_asked_about_if_no_other_score_is_dated_after_today(today, asked):
    background = Background(dates=SeasonDates(today=date(2027, 3, today)))
    content = "2027-03-23 Ada 2-1 Bram\n2027-03-30 Cleo 0-0 Ada"
    assert len(read_results(content, get_game("hockey"), background=background).problems) == asked


def test_a_score_dated_after_today_is_taken_with_a_warning():
    background = Background(dates=SeasonDates(today=date(2027, 3, 23)))
    content = "2027-03-23 Ada 2-1 Bram\n2072-03-23 Cleo 1-0 Ada\n2027-03-30 Bram v Cleo"
    reading = read_results(content, get_game("hockey"), background=background)
    assert (len(reading.rows), reading.problems) == (3, [])
    assert reading.ledger.notes == ["A score is dated after today, so check the date: line 2."]
