import io
import re
import zipfile
from datetime import UTC, date, datetime, time

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from basics.refusal import Refusal, TooLarge, Unreadable
from games.registry import get_game
from imports import limits
from imports.parser import Choices, read_results
from tests.games.pennies import GAME as PENNIES
from tests.imports.sheets import PLAIN, workbook
from tests.support.needs import ROOT


def read(content, game="hockey", order="day_first", **choices):
    data = content.encode() if isinstance(content, str) else content
    return read_results(data, get_game(game), order, Choices(**choices))


def results(reading):
    assert reading.problems == []
    return [
        (row.home, row.away, *(row.score[side]["points"] for side in ("home", "away")))
        if row.score
        else (row.home, row.away, row.status)
        for row in reading.rows
    ]


def problems(reading):
    return {problem.line: problem.message for problem in reading.problems}


TWO = [("Ada", "Bram", 2, 1), ("Zoë", "Ada", 0, 0)]


@pytest.mark.parametrize(
    "content",
    [
        f"{PLAIN}\n2027-03-23,Ada,Bram,2,1\n2027-03-30,Zoë,Ada,0,0",
        "sep=;\nHome;Away;Home Score;Away Score\nAda;Bram;2,0;1,0\nZoë;Ada;0,0;0,0\n",
        "HOMETEAM\tAWAYTEAM\tFTHG\tFTAG\tHTHG\tHTAG\nAda\tBram\t2\t1\t1\t1\nZoë\tAda\t0\t0\t0\t0",
        "Team 1,FT,HT,Team 2\nAda,2–1,0-1,Bram\nZoë,0 - 0,0-0,Ada",
        "home,visitor,hgoal,vgoal,result\nAda,Bram,2.0,1.0,H\nZoë,Ada,0.0,0.0,D",
        "Player,Score,Player,Score\nAda,2,Bram,1\nZoë,0,Ada,0",
        "Home,,,Away\nAda,2,1,Bram\nZoë,0,0,Ada",
        "Home,Away,H,A\nAda,Bram,2,1\nZoë,Ada,0,0",
        "Away,Home,Away goals,Home goals,Home pts,Away pts\nBram,Ada,1,2,3,0\nAda,Zoë,0,0,1,1",
        "| Home | Score | Away |\n|---|---|---|\n| Ada | 2:1 | Bram |\n| Zoë | 0:0 | Ada |",
        "Home   Away   Score\nAda    Bram   2-1\nZoë    Ada    0-0",
        f"Winter league, 2026-27\n\n,,,,\n{PLAIN}\n\n, Ada , Bram ,2,1\n{PLAIN}\n,Zoë,Ada,0,0\n"
        "Total,,,2,1\nExported 23/03/2027 by the secretary",
        "2027-03-23,Ada,Bram,2,1\n2027-03-30,Zoë,Ada,0,0",
        "1,Ada,2,1,Bram\n2,Zoë,0,0,Ada",
        "Ada,Bram,２,１\nZoë,Ada,0,0",
        "Ada,2-1,Bram\nBram,,Bye\nZoë,0-0,Ada",
        "Ada 2-1 Bram\nZoe\u0308\xa00 – 0  Ada",
        "Season 2026-27 results\nRound 1\n- Ada 2, Bram 1\nBye: Zoë\nRound 2\n2. Zoë 0 Ada 0\n",
        "Tue 23 Mar 2027, Ada v Bram 2-1\nZoë 0-0 Ada (30/03/2027)",
        "Ada\t2 - 1\tBram\nZoë\t0 - 0\tAda",
        workbook(
            [
                ["Results"],
                [],
                ["Home", "Away", "Score"],
                ["Ada", "Bram", "2-1"],
                ["Zoë", "Ada", "0-0"],
            ]
        ),
        workbook([["Ada 2-1 Bram"], ["Zoë 0-0 Ada"]]),
        workbook([["Table"], ["Ada", 4]], Results=[["Ada", "Bram", 2, 1], ["Zoë", "Ada", 0, 0]]),
    ],
    ids=lambda content: content[:30] if isinstance(content, str) else "workbook",
)
def test_the_same_results_however_they_are_laid_out(content):
    assert results(read(content)) == TWO


