"""A tournament on paper: the draw, a sheet for each group, and score cards."""

from collections import defaultdict
from itertools import groupby
from typing import Any

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from leagues.access import organised_season
from leagues.models import Season
from leagues.nights.day import title_of
from leagues.stages.loading import Stages
from leagues.stages.views import stage_view
from leagues.stages.wording import group_title, stage_name
from matches.scorer.links import link_of, qr_code, quick_qr_code
from web.network import is_local, origin_for_phones, shuts_out_phones

MOST_CARDS = 200


def phones_context(request: HttpRequest, season: Season) -> dict[str, Any]:
    """The players' address and its QR code, and whether a phone can reach it."""
    origin = origin_for_phones(request)
    address = f"{origin}/seasons/{season.id}/day/"
    return {
        "origin": origin,
        "address": address,
        "address_code": qr_code(address),
        "shut_out": shuts_out_phones(request),
        "no_network": is_local(origin),
    }


@login_required
def draw(request: HttpRequest, pk: int) -> HttpResponse:
    season = organised_season(request.user, pk)
    stages, shown = Stages(season), []
    for stage in stages.rows:
        groups = defaultdict(list)
        for slot in sorted(stages.slots(stage), key=lambda s: s.seed) if stage.is_table else ():
            groups[slot.group].append((slot.seed, stages.members[slot.player]))
        several = len(groups) > 1
        names = sorted(groups, key=lambda name: (len(name), name))
        view = stage_view(stages, stage)
        rounds = groupby(sorted(view.ties, key=lambda tie: tie.round), key=lambda tie: tie.round)
        listed = [(group_title(name) * several, groups[name]) for name in names]
        shown.append((view, listed, [list(ties) for _, ties in rounds]))
    return _page(request, season, "draw", stages=shown)


@login_required
def groups(request: HttpRequest, pk: int) -> HttpResponse:
    season = organised_season(request.user, pk)
    stages, sheets = Stages(season), []
    for stage in (each for each in stages.rows if each.is_table and stages.is_drawn(each)):
        view, swiss = stage_view(stages, stage), stage.rules.format == "swiss"
        fixtures = list(stage.fixtures.active().in_order())
        for group in view.groups:
            players = {row.player for row in group.rows}
            own = [each for each in fixtures if each.match.home_id in players]
            several = len(view.groups) > 1
            sheets.append(
                {
                    "title": group_title(group.name) if several else stage_name(stage.rules),
                    "rows": group.rows,
                    "begun": any(row.played for row in group.rows),
                    "fixtures": [f for f in own if not swiss or f.round == stage.rounds_paired],
                }
            )
    return _page(request, season, "groups", sheets=sheets)


@login_required
def cards(request: HttpRequest, pk: int) -> HttpResponse:
    """A card for each match that is left, or with `?called` for those at the tables."""
    season = organised_season(request.user, pk)
    stages, origin = Stages(season), origin_for_phones(request)
    left = season.fixtures.whole().outstanding().in_order().select_related("seat__scorer")
    if "called" in request.GET:
        left = left.filter(seat__freed=0).order_by("seat__wave", "seat__table")
    slips = [
        (
            each,
            title_of(stages, each.stage_number, each.group, each.round, each.label),
            quick_qr_code(link_of(each.match, origin)),
        )
        for each in left[:MOST_CARDS]
    ]
    return _page(request, season, "cards", slips=slips, more=left.count() - len(slips))


def _page(request: HttpRequest, season: Season, name: str, **context: Any) -> HttpResponse:
    context |= {"season": season, **phones_context(request, season)}
    return render(request, f"leagues/nights/print_{name}.html", context)
