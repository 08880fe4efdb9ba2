import json
import re
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from basics.refusal import Refusal, TooLarge
from basics.sides import Pair
from games.codec import codec_for, event_json
from games.footy.dice import LABELS
from games.footy.notation import ABBREVIATIONS
from games.log import Log, read_log
from games.notation.header import read_header
from games.notation.parser import Parser
from games.notation.reader import read_log_file
from games.notation.short_forms import short_forms_of
from games.notation.vocabulary import fold, vocabulary_of
from games.notation.writer import write_notation
from games.registry import all_games, get_game
from tests.games.pennies import GAME as PENNIES
from tests.support.needs import ROOT

GAMES = ["footy", "hockey"]
EXAMPLES = json.loads((ROOT / "tests/data/rule_examples.json").read_text("utf-8"))
START = {"type": "period_start"}


def read(text):
    return read_log_file(text.encode())


def events(text):
    return [event_json(event) for event in read(text).log.events]


def refusal(text):
    with pytest.raises(Refusal) as refused:
        read(text)
    return refused.value.as_json()["error"]


def assert_reads_back(log):
    again = read(write_notation(log))
    assert again.replay.state() == log.replay().state()
    assert (again.log.home, again.log.away, again.log.rules) == (log.home, log.away, log.rules)
    # A result is written as players write a score, which may fill in its points.
    for ours, theirs in zip(log.events, again.log.events, strict=True):
        assert ours == theirs or '"result"' in json.dumps(event_json(ours))


@pytest.mark.parametrize(
    "text",
    [
        "game: footy\nstart\nhome keep, kick_f, good_mark, goal",
        "GAME = Pocket Footy\r\n\r\nSTART H K KF GM G\r\n",
        "\ufeff# Tuesday\ngame:footy\n  start ;keep home;Kick-F\tgood\xa0mark // lovely\n goal",
        "game: footy\nhome: Ada Voss\naway: Bo Voss\n1. start 2. ada: keep kick f goodmark g",
        "game: footy\nperiod_start\nroll face=keep side=home\nroll kick_f\nroll face = gm\nroll g",
    ],
)
def test_footy_however_it_is_typed(text):
    assert events(text) == [
        START,
        {"type": "roll", "face": "keep", "side": "home"},
        *({"type": "roll", "face": face} for face in ("kick_f", "good_mark", "goal")),
    ]


def test_a_side_or_a_time_goes_with_the_event_after_it():
    assert events("game: footy\nstart h k rb kf spoil *gm 1:05.5 g away k")[5:] == [
        {"type": "reroll", "face": "good_mark"},
        {"type": "roll", "face": "goal", "t": 65.5},
        {"type": "roll", "face": "keep", "side": "away"},
    ]


def test_goal_is_a_score_at_key_detail():
    assert events("game: footy\ndetail: key\nstart home goal away b")[1:] == [
        {"type": "score", "side": "home", "kind": "goal"},
        {"type": "score", "side": "away", "kind": "behind"},
    ]


def test_hockey_short_forms():
    assert events(
        "game: hockey\ntoss away left start bully home x #7 (70, 25.5) touched away foul handling"
        " 80,20 deliberate\nfree hit hit @80,20 > 88,30 goal 88,31 9"
    ) == [
        {"type": "toss", "winner": "away", "defends": "left"},
        START,
        {"type": "bully", "half": "home"},
        {"type": "flick", "outcome": "hit", "figure": 7, "to": [70, 25.5], "touched": True},
        {"type": "foul", "by": "away", "kind": "handling", "at": [80, 20], "deliberate": True},
        {"type": "restart", "kind": "free_hit", "outcome": "hit", "at": [80, 20], "to": [88, 30]},
        {"type": "flick", "outcome": "goal", "figure": 9, "at": [88, 31]},
    ]