def test_names_may_hold_digits_commas_and_words_that_begin_footers():
    table = f'{PLAIN}\n,"Voss, Ada",Total Hockey,2,1\n,Page,Schalke 04,1,0'
    assert results(read(table)) == [
        ("Voss, Ada", "Total Hockey", 2, 1),
        ("Page", "Schalke 04", 1, 0),
    ]
    assert results(read("Wapping W1 2-5 1860 Munich")) == [("Wapping W1", "1860 Munich", 2, 5)]


@pytest.mark.parametrize(
    ("text", "clock"),
    [
        ("2015-08-21", None),
        ("2015/8/21 19:20", time(19, 20)),
        ("2015-08-21T18:20:00Z", time(18, 20, tzinfo=UTC)),
        ("2015-08-21 00:00:00", None),
        ("Fri Aug 21 2015", None),
        ('"Friday, 21st August 2015 7:30 pm"', time(19, 30)),
        ("21-AUG-15", None),
        ("21/08/15", None),
        ("8/21/2015 20:00", time(20)),
        ("21.08.2015", None),
        ("20150821", None),
        ("42237", None),
        ("42237.8125", time(19, 30)),
    ],
)
def test_date_spellings(text, clock):
    (row,) = read(f"{PLAIN}\n{text},Ada,Bram,2,1").rows
    assert (row.day, row.clock) == (date(2015, 8, 21), clock)


def test_day_or_month_first_is_settled_by_the_file_and_else_by_the_club():
    unsettled = f"{PLAIN}\n03/04/2027,Ada,Bram,2,1\n"
    assert read(unsettled).rows[0].day == date(2027, 4, 3)
    american = read(unsettled, order="month_first")
    assert american.rows[0].day == date(2027, 3, 4)
    assert "month first, by the club's setting" in american.notes[0]
    settled = read(f"{unsettled}03/23/2027,Ada,Cleo,2,1")
    assert settled.rows[0].day == date(2027, 3, 4)
    assert "as the file shows" in settled.notes[0]


def test_every_bad_line_is_named():
    found = problems(
        read(
            f"{PLAIN}\n03.04.2027,Ada,Bram,2,1\n31.02.2027,Ada,Cleo,2,1\n\n,Ada,,2,1\n,Ada,Dov,2,\n"
            ",Ada,Dov,two,1\n,Ada,Dov,-1,1\n,Ada,Dov,1.5,1\n,Ada,Dov,99999999,1\n,#REF!,Dov,1,1\n"
            ",Voss, Ada,Dov,1,1\n2027-01-01;Ada;Dov;1;1\n13/01/2027,Ada,Dov,1,1\n"
            "01/13/2027,Ada,Dov,1,1\n01/01/0001,Ada,Dov,1,1\nSat Aug 9,Ada,Dov,1,1"
        )
    )
    assert list(found) == [3, 5, 6, 7, 8, 9, 10, 11, 12, 13, 15, 16, 17]
    assert "“31.02.2027” is not a day in the calendar" in found[3]
    assert "more cells than the header" in found[12]
    assert "day first" in found[15]


@pytest.mark.parametrize("bad", ["Ada beat Cleo", "Ada 2-x Cleo", "Ada 2-1", "Ada v Cleo 2-"])
def test_a_typed_line_that_is_no_match_is_named(bad):
    assert list(problems(read(f"Ada 2-1 Bram\n{bad}\nBram 0-0 Cleo"))) == [2]
    assert list(problems(read(f"Ada 2-1 Bram\nBram 0-0 Cleo\n{bad}"))) == [3]


