from collections import Counter

from hypothesis import given, settings
from hypothesis import strategies as st

from competition.divisions import Division, Standing, places_of
from competition.promotion import PlayOff, move_everyone, next_sizes
from competition.stage import Zones


def division(players, **zones):
    places = places_of(len(players), Zones(**zones))
    rows = [Standing(player, at + 1, places[at]) for at, player in enumerate(players)]
    return Division("", places, rows)


def members(moves):
    found = {}
    for player, move in moves.players.items():
        found.setdefault(move.division, []).append(player)
    return [sorted(found[index]) for index in sorted(found)]


THREE = [
    division([1, 2, 3, 4], down=1),
    division([5, 6, 7, 8], up=1, down=1),
    division([9, 10, 11, 12], up=1),
]


def test_zones_that_overlap_never_relegate_a_champion_or_anyone_promoted():
    assert places_of(2, Zones(down=2)) == [None, "down"]
    assert places_of(3, Zones(up=2, play_off_down=1, down=1)) == ["up", "up", "down"]
    assert places_of(1, Zones(up=2, down=2)) == ["up"]
    assert places_of(0, Zones(down=1)) == []


def test_a_leavers_place_is_filled_all_the_way_down():
    moves = move_everyone(THREE, {}, leavers=[2], newcomers=[13])
    assert members(moves) == [[1, 3, 5, 6], [4, 7, 9, 10], [8, 11, 12, 13]]
    assert [p for p, move in moves.players.items() if move.why == "vacancy"] == [6, 10]


def test_someone_placed_by_hand_takes_a_vacancy_and_is_never_moved():
    assert members(move_everyone(THREE, {}, [2], [13], {13: 0}))[0] == [1, 3, 5, 13]
    assert members(move_everyone(THREE, {}, [2], by_hand={6: 1}))[0] == [1, 3, 5, 7]


def test_a_play_offs_loser_is_first_in_line_and_the_relegated_last():
    two = [
        division([1, 2, 3, 4], down=1, play_off_down=1),
        division([5, 6, 7], up=1, play_off_up=1),
    ]
    won = {0: PlayOff(6, [3])}
    assert members(move_everyone(two, won)) == [[1, 2, 5, 6], [3, 4, 7]]
    assert members(move_everyone(two, won, [1], [8]))[0] == [2, 3, 5, 6]
    assert members(move_everyone(two, won, [1, 2], [8, 9]))[0] == [3, 5, 6, 7]
    assert members(move_everyone(two, won, [1, 2, 7], [8, 9]))[0] == [3, 4, 5, 6]


def test_players_who_are_level_for_one_vacancy_are_named():
    lower = division([5, 6, 7, 8], up=1)
    lower = lower._replace(standings=[s._replace(position=min(s.position, 2)) for s in lower[2]])
    assert move_everyone([THREE[0], lower], {}, [1]).level == [[6, 7, 8]]
    assert move_everyone([THREE[0], lower], {}).level == []


@st.composite
def pyramids(draw):
    """Divisions whose players are numbered in order of merit, with their decided play-offs."""
    count, small, divisions, play_offs = draw(st.integers(2, 4)), st.integers(0, 2), [], {}
    for index in range(count):
        zones = {"up": draw(small), "play_off_up": draw(small)} if index else {}
        zones |= {"down": draw(small), "play_off_down": draw(small)} if index < count - 1 else {}
        size = draw(st.integers(2, 9))
        divisions.append(division([100 * index + n for n in range(1, size + 1)], **zones))
    for index in range(count - 1):
        players = [s.player for s in divisions[index].standings if s.zone == "play_off_down"]
        players += [s.player for s in divisions[index + 1].standings if s.zone == "play_off_up"]
        if players:
            winner, *others = draw(st.permutations(players))
            play_offs[index] = PlayOff(winner, others)
    everyone = [each.player for own in divisions for each in own.standings]
    return divisions, play_offs, everyone, draw(st.sets(st.sampled_from(everyone), max_size=4))


@settings(max_examples=80)
@given(pyramids())
def test_everyone_who_stays_moves_a_division_at_most_and_no_leaver_harms_them(pyramid):
    divisions, play_offs, everyone, leavers = pyramid
    full, moves = move_everyone(divisions, play_offs), move_everyone(divisions, play_offs, leavers)
    sizes = next_sizes([each.places for each in divisions])
    assert +Counter(dict(enumerate(sizes))) == Counter(m.division for m in full.players.values())
    assert all(move.why != "vacancy" for move in full.players.values())
    assert moves.players.keys() == set(everyone) - leavers
    for player, move in moves.players.items():
        assert abs(move.division - player // 100) <= 1
        assert move.division <= full.players[player].division
    now = Counter(move.division for move in moves.players.values())
    assert all(now[index] <= size for index, size in enumerate(sizes))