def test_the_shared_events():
    assert events(
        'game: hockey\nnote: Cold; #1 table\n“Late”\nstart\nabandon "C:\\pub"\nundo 3\n'
        "amend 1 ( )\naway forfeits\nresult 3–1"
    ) == [
        {"type": "note", "text": "Cold; #1 table"},
        {"type": "note", "text": "Late"},
        START,
        {"type": "abandon", "reason": "C:\\pub"},
        {"type": "undo", "back_to": 3},
        {"type": "amend", "target": 1, "events": []},
        {"type": "forfeit", "by": "away"},
        {
            "type": "result",
            "score": {"home": {"points": None, "goals": 3}, "away": {"points": None, "goals": 1}},
        },
    ]


@pytest.mark.parametrize(
    ("text", "code", "seq", "line", "column", "words"),
    [
        ("start", "unreadable", 0, 1, 1, "game: footy"),
        ("game: hokey", "unreadable", 0, 1, 7, "Did you mean `hockey`"),
        ("game: footy\nperods: 2", "unreadable", 0, 2, 1, "Did you mean `periods`"),
        ("game: footy\nperiods: 0", "unreadable", 0, 2, 10, "`periods`"),
        ("game: footy\nstart\nh keep  screemer", "unreadable", 2, 3, 9, "Did you mean `screamer`"),
        ("game: footy\nstart\nh keep goal", "illegal", 3, 3, 8, "idfield"),
        ("game: footy\nstart\ngoal\nnonsense", "illegal", 2, 3, 1, "ontest"),
        ('game: footy\nstart "oops', "unreadable", 1, 2, 7, "not closed"),
        ("game: footy\nresult 1.1 (8) - 2", "unreadable", 1, 2, 8, "7 points"),
        ("game: footy\n1. start\n3. h k\namend 2 ( a k )", "unreadable", 3, 3, 1, "event 2, not 3"),
        ("game: footy\nstart h k\namend 2 ( a k", "unreadable", 3, 3, 9, "never closed"),
        ("game: hockey\nstart bully", "unreadable", 2, 2, 7, "needs its `half`: away, home"),
        ("game: hockey\nstart bully h\nhit 120,3", "unreadable", 3, 3, 1, "100"),
        ("game: hockey\nstart bully h\nhit figur=3", "unreadable", 3, 3, 5, "mean `figure`"),
        ("game: hockey\nstart bully h\nfoul a contct", "unreadable", 3, 3, 8, "mean `contact`"),
    ],
)
def test_an_error_is_located_and_says_what_was_meant(text, code, seq, line, column, words):
    error = refusal(text)
    assert (error["code"], error["seq"], error["line"], error["column"]) == (
        code,
        seq,
        line,
        column,
    )
    assert words in error["message"]


def test_too_many_events_are_refused_before_the_rest_is_read():
    with pytest.raises(TooLarge) as refused:
        read("game: footy\n" + '"a"\n' * 20_001 + "nonsense")
    assert refused.value.place["line"] == 20_002


@pytest.mark.parametrize("key", GAMES)
def test_short_forms_are_complete_and_mean_one_thing_each(key):
    game = get_game(key)
    forms, words = short_forms_of(game), vocabulary_of(game, "full")
    for word, short in forms.abbreviations.items():
        assert words.meanings[fold(short)] == word
    assert set(ABBREVIATIONS) == set(LABELS)
    assert read(f"game: {key}\n{forms.example}").replay.state()["period"] == 1


def test_every_worked_example_reads_back_or_is_refused_alike():
    assert len(EXAMPLES) == 60
    for example in EXAMPLES:
        try:
            log = read_log(example["log"])
        except Refusal:
            continue
        try:
            log.replay()
        except Refusal as expected:
            error = refusal(write_notation(log))
            assert (error["code"], error["seq"]) == (expected.code, expected.seq)
        else:
            assert_reads_back(log)


def simulated(key, seed, **options):
    game = get_game(key)
    rules = game.rules_type(**{"period_minutes": 2} | options)
    return Log(game, rules, game.simulate(rules, Pair(0.6, 0.4), Random(seed)))