def test_finals_byes_blanks_and_forfeits():
    reading = read(
        "Round,Home,Score,Away\nR1,Ada,2-1,Bram\n1,Cleo,,BYE\n2,Ada,,Cleo\n2,Bram,P-P,Dov\n"
        "3,Ada,away forfeit,Dov\nSemi Final 1,Ada,2-2 (4-3 pens),Bram\nThe big one,Ada,1-0,Cleo"
    )
    assert [(row.round, row.finals, row.status, row.shootout) for row in reading.rows] == [
        (1, None, "played", None),
        (2, None, "scheduled", None),
        (2, None, "postponed", None),
        (3, None, "away_forfeit", None),
        (None, "Semi Final 1", "played", (4, 3)),
        (None, "The big one", "played", None),
    ]
    assert [(skipped.line, skipped.reason) for skipped in reading.skipped] == [(3, "a bye")]


def test_headings_give_typed_lines_their_round_and_date():
    reading = read("Round 2 - 23/03/2027\nAda 2-1 Bram\nGrand final\n30 March 2027\nAda 1-0 Cleo")
    assert [(row.round, row.finals, row.day) for row in reading.rows] == [
        (2, None, date(2027, 3, 23)),
        (None, "Grand final", date(2027, 3, 30)),
    ]


@pytest.mark.parametrize(
    "content",
    [
        f"{PLAIN}\n,Ada,Bram,12.10,9.6",
        f"{PLAIN}\n,Ada,Bram,12.10 (82),60",
        "home;away;home_score;away_score\nAda;Bram;12,10;9,6",
        "Home,Away,Home Goals,Home Behinds,Away Goals,Away Behinds\nAda,Bram,12.0,10.0,9,6",
        "Home Team,Away Team,Result\nAda,Bram,82 - 60",
        "Ada 12.10 (82) def. Bram 9.6 (60)",
        "Ada 12.10-9.6 Bram",
        workbook(
            [
                ["home", "away", "home score", "away score", "home points", "away points"],
                ["Ada", "Bram", 12.1, 10, 82, 60],
            ]
        ),
    ],
    ids=range(8),
)
def test_footy_scores(content):
    assert results(read(content, "footy")) == [("Ada", "Bram", 82, 60)]


def test_a_footy_score_in_a_numeric_cell_is_a_question():
    book = workbook(
        [PLAIN.split(","), [None, "Ada", "Bram", 12.1, 9.15], [None, "Ada", "Cleo", 9.15, 7]]
    )
    asked = [(problem.cell, problem.choices) for problem in read(book, "footy").problems]
    assert asked == [("D2", ("12.1", "12.10")), ("E3", ("7", "7.0"))]
    answered = read(book, "footy", answers={"D2": "12.10", "E3": "7.0"})
    assert results(answered) == [("Ada", "Bram", 82, 69), ("Ada", "Cleo", 69, 42)]


def test_text_that_may_have_lost_a_zero_is_read_as_written_with_a_warning():
    reading = read(f"{PLAIN}\n,Ada,Bram,12.1,9.6", "footy")
    assert results(reading) == [("Ada", "Bram", 73, 60)]
    assert "12.10 into 12.1" in reading.notes[0]


@pytest.mark.parametrize("header", ["", "Team 1,Team 2,Score 1,Score 2\n"])
def test_players_may_be_named_like_headings(header):
    assert results(read(f"{header}Team 1,Team 2,3,0")) == [("Team 1", "Team 2", 3, 0)]
    assert results(read("Team 1 v Team 2")) == [("Team 1", "Team 2", "scheduled")]


def test_a_total_that_contradicts_its_score_is_named():
    assert list(problems(read(f"{PLAIN}\n,Ada,Bram,12.10 (80),9.6", "footy"))) == [2]


@pytest.mark.parametrize(
    "content",
    [
        workbook([["Home", "Score", "Away"], ["Ada", datetime(2027, 1, 3), "Bram"]]),  # noqa: DTZ001
        workbook([["Home", "Score", "Away"], ["Ada", time(3, 1), "Bram"]]),
        "Home,Score,Away\nAda,03-Jan,Bram",
        "Home,Score,Away\nAda,03/01/2027,Bram",
        "Home,Score,Away\nAda,46390,Bram",
    ],
    ids=range(5),
)
def test_a_score_turned_into_a_date_is_named_as_that(content):
    assert "turned this score into a date" in problems(read(content))[2]


