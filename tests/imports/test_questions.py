"""What the importer asks, and what each answer does."""

from datetime import date

import pytest

from tests.imports.reading import brief, cases, read
from tests.imports.sheets import workbook

THREE = "Ada 2-1 Bram\nBram 1-0 Cleo\nCleo 0-3 Ada\n"
READ = "Ada 2-1 Bram | Bram 1-0 Cleo | Cleo 0-3 Ada"


@pytest.mark.parametrize(("content", "asked", "last"), cases("questions.txt"))
def test_what_could_change_a_result_is_asked(content, asked, last):
    """Each case has the line that is asked about, an answer, and the last match as then read."""
    line, answer = asked.split(", ")
    (question,) = read(content).problems
    assert (f"line {question.line}", answer in question.choices) == (line, True)
    assert brief(read(content, answers={question.question: answer})).split(" | ")[-1] == last


def test_one_answer_settles_every_line_like_it():
    content = "Home,Away,Score,Status\nAda,Bram,,inställd\nAda,Cleo,2-1,\nBram,Cleo,,INSTÄLLD"
    (question,) = read(content).problems
    assert question.lines == [2, 4]
    reading = read(content, answers={question.question: "postponed"})
    assert brief(reading) == "Ada postponed Bram | Ada 2-1 Cleo | Bram postponed Cleo"


def test_a_line_can_be_typed_again_or_emptied():
    content = f"{THREE}Ada two-one Bram\nwhoops"
    assert [problem.cell for problem in read(content).problems] == ["4", "5"]
    assert brief(read(content, answers={"4": "Ada 2-1 Bram", "5": ""})) == f"{READ} | Ada 2-1 Bram"


def test_every_line_and_column_is_accounted_for():
    reading = read(
        "Our league\nHome,Away,Score,HT,Venue,Mood\nAda,Bram,2-1,0-1,Attic,good\nTotal,,3"
    )
    assert [(each.line, each.reason) for each in reading.skipped] == [
        (1, "a title"),
        (4, "a note or a total"),
    ]
    assert [each.column for each in reading.passed_over] == ["D", "E", "F"]


def test_a_second_sheet_of_results_is_asked_about():
    book = workbook([["Ada 2-1 Bram"]], More=[["Cleo 1-0 Ada"]], Table=[["Name", "P", "Pts"]])
    (question,) = read(book).problems
    assert brief(read(book, answers={question.question: "ignore"})) == "Ada 2-1 Bram"
    assert brief(read(book, answers={question.question: "read"})) == "Ada 2-1 Bram | Cleo 1-0 Ada"


@pytest.mark.parametrize(
    ("season", "days", "years"),
    [
        ("2026-27", ["3 Nov", "5 Jan"], [2026, 2027]),
        ("2026/27", ["5 Jan", "2 Feb"], [2027, 2027]),
        ("Winter 2026", ["5 Jan", "1 Dec", "3 Nov"], [2027, 2026, 2026]),
        ("2026", ["3 Feb", "9 Jun", "3 Nov"], [2026, 2026, 2026]),
        ("Winter", ["1 Dec 2026", "5 Jan"], [2026, 2027]),
    ],
)
def test_a_date_with_no_year_takes_the_seasons(season, days, years):
    reading = read("\n".join(f"{day} Ada 2-1 Bram" for day in days), season=season)
    assert [row.day.year for row in reading.rows] == years
    assert "no year were put in" in reading.notes[0]


def test_a_weekday_that_does_not_fit_the_seasons_year_is_named():
    assert read("Tue 23 Mar Ada 2-1 Bram").rows[0].day == date(2027, 3, 23)
    assert "does not fit 2027" in brief(read("Mon 23 Mar Ada 2-1 Bram"))
