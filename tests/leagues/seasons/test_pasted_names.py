"""Lists of names as people paste them."""

import pytest

from basics.refusal import Refusal
from leagues.seasons.pasted_names import read_names


@pytest.mark.parametrize(
    "text",
    [
        "Zoë Voss, Leeds\nBram",
        "\ufeffZoe\u0308\u00a0Voss ,Leeds\r\n\r\nBram,\r\n",
        "Name\tClub\nZoë Voss\tLeeds\t\nBram\t\t\n\t\t",
        "No.\tPlayer\tClub\n1\tZoë Voss\tLeeds\n2\tBram\t",
        "1. Zoë Voss (Leeds)\n2) Bram",
        "- Zoë Voss; Leeds\r• Bram",
        '"Zoë Voss","Leeds"\n"Bram",""',
    ],
)
def test_each_way_of_writing_a_list_gives_the_same_players(text):
    assert list(read_names(text).items()) == [("Zoë Voss", "Leeds"), ("Bram", "")]


def test_a_comma_stays_in_a_name_that_is_quoted_or_known_or_before_a_tab():
    found = read_names('"Voss, Ada", Leeds\nOkafor, Bram\nNg, Cleo\tYork', {"okafor, bram"})
    assert found == {"Voss, Ada": "Leeds", "Okafor, Bram": "", "Ng, Cleo": "York"}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Smith, John\n\nsmith, Jane", "Line 3: smith is on line 1 too"),
        ("Ada\nBram, Cleo, Dov", "Line 2: Give only a name"),
        ("Ada\n, Leeds", "Line 2: A name cannot be empty"),
        ("x" * 200_000, "Line 1: It is too long"),
        ("\n".join(f"P{n}" for n in range(300)), "at most 200"),
    ],
    ids=["twice", "three cells", "no name", "long line", "too many"],
)
def test_a_doubtful_list_is_refused_by_its_line(text, message):
    with pytest.raises(Refusal, match=message):
        read_names(text)
