"""Files that could be read wrongly with no sign of it, and files that need no question."""

from itertools import combinations

import pytest

from tests.imports.reading import brief, read
from tests.imports.sheets import workbook

THREE = "Ada 2-1 Bram\nBram 1-0 Cleo\nCleo 0-3 Ada\n"


def answered(content, *answers):
    questions = [problem.question for problem in read(content).problems]
    return brief(read(content, answers=dict(zip(questions, answers, strict=True))))


@pytest.mark.parametrize(
    "content",
    [
        "Visitor,G,Home,G\nAda,2,Bram,1",
        "Away,Home,Score,\nAda,Bram,2,1",
        "Away,Home,Home goals,Away goals\nAda,Bram,1,2",
    ],
)
def test_scores_follow_the_names_when_the_visitor_stands_first(content):
    assert brief(read(content)) == "Bram 1-2 Ada"


@pytest.mark.parametrize(
    "content",
    [
        "Away,Home,Score\nAda,Bram,2-1\nCleo,Ada,1-1 (4-3 pens)",
        "Away,Score,Home\nAda,2-1,Bram\nCleo,1-1 (4-3 pens),Ada",
    ],
)
def test_a_score_in_one_cell_is_asked_about_when_the_visitor_stands_first(content):
    assert answered(content, "away") == "Bram 1-2 Ada | Ada 1-1 Cleo 3-4"
    assert answered(content, "home") == "Bram 2-1 Ada | Ada 1-1 Cleo 4-3"


def test_a_column_of_several_seasons_is_asked_about():
    content = "Season,Home,Away,Score\n2026,Ada,Bram,2-1\n,Ada,Cleo,1-0\n2027,Bram,Ada,3-3"
    assert answered(content, "leave_out", "read") == "Bram 3-3 Ada"


@pytest.mark.parametrize(
    ("more", "answer"),
    [
        ("Last season\nAda 5-0 Cleo", "leave_out"),
        ("Saison 2025\nAda 5-0 Cleo", "leave_out"),
        ("Ada 1-0 Cleo (HT)", "leave_out"),
        ("~~Ada 5-0 Cleo~~", "leave_out"),
    ],
)
def test_a_score_that_may_not_count_is_asked_about(more, answer):
    assert answered(THREE + more, answer) == brief(read(THREE))


def test_a_side_that_strays_under_a_table_is_asked_about():
    assert read("Round,Date,Home,Away,Score\n1,14 March,Ada,Bram,1-0\nAda 1,7\nBram 3,1").problems


@pytest.mark.parametrize(
    ("content", "line"),
    [
        (",Ada,Bram,Cleo\nAda,X,2-1,\nBram,,X,1-0\nCleo,0-3,late 1-1,X", 4),
        ("Ada 1\nMay 0\n\nHawks W1 2-2 Ada\n\nMay 2\nHawks W1 1", 7),
        (
            "Round 1;\nAda 2, Bram 0;4-4\nBram 1, Cleo 3;1-0\nCleo 2, Ada 2;4-4\nAda 1, Bram 2;1-0",
            2,
        ),
        ("Round,Player,Opponent,For,Against\nSemi-final,Ada,Bram,1,0\nFinal,Bram,Ada,0,1", 3),
        ("Ada (b) 2-1 Bram\nCleo 1-0 Ada (b)\nBram 1-1 Cleo\nFinal\nAda 1-0 Cleo", 1),
        (",Ada,Bram,Cleo\nAda,X,2-1,\nBram,,X,1-0\nC. Diaz,0-3,,X", 4),
        ("Ada 1\nMay 0\n\nMay 2\nAttic 7\nBram 1\n\nAda 3\nBram 3", 5),
        ("May 1, Dov 3;4-4\n\nHome;Score;Away\nDov;2:3;Ada", 1),
    ],
)
def test_a_result_beside_a_slip_is_not_lost(content, line):
    assert line in [problem.line for problem in read(content).problems]


@pytest.mark.parametrize(
    "second",
    [
        "Hmoe,Score,Away",
        "Home,Score,Awya",
        "(attic) Home,Score,Away",
    ],
)
def test_a_block_with_a_slip_in_its_header_is_not_taken_for_spare_columns(second):
    rows = "Ada,2-1,Bram,,Cleo,1-0,Ada\nCleo,3-3,Dov,,Dov,0-0,Bram"
    reading = read(f"Home,Score,Away,,{second}\n{rows}")
    assert "Cleo 1-0 Ada" in brief(reading) or reading.needs_mapping


@pytest.mark.parametrize("last", ["Cleo,,,", '"Cleo","","",""'])
def test_a_cross_tables_empty_last_row_gives_only_its_name(last):
    content = f",Ada,Bram,Cleo\nAda,,2-1,1-1\nBram,,,1-0\n{last}"
    assert brief(read(content)) == "Ada 2-1 Bram | Ada 1-1 Cleo | Bram 1-0 Cleo"


