"""The form for one stage. A setting that it has no box for stays as it is."""

from typing import Any

from django import forms
from msgspec.structs import asdict

from basics.limits import NAME_LENGTH, SCORE
from competition.checks import takes
from competition.formats import FORMATS, RECORDED
from competition.positions import Positions, positions_of
from competition.stage import Source, StageRules
from leagues import limits
from leagues.models import Stage
from leagues.seasons.pages.settings_form import RankingForm
from leagues.stages.loading import Stages, legs_of, table_rules
from leagues.stages.wording import most_positions, stage_name

_ENTRANTS = ("source", "first", "last", "after", "best", "players")
_SHAPE = ("format", "groups", "legs", "group_draw", "seeding", "third_place", *_ENTRANTS)
_AS_TYPED = (
    *("name", "format", "title", "groups", "across_groups"),
    *("third_place", "seeding", "extra_time", "rounds", "pairing"),
)


def _number(label: str, most: int, help_text: str = "", least: int = 1) -> forms.IntegerField:
    return forms.IntegerField(
        label=label, min_value=least, max_value=most, required=False, help_text=help_text
    )


def _choice(label: str, **choices: str) -> forms.ChoiceField:
    return forms.ChoiceField(label=label, choices=list(choices.items()), required=False)


def _yes_or_no(label: str, unset: str, yes: str, no: str) -> forms.NullBooleanField:
    choices = [("", unset), ("True", yes), ("False", no)]
    return forms.NullBooleanField(label=label, widget=forms.Select(choices=choices))


