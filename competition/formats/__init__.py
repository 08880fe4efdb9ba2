"""The formats that a stage can have. A new one is a file with a `Format`, and a line here."""

from competition.formats.base import Format
from competition.formats.brackets import BracketFormat
from competition.formats.double_elimination import DoubleElimination
from competition.formats.footy_finals import FINAL_EIGHT, FINAL_FIVE, FINAL_FOUR
from competition.formats.groups import RoundRobin
from competition.formats.knockout import Knockout
from competition.formats.recorded import RecordedFinals
from competition.formats.swiss import Swiss
from competition.formats.tables import TableFormat

RECORDED = RecordedFinals()
FORMATS: dict[str, Format] = {
    each.key: each
    for each in (
        RoundRobin(),
        Swiss(),
        Knockout(),
        DoubleElimination(),
        FINAL_FOUR,
        FINAL_FIVE,
        FINAL_EIGHT,
        RECORDED,
    )
}
TABLES = {key: each for key, each in FORMATS.items() if isinstance(each, TableFormat)}
BRACKETS = {key: each for key, each in FORMATS.items() if isinstance(each, BracketFormat)}
