"""The short cuts that keep a long file cheap change nothing that is read."""

from random import Random

import pytest

from basics.refusal import Unreadable
from imports.reading.tables.column_headings import may_name_players
from imports.reading.typed import lines
from imports.reading.typed.simple import read_simple
from imports.vocabulary import phrases
from tests.imports.reading import brief, read

NAMES = [
    "Ada",
    "Bram Voss",
    "Zoë",
    "Ζωή",
    "Sam",
    "Jan Voss",
    "May",
    "De Wit",
    "Beat",
    "Final",
    "Am",
]
DATES = ["", "2027-03-23 ", "23/03/27 ", "Tue 23 Mar ", "23. März ", "23/03 ", "2027-03-23 19:30 "]
FORMS = [
    "{0} {2}-{3} {1}",
    "{0} {2} - {3} {1}",
    "{0} v {1}",
    "{0} vs {1} {2}–{3}",
    "{0} {2}, {1} {3}",
]
FORMS += ["{0} {2}, {1} {3}", "{0} {2} {1} {3}", "{0} {2}.{3} - {3}.{2} {1}"]


def junk(rng, letters="abcdefgh 12,", length=100):
    return "\n".join("".join(rng.choices(letters, k=length)) for _ in range(600))


def test_a_simple_line_is_read_as_any_other_would_be(monkeypatch):
    rng = Random(1)
    texts = [
        rng.choice(DATES)
        + rng.choice(FORMS).format(*rng.sample(NAMES, 2), *rng.choices([0, 2, 19, 30, 101], k=2))
        for _ in range(1500)
    ]
    simple = list(filter(read_simple, texts))
    assert len(simple) > 100
    quickly = [brief(read(text, "footy")) for text in simple]
    monkeypatch.setattr(lines, "read_simple", lambda text: None)
    assert [brief(read(text, "footy")) for text in simple] == quickly


def test_every_word_for_a_player_passes_the_quick_test_for_a_header():
    words = [*phrases("home", "away", "player", "opponent"), "HomeTeam", "P1", "h_team", "Gäste"]
    assert [word for word in words if not may_name_players(word)] == []


@pytest.mark.parametrize("top", ["", "home,away,score\n", "Ada 2-1 Bram\n" * 100])
@pytest.mark.parametrize("letters", ["abcdefgh 12", "abcdefgh 12,", "abcdefgh 12;-"])
def test_a_long_text_that_is_no_results_is_refused_from_a_few_lines(top, letters):
    with pytest.raises(Unreadable, match="does not look like a results file"):
        read(top + junk(Random(1), letters))


def test_a_long_table_under_unknown_headings_can_still_be_mapped():
    rows = (f"Spelare {n % 99},Spelare {n % 97 + 99},{n % 5},{n % 3},{n:>030}" for n in range(1000))
    assert read("Vi,De,Mål,Insläppta,Kod\n" + "\n".join(rows)).needs_mapping