class StageForm(RankingForm):
    name = forms.CharField(
        max_length=NAME_LENGTH, required=False, help_text="Leave it empty to use the format’s."
    )
    format = forms.ChoiceField(
        choices=[(key, each.name) for key, each in FORMATS.items() if each is not RECORDED],
        widget=forms.RadioSelect({"class": "chips"}),
    )
    source = forms.ChoiceField(label="Who plays in it")
    first = _number("From position", limits.LINES)
    last = _number("To position", limits.LINES)
    after = _number("Of the first position, pass over the best", limits.LINES, least=0)
    best = _number("Of the last position, take only the best", limits.LINES)
    players = forms.TypedMultipleChoiceField(
        coerce=int, required=False, widget=forms.CheckboxSelectMultiple({"class": "chips"})
    )
    groups = _number("Groups", limits.GROUPS)
    legs = _number("Legs", limits.LEGS, "2 is home and away. A final has one.")
    # Not `draw`, which is the box for the points that one is worth.
    group_draw = _choice(
        "Draw the groups", snake="By seeding, in a snake", pots="At random, from pots"
    )
    across_groups = _choice(
        "Compare groups",
        per_game="Per match played",
        totals="By totals",
        drop_last="Without matches against a larger group’s last",
    )
    third_place = forms.BooleanField(label="Play a match for third", required=False)
    seeding = _choice("First round", seeded="Best against worst", as_listed="1st v 2nd, 3rd v 4th…")
    extra_time = _yes_or_no("A level tie goes to", "As in Settings", "Extra time", "A shoot-out")
    rounds = _number("Rounds", limits.ROUNDS, "Leave it empty for enough to find one winner.")
    pairing = _choice("Pairing", adjacent="1 v 2, 3 v 4…", halves="Top half against bottom half")
    title = _yes_or_no("Its winner is the champion", "If the winners end up here", "Yes", "No")
    bye_goals = _number("A bye or a rest is a win by", SCORE, "To nil. Empty is as in Settings.", 0)
    own_ranking = forms.BooleanField(label="It has its own points and tie-breaks", required=False)

    def __init__(self, stages: Stages, stage: Stage | None, data: Any = None) -> None:
        """Without a `stage` it is for a new one, after the others."""
        self.stages = stages
        self.held = held = stage.rules if stage else _likely_next(stages)
        ranking = table_rules(stages.season, held)
        initial = {name: getattr(held, name) for name in _AS_TYPED} | {
            "legs": legs_of(stages.season, stage) if stage else 1,
            "group_draw": held.draw,
            "bye_goals": held.bye_score and held.bye_score[0],
            "own_ranking": held.points is not None or held.tiebreaks is not None,
        }
        points = ranking.points.as_json()
        super().__init__(data, initial, points, ranking.tiebreaks, ranking.team_games)
        self._offer_entrants(stages.rows[: stage.number - 1] if stage else stages.rows)
        self.has_begun = bool(stage and stages.has_begun(stage)) or held.format == RECORDED.key
        listed = ("groups", "group_draw", *_ENTRANTS) if isinstance(held.groups, list) else ()
        for name in _SHAPE if self.has_begun else listed:
            del self.fields[name]

    def _offer_entrants(self, earlier: list[Stage]) -> None:
        sources, entries = self.held.entrants, self.stages.entries
        self.fields["players"].label = these = f"{self.stages.season.entrant.title()}s"
        choices = [("everyone", "Everyone"), ("players", f"{these} that I choose")]
        choices += [(str(s.number), f"By position in: {stage_name(s.rules)}") for s in earlier]
        if run := positions_of(sources):
            self.initial.update(run._asdict(), source=str(run.stage), after=run.after or None)
        elif sources and all(each.player for each in sources):
            self.initial.update(source="players", players=[each.player for each in sources])
        elif sources:
            choices.append(("kept", "As it is now"))
        self.initial.setdefault("source", "kept" if sources else "everyone")
        names = [(player, entry.name) for player, entry in entries.items()]
        for name, offered in (("source", choices), ("players", names)):
            field = self.fields[name]
            assert isinstance(field, forms.ChoiceField)
            field.choices = offered

    def clean(self) -> None:
        given = self.cleaned_data
        if given.get("source") == "players" and len(given.get("players", ())) < 2:
            self.add_error("players", "Choose at least two.")
        if given.get("source", "").isdigit() and not self.errors:
            earlier = self.stages[int(given["source"])]
            given["first"] = given["first"] or 1
            # One more than there is now, for a late arrival.
            to_the_end = min(most_positions(self.stages, earlier) + 1, limits.LINES)
            given["last"] = given["last"] or max(to_the_end, given["first"])
            if given["last"] < given["first"]:
                self.add_error("last", "This comes before the first position.")

    def chosen(self) -> StageRules:
        given, held, usual = self.cleaned_data, self.held, StageRules(format="")
        rules = asdict(held)
        for name in given.keys() & _AS_TYPED:
            rules[name] = getattr(usual, name) if given[name] in ("", None) else given[name]
        rules["draw"] = given.get("group_draw") or held.draw
        if not {"legs", "format"}.isdisjoint(self.changed_data):
            rules["legs"] = given["legs"] or 1
        if "bye_goals" in self.changed_data:
            rules["bye_score"] = None if given["bye_goals"] is None else (given["bye_goals"], 0)
        if "source" in given:
            rules["entrants"] = self._entrants()
        rules["keep_draw"] &= rules["entrants"] == held.entrants
        rules["points"] = rules["tiebreaks"] = None
        if given["own_ranking"]:
            rules["points"] = (held.points or {}) | self.points()
            rules["tiebreaks"] = self.tiebreaks()
        # The boxes of other formats are hidden, but still sent.
        kept = {name: value for name, value in rules.items() if takes(rules["format"], name)}
        return StageRules(**kept)

    def _entrants(self) -> list[Source] | None:
        given = self.cleaned_data
        source = given["source"]
        if source == "everyone":
            return None
        if source.isdigit():
            after, best = given["after"] or 0, given["best"]
            return Positions(int(source), given["first"], given["last"], after, best).sources()
        if source == "kept" or {"source", "players"}.isdisjoint(self.changed_data):
            return self.held.entrants
        return [Source(player=each) for each in self.stages.entries if each in given["players"]]


def _likely_next(stages: Stages) -> StageRules:
    """A knock-out for the best of the first stage whom no other has taken."""
    sources = (each for stage in stages.rows for each in stage.rules.sources or ())
    last = max((each.position or 0 for each in sources if each.stage == 1), default=0)
    first = stages[1]
    run = Positions(1, 1, 2 if first.rules.group_count > 1 else 4)
    if last or not first.is_table:
        run = Positions(1, (last or 2) + 1, max(most_positions(stages, first), last + 1, 3))
    return StageRules(format="knockout", name="Plate" * (run.first > 1), entrants=run.sources())