@pytest.mark.parametrize("key", GAMES)
@pytest.mark.parametrize("detail", ["full", "key"])
def test_simulated_matches_read_back(key, detail):
    for seed in range(3):
        assert_reads_back(simulated(key, seed, detail=detail))


TEXTS = st.text(st.characters(exclude_categories=["Cs"], exclude_characters="\0"), max_size=12)
POINTS = st.tuples(st.floats(0, 100), st.floats(0, 60) | st.integers(0, 60))


def any_event(data, key, depth=0):
    """An event with any fields at all, whether or not it is legal."""
    fields = vocabulary_of(get_game(key), "full").fields
    kinds = [kind for kind in fields if not (depth and kind in ("undo", "amend"))]
    event = {"type": data.draw(st.sampled_from(kinds))}
    for field in fields[event["type"]].values():
        if field.name == "events":
            event["events"] = [any_event(data, key, 1) for _ in range(data.draw(st.integers(0, 2)))]
        elif field.required or data.draw(st.booleans()):
            other = {
                "t": st.floats(0, 86_400),
                "id": st.uuids().map(str),
                "score": st.just(dict.fromkeys(("home", "away"), get_game(key).read_score("3"))),
            }
            by_kind = {
                "flag": st.booleans(),
                "point": POINTS,
                "count": st.integers(1, 9),
                "text": TEXTS,
            }
            values = other.get(field.name, by_kind.get(field.kind))
            event[field.name] = data.draw(
                st.sampled_from(field.words) if values is None else values
            )
    return event


@settings(max_examples=200)
@given(st.data(), st.sampled_from(GAMES), st.sampled_from(["full", "key"]))
def test_any_field_of_any_event_reads_back(data, key, detail):
    game = get_game(key)
    written = []
    for _ in range(3):
        try:
            written.append(codec_for(game).read_event(any_event(data, key)))
        except Refusal:
            continue
    text = write_notation(Log(game, game.rules_type(detail=detail), written))
    parser = Parser(text, read_header(text, None).end, vocabulary_of(game, detail), {})
    assert [codec_for(game).read_event(fields) for _, fields in parser.events()] == written


@settings(max_examples=60)
@given(TEXTS.filter(bool), TEXTS.filter(bool))
def test_any_names_and_custom_dice_read_back(home, away):
    rules = {"dice": {"contest": {"keep": 4, "turnover": 2}}, "period_minutes": 2.5}
    given = {"game": "footy", "home": home, "away": away, "rules": rules}
    assert_reads_back(
        read_log(given | {"events": [START, {"type": "roll", "face": "keep", "side": "home"}]})
    )


def test_a_third_game_has_a_notation_without_writing_one(monkeypatch):
    monkeypatch.setitem(all_games(), "pennies", PENNIES)
    found = read("game: pennies\nstart home shove bed; shove lands=line")
    assert found.replay.state()["score"]["home"]["points"] == 1
    assert_reads_back(found.log)


WORDS = "start end undo amend result note home a k kf g hit foul corner bully contact to at t"
SIGNS = '( ) { } [ ] = : , ; # #7 " “ * @ > - \\ 1. 12 3-1 60,30 1:05 1e999 1e999,1 \\u0000 \n \n'
PIECES = [*WORDS.split(), *SIGNS.split(" "), "score=", "events=", "id=", '{"a":', "9" * 40]
PIECES += ['"\\ud800"', "type=undo"]


@settings(max_examples=600)
@given(
    st.sampled_from(["", "game: footy\n", "game: footy\nstart ", "game: hockey\nstart bully h "]),
    st.lists(st.sampled_from(PIECES) | st.text(max_size=2), max_size=8),
    st.sampled_from([" ", ""]),
)
def test_any_input_gives_a_log_or_a_located_error(header, pieces, gap):
    text = header + gap.join(pieces)
    try:
        log = read(text).log
    except Refusal as refused:
        if not re.match(r"(\s|(#|//).*)*[{\[]", text):
            assert 1 <= refused.place["line"] <= len(re.findall("[\r\n]", text)) + 1
            assert refused.place["column"] >= 1
    else:
        assert_reads_back(log)
