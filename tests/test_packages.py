"""A new package or app cannot be left out of the wheel, the checks, the site or a backup."""

import tomllib

from django.apps import apps
from django.conf import settings
from django.db import models
from django.db.migrations.state import ModelState, ProjectState

from flickroll.backups.archive import models_kept
from tests.support.needs import ROOT

TOOLS = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["tool"]
PACKAGES = {path.parent.name for path in ROOT.glob("*/__init__.py")} - {"tests", "benchmarks"}
# What Django, or `flickroll/urls.py`, finds only in an app.
APP_PARTS = {
    "apps",
    "models",
    "migrations",
    "management",
    "static",
    "templates",
    "urls",
    "api_urls",
}


def test_every_package_is_in_the_wheel():
    assert set(TOOLS["hatch"]["build"]["targets"]["wheel"]["packages"]) == PACKAGES


def test_every_package_has_a_layer():
    linter = TOOLS["importlinter"]
    [layers] = (c["layers"] for c in linter["contracts"] if c["name"] == "Imports point down")
    assert set(linter["root_packages"]) == PACKAGES
    assert {name.strip() for layer in layers for name in layer.split("|")} == PACKAGES


def test_every_package_that_needs_to_be_an_app_is_one():
    needing = {name for name in PACKAGES if APP_PARTS & {p.stem for p in (ROOT / name).iterdir()}}
    assert needing <= set(settings.OWN_APPS) <= PACKAGES


def test_a_new_app_is_backed_up_without_being_named():
    state = ProjectState.from_apps(apps)
    state.add_model(ModelState("trophies", "Cup", [("id", models.AutoField(primary_key=True))]))
    kept = models_kept(state)
    assert {"trophies_cup", "auth_user", "events_event"} <= {m._meta.db_table for m in kept}
    # Or a restored row would point at one that is not there.
    targets = {field.related_model for model in kept for field in model._meta.concrete_fields}
    assert targets - {None} <= set(kept)
