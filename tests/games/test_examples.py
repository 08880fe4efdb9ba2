"""The worked examples that come with the rules."""

import json
from pathlib import Path

import pytest

from basics.refusal import Refusal
from games.log import read_log

EXAMPLES = json.loads((Path(__file__).parents[1] / "data/rule_examples.json").read_text("utf-8"))


def part_of(found, expected):
    """`found`, cut down to the keys that `expected` names."""
    if isinstance(expected, dict) and isinstance(found, dict):
        return {key: part_of(found[key], value) for key, value in expected.items()}
    return found


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda example: example["name"][:70])
def test_example(example):
    try:
        found = read_log(example["log"]).replay().state()
    except Refusal as refusal:
        found = refusal.as_json()
    assert part_of(found, example["expect"]) == example["expect"]
