from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from competition.bracket import FINAL, Played, resolve, verdict_of
from competition.finals import ties_of
from competition.formats.footy_finals import FIXED_SIZES


def play_out(system, size, decide):
    """Players are numbered by their seed. `decide(key, home, away)` gives each verdict."""
    ties, seeds, played = ties_of(system, size), range(1, size + 1), {}
    for tie in ties:
        if players := resolve(ties, seeds, played)[tie.key].players:
            played[tie.key] = Played(*players, decide(tie.key, *players))
    return resolve(ties, seeds, played), played


def favourite(key, home, away):
    return "home" if home < away else "away"


@pytest.mark.parametrize(
    ("system", "size", "meetings"),
    [
        ("final_four", 4, "1v2 3v4 2v3 1v2"),
        ("final_five", 5, "2v3 4v5 1v2 3v4 2v3 1v2"),
        ("final_eight", 8, "1v4 2v3 5v8 6v7 4v5 3v6 1v3 2v4 1v2"),
        ("knockout", 2, "1v2"),
        ("knockout", 5, "4v5 1v4 2v3 1v2"),
        ("knockout", 8, "1v8 4v5 2v7 3v6 1v4 2v3 1v2"),
    ],
)
def test_who_meets_when_the_favourites_win(system, size, meetings):
    _, played = play_out(system, size, favourite)
    assert " ".join(f"{each.home}v{each.away}" for each in played.values()) == meetings


def test_in_a_cup_of_five_a_double_forfeit_sends_seed_one_to_the_final():
    standings = resolve(ties_of("knockout", 5), [1, 2, 3, 4, 5], {"QF1": Played(4, 5, "neither")})
    assert (standings[FINAL].home, standings[FINAL].away) == (1, "undecided")


def test_a_result_between_other_players_does_not_settle_a_tie():
    played = {"SF1": Played(2, 3, "away"), FINAL: Played(1, 2, "home")}
    final = resolve(ties_of("knockout", 3), [1, 2, 3], played)[FINAL]
    assert (final.players, final.winner) == ((1, 3), "undecided")


def test_a_shoot_out_settles_only_a_draw():
    assert verdict_of("draw", None) is None
    assert verdict_of("draw", (4, 3)) == "home"
    assert verdict_of("away", (4, 3)) == "away"
    assert verdict_of(None, None) == "neither"


@pytest.mark.parametrize(("system", "size"), [("swiss", 4), ("final_four", 5), ("knockout", 1)])
def test_an_impossible_system_is_refused(system, size):
    with pytest.raises(ValueError, match=r"takes|must be"):
        ties_of(system, size)


@pytest.mark.parametrize("size", range(2, 35))
def test_a_knock_out_gives_its_byes_to_the_best_seeds(size):
    _, played = play_out("knockout", size, favourite)
    openers = [played[tie.key] for tie in ties_of("knockout", size) if tie.round == 1]
    byes = 2 ** (size - 1).bit_length() - size
    assert len(played) == size - 1
    assert sorted(p for o in openers for p in (o.home, o.away)) == list(range(byes + 1, size + 1))


@settings(max_examples=100, derandomize=True, deadline=None)
@given(
    st.sampled_from([*FIXED_SIZES.items(), *(("knockout", size) for size in range(2, 14))]),
    st.data(),
)
def test_any_results_end_the_finals_and_nobody_plays_on_once_out(shape, data):
    verdicts = st.sampled_from(["home", "away", "home", "away", "neither"])
    standings, played = play_out(*shape, lambda *_: data.draw(verdicts))
    lives = Counter(dict.fromkeys(range(1, shape[1] + 1), 1 if shape[0] == "knockout" else 2))
    for key, match in played.items():
        assert match.home != match.away
        assert lives[match.home] > 0 < lives[match.away]
        for player in {match.home, match.away} - {standings[key].winner}:
            lives[player] -= 2 if match.verdict == "neither" else 1
    champion = standings[FINAL].winner
    assert champion == "nobody" or lives[champion] > 0
