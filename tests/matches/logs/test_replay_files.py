import json
import os
import re
import subprocess
import sys

import pytest

from games.notation.reader import read_log_file
from games.notation.short_forms import short_forms_of
from games.notation.writer import write_notation
from games.registry import all_games
from matches.logs.replay_files import main
from tests.support.needs import ROOT

FIXTURES = ROOT / "fixtures"
GUIDE = (ROOT / "docs" / "notation.md").read_text("utf-8")


def replay(capsys, *arguments):
    status = main([str(each) for each in arguments])
    return status, capsys.readouterr()


@pytest.mark.parametrize("game", ["footy", "hockey"])
def test_a_sample_gives_the_same_state_in_either_form_and_any_encoding(game, capsys, tmp_path):
    samples = [FIXTURES / f"{game}-simulated.{form}" for form in ("json", "txt")]
    for sample in samples[:]:
        samples.append(tmp_path / sample.name)
        samples[-1].write_text(sample.read_text("utf-8"), "utf-16", newline="\r\n")
    status, printed = replay(capsys, "--json", *samples)
    first, *others = map(json.loads, printed.out.splitlines())
    assert (status, first["status"]) == (0, "finished")
    assert others == [first] * 3


def test_each_file_has_its_line_and_a_refusal_sets_the_status(capsys, tmp_path):
    logs = {
        "good": '{"game": "footy", "events": [{"type": "period_start"}]}',
        "illegal": '{"game": "footy", "events": [{"type": "period_end"}]}',
        "broken": '{"game": "footy", ',
        "empty": "",
    }
    for name, text in logs.items():
        (tmp_path / name).write_text(text)
    files = [tmp_path / name for name in (*logs, "missing")]
    status, printed = replay(capsys, *files, "--json", "--analysis")
    good, *refused = map(json.loads, printed.out.splitlines())
    assert status == 1
    assert (good["due"], "equity" in good["analysis"]) == ("contest", True)
    assert [(each["error"]["code"], each["error"]["seq"]) for each in refused] == [
        ("illegal", 1),
        *[("unreadable", 0)] * 3,
    ]


def test_the_box_score_shows_names_as_text(capsys, tmp_path):
    log = tmp_path / "log.txt"
    log.write_text('game: footy\nhome: "[red]A\\u001b"\nperiods: 1\nstart h k kf gm g end')
    status, printed = replay(capsys, log)
    assert status == 0
    assert re.search(r"\[red\]A +1\.0 \(6\) - 0\.0 \(0\) +Away", printed.out)
    assert re.search(r"Kicks +2 +0", printed.out)
    assert "\x1b" not in printed.out


def test_the_command_needs_no_data_folder_and_no_settings(tmp_path):
    unused = {"FLICKROLL_DATA": str(tmp_path / "data"), "DATABASE_URL": "nonsense"}
    done = subprocess.run(
        [sys.executable, ROOT / "manage.py", "replay", "--json", "-"],
        input=b"game: hockey\nresult 3-1",
        env=os.environ | unused,
        capture_output=True,
        check=True,
    )
    assert json.loads(done.stdout)["winner"] == "home"
    assert not (tmp_path / "data").exists()


def test_the_guides_examples_end_as_they_say():
    examples = re.findall(r"```text\n(game:.*?# score: ([^\n]*)\n)```", GUIDE, re.S)
    assert len(examples) == GUIDE.count("```text\ngame:") >= 4
    for text, score in examples:
        found = read_log_file(text.encode())
        state = found.replay.state()
        assert " - ".join(map(found.log.game.write_score, state["score"].values())) == score
        assert read_log_file(write_notation(found.log).encode()).replay.state() == state


def test_the_guide_lists_every_abbreviation():
    for game in all_games().values():
        for word, short in short_forms_of(game).abbreviations.items():
            assert f"`{word}` `{short}`" in GUIDE
