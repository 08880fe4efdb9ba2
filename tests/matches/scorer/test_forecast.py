"""The page's forecast of what is due, against the engine, after every event of many matches."""

import json
from random import Random

import pytest

from basics.refusal import Refusal
from basics.sides import Pair
from games.codec import codec_for, event_json
from games.registry import get_game
from games.replay import Replay

SHARED = ["status", "period", "due", "possession", "winner", "forfeit", "score"]
FORECAST = """async (text) => {
    const { game, rules, table, events, tries } = JSON.parse(text);
    const folder = document.querySelector("script[src$='scorer/main.js']").src;
    const { forecaster } = await import(new URL("forecast.js", folder));
    const module = await import(new URL(`pads/${game}/forecast.js`, folder));
    const own = module.default(table, rules);
    const forecast = forecaster(own, rules);
    const figures = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11];
    return JSON.stringify(events.map((_, index) => {
        const whole = forecast.state(events.slice(0, index + 1));
        const { rerollable: reroll, beforeFlick: voids, ifPlayedOn: play_on, ...state } = whole;
        const offers = { reroll, nominate: own.canNominate?.(state), play_on, voids };
        const breaches = figures.map((figure) => [figure, module.breachBy?.(state, figure)]);
        return {
            ...state,
            allows: tries[index].map((event) => forecast.allows(whole, event)),
            offers: Object.keys(offers).filter((name) => offers[name]),
            reminders: module.reminders?.(state, table),
            barred: breaches.filter(([, why]) => why),
        };
    }));
}"""
OWN = {
    "footy": ["zone", "stars", "nominated", "injured"],
    "hockey": ["ball", "blocks_left", "run", "spot_choice", "reminders"],
}


def expected(state):
    offered = {
        "voids" if option["event"].get("voids") else option["event"]["type"]
        for option in state["legal"]
    }
    return {key: state[key] for key in SHARED + OWN[state["game"]]} | {
        "offers": [name for name in ("reroll", "nominate", "play_on", "voids") if name in offered],
        "barred": [[row["figure"], row["breach"]] for row in state.get("barred", [])],
    }


def allows(replay, event):
    try:
        replay.then(codec_for(replay.game).read_events([event]))
    except Refusal:
        return False
    return True


def any_event(replay, rng):
    """Something from `legal`, with optional fields that no believable match would have."""

    def point():
        return [rng.choice([0, 5, 16, 24, 50, 76, 84, 95, 100]), rng.choice([0, 3, 30, 41, 60])]

    rare = ("result", "forfeit", "abandon", "period_end", "ruling", "undo", "amend")
    options = replay.legal()
    weights = [0.04 if option.event["type"] in rare else 1 for option in options]
    (option,) = rng.choices(options, weights)
    event = option.event | {name: rng.choice(values) for name, values in option.choose.items()}
    goals = {"goals": 2, "behinds": 1} if replay.game.key == "footy" else {"goals": 2}
    needs = {"text": "Well!", "score": {"home": goals, "away": goals | {"goals": 1}}, "events": []}
    needs |= {"target": rng.randint(1, replay.version + 1), "at": point(), "to": point()}
    event |= {name: needs[name] for name in option.needs}
    extras = {"figure": rng.choice([2, 2, 2, 3]), "deliberate": True, "at": point()}
    if "outcome" in event:
        extras |= {"to": point(), "figure_at": point(), "touch_at": point(), "rolling": True}
        extras |= {"last_touch": rng.choice(["home", "away"]), "touched": True}
    elif event["type"] != "foul":
        extras = {"figure": 2} if event["type"] == "onside" else {}
    return {name: value for name, value in extras.items() if rng.random() < 0.4} | event


def wild_match(game, rules, rng):
    replay, events = Replay.start(game, rules), []
    while len(events) < 500:
        event = {"type": "undo"} if replay.lifecycle.over else any_event(replay, rng)
        try:
            replay = replay.then(codec_for(game).read_events([event]))
        except Refusal:
            continue
        events.append(event)
    return events


@pytest.mark.parametrize(
    ("key", "variants"),
    [
        ("footy", [{}, {"advanced": False, "extra_time": True}, {"detail": "key"}]),
        ("hockey", [{}, {"offside": False, "extra_time": True}, {"detail": "key"}]),
    ],
)
def test_the_forecast_agrees_with_the_engine(new_match, new_phone, key, variants):
    game, page = get_game(key), new_phone(new_match(key)).page
    for seed, options in enumerate(variants):
        match, rng = new_match(key, **options), Random(seed)
        rules = match.read_rules()
        simulated = [event_json(event) for event in game.simulate(rules, Pair(0.7, 0.5), rng)]
        for events in (simulated, wild_match(game, rules, rng)):
            given = {"game": key, "rules": match.rules, "table": game.scorer_table(rules)}
            plain = [event for event in events if event["type"] not in ("undo", "amend")]
            tries = [rng.sample(plain, 4) for _ in events]
            given |= {"events": events, "tries": tries}
            forecasts = json.loads(page.evaluate(FORECAST, json.dumps(given)))
            replay = Replay.start(game, rules)
            read = codec_for(game).read_events(events)
            for event, tried, forecast in zip(read, tries, forecasts, strict=True):
                replay = replay.then([event])
                wanted = expected(replay.state()) | {"allows": [allows(replay, e) for e in tried]}
                assert {name: forecast[name] for name in wanted} == wanted, (options, event, tried)
