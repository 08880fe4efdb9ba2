import pytest

from stats import stage_forecast


@pytest.fixture(autouse=True)
def _few_runs(monkeypatch):
    monkeypatch.setattr(stage_forecast, "_MOST_WORK", 0)
    monkeypatch.setattr(stage_forecast, "FEWEST_RUNS", 2)
