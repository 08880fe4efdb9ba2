"""A planned or finished import as JSON, for the API and the preview page alike."""

from dataclasses import asdict
from typing import Any

from basics.sides import SIDES
from basics.words import plural
from games.game import AnyGame
from imports.planning import Plan
from imports.steps import Step

_DONE = {
    "add": "added",
    "fill": "filled in on the schedule",
    "correct": "corrected",
    "reschedule": "rescheduled",
    "unchanged": "already there",
    "leave_out": "left out as cancelled",
}


def report_of(plan: Plan, game: AnyGame, *, dry_run: bool) -> dict[str, Any]:
    reading = plan.reading
    return {
        "dry_run": dry_run,
        "changed": plan.changes_anything and not dry_run,
        "message": summary_of(plan, dry_run=dry_run),
        "counts": plan.counts,
        "new_players": [person.name for person in plan.people if person.player is None],
        "new_entries": [person.name for person in plan.people if person.entry is None],
        "near_misses": [asdict(near_miss) for near_miss in plan.cast.near_misses],
        "date_order": reading.date_order,
        "sheet": reading.sheet,
        "sheets": reading.sheets,
        "columns": [asdict(column) for column in reading.columns],
        "notes": reading.notes,
        "skipped": [asdict(skipped) for skipped in reading.skipped],
        "encoding": reading.encoding,
        "passed_over": [asdict(each) for each in reading.passed_over],
        "answered": [
            asdict(each.question) | {"answer": each.answer, "remembered": each.remembered}
            for each in reading.settled
        ],
        "rows": [_row(step, game) for step in plan.steps],
    }


def summary_of(plan: Plan, *, dry_run: bool) -> str:
    counts = {action: count for action, count in plan.counts.items() if count}
    matches = plural(len(plan.steps), "match", "matches")
    parts = ", ".join(f"{count:,} {_DONE[action]}" for action, count in counts.items())
    if not plan.changes_anything:
        return f"Nothing to import: the season is up to date with this file ({parts})."
    done = f"{'Would import' if dry_run else 'Imported'} {matches}: {parts}."
    if plan.rulings:
        rulings = plural(len(plan.rulings), "adjustment or decider", "adjustments and deciders")
        done += f" Also {rulings}."
    if plan.voids:
        done += f" It voids {plural(len(plan.voids), 'result', 'results')} with a wrong player."
    doubtful = [near for near in plan.cast.near_misses if near.taken_as == near.name]
    if doubtful and not dry_run:
        pairs = "; ".join(f"{near.name} and {near.suggestions[0]}" for near in doubtful[:3])
        done += f" Some new names are like others, and were kept apart: {pairs}."
    return done


def _row(step: Step, game: AnyGame) -> dict[str, Any]:
    row = step.row
    return {
        "line": row.line,
        "action": step.action,
        "date": row.day,
        "round": row.round,
        "finals": row.finals,
        "home": step.home.name,
        "away": step.away.name,
        "status": row.status,
        "sheet": row.sheet,
        "group": row.group,
        "shootout": row.shootout and dict(zip(SIDES, row.shootout, strict=True)),
        **{f"{side}_score": row.score and game.write_score(row.score[side]) for side in SIDES},
    }
