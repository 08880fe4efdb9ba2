from msgspec import to_builtins

from stats.careers import PROVISIONAL_BELOW, Played, careers, ratings, records
from stats.values.career import StreakRecord

ADA, BRAM, CLEO = 1, 2, 3
SCORES = [
    (ADA, BRAM, 2, 0),
    (CLEO, ADA, 1, 5),
    (ADA, BRAM, 1, 1),
    (BRAM, ADA, 3, 2),
    (ADA, CLEO, 0, 1),
]
RESULTS = [Played(number, None, *score) for number, score in enumerate(SCORES, 1)]


def test_a_career_on_paper():
    ada = to_builtins(careers(RESULTS)[ADA])
    assert ada["record"] == {"played": 5, "won": 2, "drawn": 1, "lost": 2, "for": 10, "against": 6}
    assert ada["form"] == list("WWDLL")
    assert ada["streak"] == {"outcome": "L", "length": 2}
    assert ada["longest"] == {"winning": 2, "unbeaten": 3, "losing": 2}
    assert [(h["opponent"], h["won"], h["drawn"], h["lost"]) for h in ada["head_to_head"]] == [
        (BRAM, 1, 1, 1),
        (CLEO, 1, 0, 1),
    ]


def test_a_win_raises_a_rating_and_a_draw_between_equals_does_not():
    won, drew = to_builtins([careers(RESULTS[:1]), careers(RESULTS[2:3])])
    assert won[ADA]["rating"]["rating"] - 1500 == 1500 - won[BRAM]["rating"]["rating"] > 0
    assert drew[ADA]["rating"]["rating"] == 1500


def test_a_provisional_rating_is_listed_below_settled_ones():
    settled = [Played(n, None, ADA, BRAM, 1, 0) for n in range(PROVISIONAL_BELOW)]
    ladder = to_builtins(ratings(careers([*settled, Played(99, None, CLEO, ADA, 9, 0)])))
    assert [(row["player"], row["provisional"]) for row in ladder] == [
        (ADA, False),
        (BRAM, False),
        (CLEO, True),
    ]


def test_records_on_paper():
    found = to_builtins(records(RESULTS, careers(RESULTS)))
    assert [(r["match"], r["value"]) for r in found["biggest_win"]] == [
        (2, 4),
        (1, 2),
        (4, 1),
        (5, 1),
    ]
    assert found["unbeaten_streak"][0] == to_builtins(StreakRecord(player=ADA, value=3))
