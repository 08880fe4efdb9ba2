"""Telling a slow test by what it uses, so that nobody has to mark one."""

import inspect
from functools import cache

from hypothesis import is_hypothesis_test

_SLOW_FIXTURES = {"browser", "live_server", "busy"}
_SLOW_NAMES = {
    "subprocess",  # another process
    *("all_routes", "ROUTES", "FullClub", "Stage"),  # a request to every route
    *("schemathesis", "Random", "RuleBasedStateMachine"),  # generated input or matches
    *("need_shared", "Running", "team_season", "demo"),  # a whole season, played or imported
    "page_at",  # the dashboard's pages
    "CaptureQueriesContext",  # the same work at two sizes
}


def is_slow(item):
    """Whether the test, or a helper or fixture that it reaches in `tests/`, uses one of those."""
    if _SLOW_FIXTURES & set(item.fixturenames) or is_hypothesis_test(item.function):
        return True
    # A fixture is an attribute of the test's module, or of a conftest in a folder above it.
    homes = [item.module, *_conftests(item)]
    fixtures = [getattr(home, name, None) for home in homes for name in item.fixturenames]
    return any(_reaches_slow(inspect.unwrap(each)) for each in (item.function, *fixtures) if each)


def _conftests(item):
    plugins = item.config.pluginmanager.list_name_plugin()
    folders = {str(folder / "conftest.py") for folder in item.path.parents}
    return [plugin for name, plugin in plugins if name in folders]


@cache
def _reaches_slow(start):
    seen, waiting = set(), [start]
    while waiting:
        thing = waiting.pop()
        if not (inspect.isclass(thing) or inspect.isfunction(thing)):
            continue
        if thing in seen or not thing.__module__.startswith("tests."):
            continue
        seen.add(thing)
        if inspect.isclass(thing):
            if {each.__name__ for each in thing.__mro__} & _SLOW_NAMES:
                return True
            waiting += [*thing.__bases__, *vars(thing).values()]
            continue
        names = _names(thing.__code__)
        if names & _SLOW_NAMES:
            return True
        waiting += [thing.__globals__.get(name) for name in names]
    return False


def _names(code):
    inner = (_names(each) for each in code.co_consts if inspect.iscode(each))
    return set(code.co_names).union(*inner)