def test_headings_reach_their_blocks_across_a_note():
    header = "Home,Score,Away,,Home,Score,Away"
    blocks = f"Round 2,,,,Final\nBring cake\n{header}\nCleo,1-0,Bram,,Ada,2-0,Cleo"
    content = f"Home,Away,Score\nAda,Bram,2-1\n\n{blocks}"
    assert brief(read(content)) == "Ada 2-1 Bram | Cleo 1-0 Bram R2 | Ada 2-0 Cleo final"


@pytest.mark.parametrize(
    "final",
    [
        "(Attic) Final, 24 March [late]\nAda 1-0 Bram",
        "\nRound name here,Player,Opponent,For,Against\nFinal,Ada,Bram,1,0\nFinal,Bram,Ada,0,1",
    ],
)
def test_a_final_with_more_words_stays_out_of_the_table(final):
    reading = read(THREE + final)
    assert reading.problems or [bool(row.finals) for row in reading.rows] == [False] * 3 + [True]


def test_a_note_that_a_match_does_not_count_is_understood():
    assert brief(read("Home,Away,Score,Notes\nAda,Bram,2-1,does not count")) == "Ada cancelled Bram"


def test_a_sheet_named_for_another_year_is_passed_over():
    book = workbook([], **{"2025": [["Cleo 1-0 Dov"]], "2026-27": [["Ada 2-1 Bram"]]})
    reading = read(book)
    assert brief(reading) == "Ada 2-1 Bram"
    assert "“2025”" in reading.notes[0]


@pytest.mark.parametrize("name", ["Zoë Müller", "Łukasz", "Ζωή"])
def test_a_file_in_two_encodings_makes_no_garbled_player(name):
    content = f"{name} 2-1 Ada\n".encode() + "José 1-0 Seán\n".encode("cp1252")
    assert brief(read(content)) == f"{name} 2-1 Ada | José 1-0 Seán"
    assert brief(read(content.decode("mac-roman"))).startswith("Line 1: The accents in")


def test_real_accents_are_not_taken_for_garbled_ones():
    assert not read("JÓŹWIAK 2-1 PÓŁTORAK\nÅsa 1-0 Віра\nJOÃO 0-1 Ζωή").problems


def test_blocks_pasted_under_aligned_lines_keep_their_empty_cells():
    pairs = combinations(("Ada", "Bram", "Cleo", "Esme", "Finn"), 2)
    aligned = "".join(f"{home}   1-0   {away}\n" for home, away in pairs) + "\n"
    blocks = "Round 2\t\t\t\tSemi-finals\nHome\tScore\tAway\t\tHome\tScore\tAway\n"
    rows = "Ada\t5-0\tDov\t\tAda\t2-1\tBram\n\t\t\t\tCleo\t0-3\tDov\n"
    assert brief(read(aligned + blocks + rows)).endswith("Cleo 0-3 Dov semi_final")


@pytest.mark.parametrize(
    ("lines", "matches"),
    [
        ("Jan 1|Bo 1||March 3|Jan 2|Cy 0", "Jan 1-1 Bo | Jan 2-0 Cy 03-03"),
        ("May 3|Ada 1|Bo 2|May 10|Cy 1|Bo 0|May 17", "Ada 1-2 Bo 05-03 | Cy 1-0 Bo 05-10"),
        ("Jan 2|Bo 0|May 1|Cy 3", "Jan 2-0 Bo | May 1-3 Cy"),
        ("Jan 3|Ada 1|Bo 2|Jan 1|Cy 1|Dov 0", "Jan 3-1 Ada | Bo 2-1 Jan | Cy 1-0 Dov"),
    ],
)
def test_a_player_may_be_named_like_a_month(lines, matches):
    assert brief(read(lines.replace("|", "\n"))) == matches


@pytest.mark.parametrize(
    ("answer", "matches"),
    [
        ("date", "Ada 1-2 Bo 01-02 | Cy 1-0 Dov 01-09"),
        ("player", "Jan 2-1 Ada | Bo 2-9 Jan | Cy 1-0 Dov"),
    ],
)
def test_two_dates_that_could_be_sides_are_asked_about(answer, matches):
    content = "Jan 2\nAda 1\nBo 2\nJan 9\nCy 1\nDov 0"
    assert brief(read(content)).startswith("Line 1: Is “Jan 2” a date")
    assert answered(content, answer) == matches


def test_sides_like_dates_under_a_date_are_asked_about():
    content = "March 3\nJan 2\nBo 0\nMay 1\nCy 3"
    assert answered(content, "player", "player") == "Jan 2-0 Bo 03-03 | May 1-3 Cy 03-03"


def test_a_score_in_the_first_column_is_not_taken_for_the_round():
    rows = "5-0;Ada;Dov;4-4\n0-4;Cleo;Dov;1-0\n2-4;Cleo;Ada;4-4"
    assert "cannot tell" in brief(read(f"Score;Our lot;Away;Other\n{rows}"))


def test_a_row_with_another_separator_is_no_heading():
    tabbed = THREE.replace(" ", "\t")
    assert brief(read(f"{tabbed}Round 2,Cleo,Dov,4,1\n{tabbed}")).startswith("Line 4: ")