def test_a_formula_without_a_value_is_not_taken_for_an_unplayed_match():
    book = workbook([PLAIN.split(","), [None, "Ada", "Bram", "=1+1", "=0+1"]])
    assert "formula" in problems(read(book))[2]


def test_columns_that_cannot_be_told_are_mapped_by_the_user():
    content = "Home,Away,Shots,Tally,Theirs\nAda,Bram,9,2,1\nZoë,Ada,4,0,0"
    assert read(content).needs_mapping
    columns = {"home": "home", "away": "2", "home_score": "D", "away_score": "Theirs"}
    assert results(read(content, columns=columns)) == TWO
    with pytest.raises(Unreadable, match="no column “Nope”"):
        read(content, columns=columns | {"date": "Nope"})


def test_another_games_file_is_refused():
    with pytest.raises(Unreadable, match="goals and behinds"):
        read("home,away,home_goals,home_behinds,away_goals,away_behinds\nAda,Bram,1,2,3,4")


def test_a_third_game_needs_nothing_of_its_own():
    assert results(read_results(b"Ada 2-1 Bram", PENNIES)) == TWO[:1]


def zip_bomb():
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/worksheets/sheet1.xml", bytes(limits.UNPACKED_BYTES + 1))
    return out.getvalue()


@pytest.mark.parametrize(
    ("make", "refusal", "cause"),
    [
        (lambda: b"x" * (limits.FILE_BYTES + 1), TooLarge, "5 MB"),
        (lambda: b"Ada 2-1 Bram\n" * (limits.LINES + 1), TooLarge, "5,000 lines"),
        (lambda: b"x" * (limits.LINE_LENGTH + 1), TooLarge, "Line 1 is longer"),
        (zip_bomb, TooLarge, "unpack"),
        (lambda: workbook([["Ada"]])[:-40], Unreadable, "damaged"),
        (lambda: b"\xd0\xcf\x11\xe0", Unreadable, "old Excel"),
        (lambda: b" \r\n", Unreadable, "empty"),
        (lambda: f'{PLAIN}\n,"Ada,Bram,1,0\n,Ada,Cleo,1,0\n'.encode(), Unreadable, "Line 2 opens"),
    ],
)
def test_a_file_that_cannot_be_read_is_refused_with_the_cause(make, refusal, cause):
    with pytest.raises(refusal, match=cause):
        read(make())


PIECES = [
    *PLAIN.split(","),
    "score",
    "round",
    "Ada",
    "Bye",
    "2",
    "12.1",
    "3-1",
    "1/2/27",
    "w/o",
    "²",
]


@settings(max_examples=300)
@given(
    st.sampled_from(["", f"{PLAIN}\n", "round,home,score,away,status\n"]),
    st.lists(st.sampled_from([*PIECES, *',,,;\t\n\n" ']) | st.text(max_size=2), max_size=30),
    st.sampled_from(["footy", "hockey"]),
)
def test_any_text_gives_matches_or_says_why_not(header, pieces, game):
    try:
        reading = read(header + "".join(pieces), game)
    except Refusal as refusal:
        assert refusal.message
    else:
        assert reading.rows or reading.problems


def test_the_guides_examples():
    guide = (ROOT / "docs" / "files.md").read_text("utf-8")
    plain, typed = map(read, re.findall(r"```csv\n(.*?)```", guide, re.S))
    assert results(plain) == [("Ada", "Bram", 2, 1), ("Cleo", "Ada", "scheduled")]
    assert results(typed) == [TWO[0], ("Cleo", "Dov", 0, 0), ("Ada", "Cleo", "scheduled")]
    assert [(row.round, row.finals) for row in typed.rows] == [
        (1, None),
        (1, None),
        (None, "Final"),
    ]
    assert [row.day for row in typed.rows] == [date(2027, 3, 23), date(2027, 3, 23), None]
