"""Groups, as the stages of a season."""

from collections import defaultdict

from imports.reading.drafts import Found
from imports.reading.ledger import Ledger

_Key = tuple[str, str]


def number_stages(matches: list[Found], ledger: Ledger) -> None:
    """Gives each row of a group its stage's number. A file with one table gets none."""
    league = [match for match in matches if not match.row.finals]
    groups: defaultdict[_Key, set[str]] = defaultdict(set)
    for match in league:
        if match.row.group:
            groups[match.stage, match.row.group].update(match.players)
    numbered = len({m.stage for m in matches}) > 1 and all(
        m.stage.isdigit() and 0 < len(m.stage) < 3 for m in matches
    )
    if numbered and groups and all(match.row.group for match in league):
        order = sorted({int(match.stage) for match in league})
        for match in league:
            match.row.stage = order.index(int(match.stage)) + 1
        return
    _fill_in_groups(league, groups)
    layers = _layers(groups) if len(groups) > 1 and all(m.row.group for m in league) else {}
    if len(groups) > 1 and not (layers and _is_meant(layers, league, ledger)):
        ledger.note(
            "The groups share players or leave some matches out, so all are read as one table."
        )
        layers = {}
    for match in league:
        match.row.stage = layers.get((match.stage, match.row.group or ""))
        match.row.group = match.row.group if layers else None


def _fill_in_groups(league: list[Found], groups: dict[_Key, set[str]]) -> None:
    """A match with no group, between two of the same group, is that group's."""
    for match in league:
        if not match.row.group:
            both = [key for key, players in groups.items() if match.players <= players]
            if len(both) == 1:
                match.stage, match.row.group = both[0]


def _layers(groups: dict[_Key, set[str]]) -> dict[_Key, int]:
    """Each group's stage: groups that share no player stand together. Empty if that fails."""
    for ordered in (list(groups), list(groups)[::-1]):
        stages: list[set[str]] = []
        layers = {}
        for key in ordered:
            layer = max(
                (at + 1 for at, players in enumerate(stages) if players & groups[key]), default=0
            )
            stages += [set()] * (layer == len(stages))
            stages[layer] = stages[layer] | groups[key]
            layers[key] = layer + 1
        narrowing = all(later <= stages[0] for later in stages[1:])
        if narrowing and len(stages) <= 3 and list(layers.values()).count(1) > 1:
            return layers
    return {}


def _is_meant(layers: dict[_Key, int], league: list[Found], ledger: Ledger) -> bool:
    """A second stage of groups is taken on trust only if the file names it as another stage."""
    named = defaultdict(set)
    for (stage, _), layer in layers.items():
        named[stage].add(layer)
    if all(len(each) == 1 for each in named.values()):
        return True
    line = next(m.draft.line for m in league if layers[m.stage, m.row.group or ""] > 1)
    options = {
        "stages": "The later groups are a second stage",
        "table": "Ignore the groups: one table",
    }
    message = "Some players are in two groups. How is that meant?"
    return ledger.ask(line, ("groups", ""), message, options) != "table"
