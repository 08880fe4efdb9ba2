"""A client generated from the OpenAPI, as the docs say, records a match."""

import re
import subprocess
import sys
from importlib import import_module

import pytest

from clubs.tokens import create_token
from matches.models import Match
from stats.worker import settle
from tests.support.needs import ROOT


@pytest.fixture
def generated(live_server, client, tmp_path, monkeypatch):
    """Imports a module of the generated package."""
    page = (ROOT / "docs/programs.md").read_text(encoding="utf-8")
    config = re.search(r"```yaml\n(.*?)```", page, re.DOTALL)[1]
    (tmp_path / "client.yaml").write_text(f"{config}post_hooks: []\n")
    (tmp_path / "schema.json").write_bytes(client.get("/api/v1/schema/").content)
    command = "generate --path schema.json --config client.yaml --meta none --fail-on-warning"
    done = subprocess.run(
        [sys.executable, "-m", "openapi_python_client", *command.split()],
        cwd=tmp_path,
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stdout + done.stderr
    monkeypatch.syspath_prepend(tmp_path)
    return lambda name: import_module(f"flickroll_api_client.{name}")


def test_a_generated_client_records_a_match(generated, live_server, organiser, club, players):
    models, token = generated("models"), create_token(organiser)[1]
    with generated("client").AuthenticatedClient(live_server.url, token) as client:

        def call(name, *ids, **given):
            return generated(f"api.matches.{name}").sync(*ids, client=client, **given)

        friendly = models.FriendlyInputRequest(club.id, "hockey", players[0].id, players[1].id)
        match = call("matches_create", body=friendly)
        events = [
            models.PeriodStart(models.PeriodStartType.PERIOD_START),
            models.Bully(models.BullyType.BULLY, models.BullyHalf.HOME, to=[60, 30]),
            models.Flick(models.FlickType.FLICK, models.FlickOutcome.GOAL, at=[92.5, 31]),
            models.PeriodEnd(models.PeriodEndType.PERIOD_END),
        ]
        state = call("matches_events_create", match.id, body=models.BatchInputRequest(0, events))
        assert {"type": "period_start"} in [option.event.to_dict() for option in state.legal]
        rest = models.BatchInputRequest(state.version, [events[0], events[-1]])
        state = call("matches_events_create", match.id, body=rest)
        assert (state.status.value, state.winner.value) == ("finished", "home")

        stale = call("matches_events_create", match.id, body=rest)
        assert stale.error.code == "conflict"
        settle()
        assert call("matches_events_retrieve", match.id).results[2].event.at == [92.5, 31]
        assert call("matches_stats_retrieve", match.id).box.home["goals"] == 1
        assert [each.id for each in call("matches_list", club=club.id).results] == [match.id]
    assert Match.objects.get().score["home"]["goals"] == 1
